"""What a reference says of the mistakes that it can make (WIRE-8 and WIRE-9)."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct

from lockstep.model.cases import Operation
from lockstep.model.fields import Input, Output
from lockstep.model.idioms import Idiom

CATALOGUE = Operation("catalogue", {}, {"entry": Output("lines")})
MistakeKind = Literal["mistake", "habit", "harmless"]


class Entry(Struct, frozen=True):
    """One form of a written mistake."""

    id: str
    name: str
    stage: str
    rule: str
    explanation: str
    fix: str
    fixes: dict[str, str] = {}
    kind: MistakeKind = "mistake"
    seen_in: str = ""
    subtle: bool = False
    within_ulps: int = 0
    significant_bits: int = 0


# Mistakes that a reference derives from its own source (WIRE-9).
_TEXT = Input("text")
REACH = Operation("source-reach", {"request": _TEXT}, {"function": Output("lines")})
LEADS = Operation("source-leads", {"request": _TEXT, "function": _TEXT}, {"lead": Output("lines")})
DESCRIBE = Operation("source-describe", {"mistake": _TEXT}, {"words": Output("text")})
EFFORT = Operation("source-effort", {}, {"seconds": Output("real")})
DERIVED = "~"  # starts the id of each
NO_EDIT = "~0"  # only keeps the work near that of the operation's earlier requests
WITH_VALUE = "="  # joins a constant's id to the number that takes its place
AT_CALL = "@"  # joins an edit's id to that of the one call within which it is made
COMMON = 2  # the rarity up to which an edit is a likely mistake


class LeadKind(StrEnum):
    EDIT = "edit"
    LAST_BITS = "last-bits"  # an edit that changes only how reals are rounded
    CONSTANT = "constant"
    CALL = "call"
    COMPARED = "compared"  # a number that a comparison met


class SourceLead(Struct, frozen=True, array_like=True):
    """Something that can be changed in a function."""

    id: str
    kind: LeadKind
    rarity: int = 0  # of an edit, from 1 for the most likely
    value: str = ""  # of a constant, or the number that was compared


class Derived(Struct, frozen=True):
    """A derived mistake, in words."""

    name: str
    file: str
    lines: list[int]
    columns: tuple[int, int]  # the part of the line that changes
    function: str
    as_if: str  # follows "line 8"
    code: str  # the line as it is
    rule: str = ""
    advice: str = ""
    idiom: Idiom | None = None

    @property
    def change(self) -> str:
        *others, last = map(str, self.lines)
        lines = f"lines {', '.join(others)} and {last}" if others else f"line {last}"
        return f"{lines} of {self.file} {self.as_if}"
