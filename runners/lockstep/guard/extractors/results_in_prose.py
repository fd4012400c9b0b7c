"""A result with no block: "Output: 42", a label over a paragraph or a picture, a value alone."""

import re

from lockstep.guard.elements import Prose, ProseKind
from lockstep.guard.extractors.outline import Lead, Outline, Part
from lockstep.guard.page import Certainty, Code, Problem, Shown
from lockstep.guard.patterns.values import reads_as_value

_NO_BLOCK = Problem(
    "unrecognised Output: no block follows its label",
    "put the lines in a fenced block, after a paragraph that reads Output",
)
_LABEL_IN_ANY_WORDS = re.compile(r"(?:[^\s:\uff1a]{1,40}+ ?){1,3}[:\uff1a][*_]* *(?=\S)")


def extract(outline: Outline, lead: Lead, part: Part | None) -> None:
    code = outline.last_program()
    if code is None or code.skip:
        return
    count = len(outline.page.shown)
    for index, prose in enumerate(lead.prose):
        value = outline.labels.inline_value(prose.text)
        is_awaited = not (code.has_output or code.is_session)
        if value and (is_awaited or reads_as_value(value)):
            _add(outline, lead, prose, code, value)
        elif prose.kind is not ProseKind.TAB and outline.labels.is_near_label(prose.text):
            _after_label(outline, lead, index, code, part)
    is_next_to_code = outline.awaited() is outline.blocks[-1]
    if is_next_to_code and len(outline.page.shown) == count:
        _value_with_no_label(outline, lead, code)


def _value_with_no_label(outline: Outline, lead: Lead, code: Code) -> None:
    """One of the two paragraphs after the code, if it is just `42`, or "Résultat : 42"."""
    if not (code.language and code.cells):
        return
    for prose in lead.prose[:2]:
        if prose.kind is ProseKind.HEADING:
            return
        label = _LABEL_IN_ANY_WORDS.match(prose.text)
        text = prose.text[label.end() if label else 0 :].strip("`*")
        if prose.kind is ProseKind.PARAGRAPH and reads_as_value(text) and text[0] not in "<:":
            _add(outline, lead, prose, code, text, Certainty.IF_ALIKE)
            return


def _after_label(outline: Outline, lead: Lead, index: int, code: Code, part: Part | None) -> None:
    label = lead.prose[index]
    rest = [
        prose for prose in lead.prose[index + 1 : index + 20] if prose.kind is not ProseKind.TAB
    ]
    is_exact = outline.labels.is_label(label.text)
    if not (is_exact or label.text.rstrip("*_ ").endswith(":")):
        return
    if rest and rest[0].kind is ProseKind.IMAGE:
        skip = "an image is not compared"
        outline.page.shown.append(Shown("image", rest[0].line, (rest[0].text,), skip=skip))
        return
    text = rest[0].text if rest and rest[0].kind is not ProseKind.HEADING else ""
    block_follows = part is not None and all(p.kind is not ProseKind.HEADING for p in rest)
    is_code = part is not None and part.block.word in outline.languages.keys() - {
        "sh",
        "shell",
        "bash",
    }
    is_for_the_block = not (rest and is_code) or label.kind is ProseKind.HEADING
    if block_follows and is_for_the_block and not reads_as_value(text.strip("`*")):
        return
    is_awaited = not (code.has_output or code.is_session)
    in_topic = not any(p.kind is ProseKind.HEADING for p in lead.prose[:index])
    if label.kind is ProseKind.HEADING and not (text and in_topic):
        return
    if is_awaited or reads_as_value(text.strip("`*")):
        _add(outline, lead, label, code, text.strip("`*"))


def _add(
    outline: Outline,
    lead: Lead,
    label: Prose,
    code: Code,
    text: str,
    certainty: Certainty = Certainty.MAYBE,
) -> None:
    shown = Shown("output", label.line, tuple(text.split("\n")), certainty=certainty)
    shown.doubt, shown.advice = _NO_BLOCK
    skip = lead.directives.get("skip")
    if skip and skip.line < label.line:
        shown.skip = lead.directives.pop("skip").argument
    if text and code.cells:
        shown.cells, shown.style = [code.cells[-1]], outline.style(code)._replace(in_comment=True)
    else:
        shown.problem = _NO_BLOCK
    outline.page.shown.append(shown)
