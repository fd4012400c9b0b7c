"""Marks within a block that a site acts on, and that its readers never see."""

import re
from dataclasses import replace
from typing import NamedTuple

from lockstep.guard.elements import Block
from lockstep.guard.slots import Edit, Lines, ReadOnly, Slot

_WHY_KEPT = "that would replace the site's own markup"
_OPEN, _CLOSE = r"(?://|#|--|%|;|\{?/\*|<!--) ?", r"(?: ?\*/\}?| ?-->)?"
_RAW = r"\{%-? ?(?:end)?raw ?-?%\}"  # Jekyll
_HIGHLIGHT = r"highlight-(?:next-line|start|end)"  # Docusaurus
_NOTATION = r"\[!code [^\]]{1,100}\]"  # VitePress and Mintlify
_ANNOTATION = r"\(\d{1,3}\)!"  # MkDocs
_ANY_MARK = re.compile(f"{_RAW}|{_HIGHLIGHT}|{_NOTATION}|{_ANNOTATION}")
_WHOLE_LINE = re.compile(f"{_RAW}|{_OPEN}(?:{_HIGHLIGHT}|{_NOTATION}){_CLOSE}")
_WITHIN_A_LINE = re.compile(f"{_RAW}|{_OPEN}(?:{_NOTATION}|{_ANNOTATION}){_CLOSE}$| {_NOTATION}")
_REMOVED_BY_A_DIFF = "[!code --]"


class _Marked(NamedTuple):
    """A slot whose lines may change, but for those that had a mark."""

    slot: Slot
    rows: tuple[int, ...]

    def obstacle(self, old: Lines, new: Lines) -> str:
        keeps_marks = len(old) == len(new) and all(old[row] == new[row] for row in self.rows)
        return self.slot.obstacle(old, new) if keeps_marks else _WHY_KEPT

    def edits(self, text: str, old: Lines, new: Lines) -> list[Edit]:
        return self.slot.edits(text, old, new)


def without_marks(block: Block) -> Block:
    if not _ANY_MARK.search("\n".join(block.lines)):
        return block
    lines = tuple(
        _WITHIN_A_LINE.sub("", line.rstrip()).rstrip() if _ANY_MARK.search(line) else line
        for line in block.lines
        if not (_WHOLE_LINE.fullmatch(line.strip()) or _REMOVED_BY_A_DIFF in line)
    )
    if len(lines) != len(block.lines) or not block.is_as_written:
        return replace(block, lines=lines, slot=ReadOnly(_WHY_KEPT))
    rows = tuple(row for row, line in enumerate(lines) if line != block.lines[row])
    return replace(block, lines=lines, slot=_Marked(block.slot, rows))
