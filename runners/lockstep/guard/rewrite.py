"""Putting new text in a page's blocks and figures, and changing no other byte."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from lockstep.guard.elements import Block, Lines
from lockstep.guard.readers.source import LINE_BREAK


class Edit(NamedTuple):
    start: int
    end: int
    text: str


def apply(text: str, edits: Iterable[Edit]) -> str:
    pieces, position = [], 0
    for edit in sorted(edits):
        pieces += [text[position : edit.start], edit.text]
        position = edit.end
    return "".join(pieces) + text[position:]


def obstacle(block: Block, lines: Lines, is_mdx: bool) -> str:
    """Why the block cannot hold these lines, or "" if it can."""
    if any("\r" in line or "\0" in line for line in lines):
        return "a page cannot hold a carriage return or a NUL within a line"
    if is_mdx and block.slot.style == "html" and {"{", "}"} & set("".join(block.lines + lines)):
        return "in MDX, braces within <pre> are JavaScript; use a fenced block"
    if block.slot.style == "bare" and not (lines and lines[0].strip() and lines[-1].strip()):
        return "only a fenced block can be empty, or start or end with an empty line"
    if block.slot.style == "bare" and block.language and len(lines) < len(block.lines):
        return "in plain text, the lines that would go may be prose"
    return ""


def block_edits(text: str, block: Block, lines: Lines) -> list[Edit]:
    slot = block.slot
    nearby = LINE_BREAK.search(text, slot.fence_at or slot.start) or LINE_BREAK.search(text)
    newline = nearby[0] if nearby else "\n"
    if slot.style == "html":
        return [Edit(slot.start, slot.end, _html(text, block, lines, newline))]
    old = text[slot.start : slot.end]
    pieces = LINE_BREAK.split(old)
    written = ["".join(pair) for pair in zip(pieces[::2], pieces[1::2], strict=False)]
    fresh = [_prefixed(slot.prefix, line) + newline for line in lines]
    new = "".join(_keeping(block.lines, written, lines, fresh))
    if pieces[-1]:  # the page ends here, without a line ending
        new = new.removesuffix(newline)
    edits = [Edit(slot.start, slot.end, new)]
    return edits + _longer_fence(text, block, lines) if slot.style == "fence" else edits


def _prefixed(prefix: str, line: str) -> str:
    if prefix.endswith(">") and line.startswith((" ", "\t")):
        return f"{prefix} {line}"  # the mark of a quote takes one space with it
    return prefix + line if line else prefix.rstrip()


def _keeping(old: Lines, written: list[str], new: Lines, fresh: list[str]) -> list[str]:
    """`fresh`, but a line that did not change stays as it was written."""
    if len(written) != len(old):
        return fresh
    spellings = dict(zip(old, written, strict=True))
    return [
        written[index] if old[index : index + 1] == (line,) else spellings.get(line, fresh[index])
        for index, line in enumerate(new)
    ]


def _longer_fence(text: str, block: Block, lines: Lines) -> list[Edit]:
    mark = text[block.slot.fence_at]
    bare = (line.lstrip(" \t") for line in lines)
    needed = 1 + max((len(line) - len(line.lstrip(mark)) for line in bare), default=0)
    fence = re.compile(f"{mark}+")
    ends = (fence.search(text, at) for at in (block.slot.fence_at, block.slot.end))
    return [Edit(*end.span(), mark * needed) for end in ends if end and len(end[0]) < needed]


def _html(text: str, block: Block, lines: Lines, newline: str) -> str:
    from html import escape

    slot = block.slot
    old, joint = text[slot.start : slot.end], newline + re.sub(">$", "> ", slot.prefix)
    written = old.split(joint)
    # A browser drops a line break that directly follows <pre>, but not one that follows <code>.
    in_pre = text.startswith(("<pre", "<PRE"), text.rfind("<", 0, slot.start))
    opens = in_pre and len(written) > 1 and not written[0]
    closes = len(written) > 1 + opens and not written[-1]
    written = [] if "<" in old else written[opens : len(written) - closes]
    new = _keeping(block.lines, written, lines, [escape(line, quote=False) for line in lines])
    opens = opens or (in_pre and lines[:1] == ("",))
    closes = bool(lines) and (closes or not lines[-1])
    return joint * opens + joint.join(new) + joint * closes
