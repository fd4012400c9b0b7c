"""Comparing shown lines with printed ones, as a reader would."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lockstep.guard.observations import SCRATCH
from lockstep.guard.patterns.values import same_value
from lockstep.guard.slots import Lines

MIN_LIKENESS = 0.6
_COLOUR = re.compile(r"\x1b\[[0-9;]*[mK]")
_ANY_VALUE = re.compile(r"\d+|\b(?:true|false)\b")
_HAVE_SETS = ("python", "jupyter")
_DOTS = re.compile(r"\s*+(?:(?:\.\.\.+|\. \. \.|⋮|…)\s*+)++|\s*--snip--\s*")
_HEX = r"(?:0x)?[0-9a-fA-F]{4,16}"
# Only these shapes are addresses. Any other number counts, in hex too.
_ADDRESS = re.compile(
    r"(?<= at )0x[0-9a-fA-F]{6,16}(?=[^<>]*>)"
    r"|(?:(?<=\w:)|(?<=: ))0x[0-9a-f]{10,16}(?=[^<>]*>)"
    r"|(?:(?<=table: )|(?<=function: )|(?<=thread: )|(?<=[A-Z]{4}\()|(?<=REF\())0x[0-9a-f]{7,16}"
)
_JAVA_ADDRESS = re.compile(r"(?<=[\w;]@)[0-9a-f]{5,8}\b(?!\.\w)")
_POINTER = re.compile(
    r"0x(?:7f|5[5-9a-f]|6[0-5]|c000|[0-9a-f]{2}(?=[0-9a-f]{9}0\b))(?!f+\b)[0-9a-f]{6,10}\b"
)
_ADDRESSES = {
    "java": _JAVA_ADDRESS,
    "c": _POINTER,
    "cpp": _POINTER,
    "go": _POINTER,
    "rust": _POINTER,
}
_SCRATCH_FILE = re.compile(rf"{SCRATCH}\S*lockstep-\w+-\d+\.\w+(?:(?::| on line | line )\d+)?")


class Style(NamedTuple):
    language: str = ""
    inline_dots: bool = False
    loose_spaces: bool = False
    as_values: bool = False  # [1, 2] agrees with [ 1, 2 ]
    in_comment: bool = False  # quotes may be left out or added, and lines may be joined
    echo_prefixes: tuple[str, ...] = ("",)  # what may stand before an echoed value
    echo_is_optional: bool = True


def tidy(lines: Sequence[str]) -> Lines:
    """Without what a reader cannot see: colours, trailing spaces, empty lines at either end."""
    plain = _COLOUR.sub("", "\n".join(lines)).replace("\xa0", " ")
    text = "\n".join(map(str.rstrip, plain.split("\n")))
    return tuple(text.strip("\n").split("\n")) if text.strip() else ()


def with_plain_dots(lines: Lines) -> Lines:
    """Three lines of one dot each are dots too."""
    text = re.sub(r"(?m)^(?: *\.\n){2,} *\.$", "...", "\n".join(lines))
    return tuple(text.split("\n")) if lines else ()


def is_dots(line: str) -> bool:
    return bool(_DOTS.fullmatch(line))


def agrees(shown: Lines, printed: Lines, style: Style) -> bool:
    """Both must be tidy."""
    if shown == printed:
        return True
    shown = with_plain_dots(shown)
    if shown and all(is_dots(line) or not line for line in shown):
        return False
    if _fits(shown, printed, style):
        return True
    page, given = "\n".join(shown), "\n".join(printed)
    if style.as_values and same_value(page.strip(), given.strip(), style.language in _HAVE_SETS):
        return True
    if style.loose_spaces:
        page, given = " ".join(page.split()), " ".join(given.split())
    return page == given or (style.inline_dots and _fits_around_dots(page, given))


def resembles(shown: Lines, printed: Lines) -> bool:
    """Whether one could be a stale copy of the other."""
    from difflib import SequenceMatcher

    one, other = (_ANY_VALUE.sub("0", "\n".join(lines).lower())[:600] for lines in (shown, printed))
    return bool(one and other) and SequenceMatcher(None, one, other, False).ratio() >= MIN_LIKENESS


def mended(shown: Lines, printed: Lines, style: Style) -> Lines | None:
    """The shown lines, with only those that differ replaced. None if dots make that unclear."""
    runs = list(_between_dots(shown))
    if len(runs) == 1 or any(map(is_dots, printed)):
        return _keeping_agreed(shown, printed, style)
    head, tail = len(runs[0]), len(runs[-1])
    if head + tail >= len(printed):
        return None
    fresh = (
        *_keeping_agreed(runs[0], printed[:head], style),
        *shown[head : len(shown) - tail],
        *_keeping_agreed(runs[-1], printed[len(printed) - tail :], style),
    )
    # An end that stands elsewhere in the output is right, and only lacks dots beyond it.
    moved = [line for line in shown if line.strip() and line not in fresh and line in printed]
    is_close = len(moved) <= 1 and resembles(shown, fresh)
    return fresh if is_close and agrees(tidy(fresh), printed, style) else None


def _keeping_agreed(shown: Lines, printed: Lines, style: Style) -> Lines:
    def shape(line: str) -> str:
        return re.sub(rf"{_HEX}|\s", "", line)

    by_shape: dict[str, str] = {shape(line): line for line in shown}
    fresh = []
    for row, line in enumerate(printed):
        candidates = (*shown[row : row + 1], by_shape.get(shape(line), line), line)
        fresh.append(next(old for old in candidates if _same_line(old.rstrip(), line, style)))
    return tuple(fresh)


def _same_line(shown: str, printed: str, style: Style) -> bool:
    if shown == printed:
        return True
    if style.as_values and same_value(shown, printed, style.language in _HAVE_SETS):
        return True
    address = _ADDRESSES.get(style.language, _ADDRESS)
    marked = address.sub("\0", _SCRATCH_FILE.sub("\1", printed))
    if marked == printed and "\t" not in printed:
        return False
    pattern = re.sub(r"(?:\\[ \t])*\\\t(?:\\[ \t])*", r"[ \\t]+", re.escape(marked))
    pattern = pattern.replace("\0", rf"(?:{_HEX}|(?:0x)?\.\.\.)").replace(
        "\1", r"\S+(?: (?:on )?line \d+)?"
    )
    return bool(re.fullmatch(pattern, shown))


def _between_dots(shown: Lines) -> Iterator[Lines]:
    start = 0
    for row, line in enumerate(shown):
        if is_dots(line):
            yield shown[start:row]
            start = row + 1
    yield shown[start:]


def _fits(shown: Lines, printed: Lines, style: Style) -> bool:
    """Line by line, where a line of dots stands for lines that are left out."""

    def stands_at(run: Lines, row: int) -> bool:
        there = printed[row : row + len(run)]
        pairs = zip(run, there, strict=False)
        return len(there) == len(run) and all(_same_line(*pair, style) for pair in pairs)

    first, *rest = _between_dots(shown)
    if not stands_at(first, 0):
        return False
    if not rest:
        return len(first) == len(printed)
    position, last_row = len(first), len(printed) - len(rest[-1])
    for run in rest[:-1]:
        found = next((row for row in range(position, last_row + 1) if stands_at(run, row)), None)
        if found is None:
            return False
        position = found + len(run)
    return position <= last_row and stands_at(rest[-1], last_row)


def _fits_around_dots(shown: str, printed: str) -> bool:
    first, *rest = shown.split("...")
    if not rest or not printed.startswith(first) or not shown.replace("...", "").strip():
        return False
    position = len(first)
    for piece in rest[:-1]:
        position = printed.find(piece, position)
        if position < 0:
            return False
        position += len(piece)
    return printed[position:].endswith(rest[-1])
