"""Telling an Output from code, by its fence and by the prose before it."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from lockstep.guard.elements import Block, Element, Prose, Slot
from lockstep.guard.labels import Labels
from lockstep.guard.schedule import PLAIN_WORDS


class Role(Enum):
    CODE = auto()
    OUTPUT = auto()
    GUESS = auto()  # checked as an Output but never rewritten, since it may be something else


class Setting(NamedTuple):
    """What surrounds a block."""

    prose: Sequence[Prose]  # since the block before
    runnable: bool  # its fence names a language that runs unasked
    awaited: bool  # the block before is code with no Output yet
    answered: bool  # the block after is labelled Output
    beside_output: bool  # it opens a tab, and the tab before held only an Output
    tied: bool  # the page has a lesson


def role_of(labels: Labels, block: Block, setting: Setting, marked_as_code: bool) -> Role:
    if _is_labelled(labels, block, setting.prose[-1].text if setting.prose else ""):
        role = _labelled_role(labels, block, setting)
        return Role.CODE if marked_as_code and role is Role.GUESS else role
    return Role.CODE if marked_as_code else _unlabelled_role(labels, block, setting)


def answered_blocks(labels: Labels, elements: Sequence[Element]) -> set[Slot]:
    """The blocks whose next block is labelled Output."""
    answered, previous, before = set(), None, ""
    for element in elements:
        if isinstance(element, Prose):
            before = element.text
        elif isinstance(element, Block):
            if previous and _is_labelled(labels, element, before):
                answered.add(previous)
            previous, before = element.slot, ""
    return answered


def _is_labelled(labels: Labels, block: Block, before: str) -> bool:
    return block.language == "output" or labels.is_label(before) or labels.is_label(block.title)


def _labelled_role(labels: Labels, block: Block, setting: Setting) -> Role:
    """A heading "Output" over code may only open a chapter on printing."""
    by_heading = not _is_labelled(labels, block, "") and setting.prose[-1].kind == "heading"
    if not (setting.runnable and by_heading):
        return Role.OUTPUT
    return Role.GUESS if setting.awaited and not setting.answered else Role.CODE


def _unlabelled_role(labels: Labels, block: Block, setting: Setting) -> Role:
    before = setting.prose[-1].text if setting.prose else ""
    sure = labels.is_sure(before) or labels.is_sure(block.title) or block.language == "stdout"
    if setting.runnable:
        return Role.GUESS if sure and setting.awaited and not setting.answered else Role.CODE
    if setting.beside_output:
        return Role.GUESS
    loose_label = any(labels.is_label(prose.text) for prose in setting.prose)
    if not setting.awaited:
        near = setting.tied and labels.ends_in_label(before)
    elif block.language in PLAIN_WORDS:
        near = sure or labels.is_near(before) or labels.is_near(block.title)
        near = near or loose_label
    else:
        near = sure or labels.is_caption(before) or (loose_label and "run" not in before.lower())
    return Role.CODE if not near else Role.OUTPUT if sure else Role.GUESS
