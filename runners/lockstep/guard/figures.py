"""Figures in prose: the number before a `figure` directive, and the one that should be there."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal

from lockstep.errors import LockstepError
from lockstep.values import from_bits

_WINDOW = 400
_FORMAT = re.compile(r"(,?)(?:\.([0-9]{1,2})([f%]))?")
_AFTER_NUMBER = re.compile(r"(?:</\w+>|&#?\w+;|[^\w<>\r\n]|_){0,8}\Z")
_NUMBER = re.compile(r"(?:(?<![\w-])[-−])?(?:(?:(?<![\w.])\.)?[0-9][0-9,.]*|NaN|Infinity)\Z")
_EXACT = Context(prec=1200, rounding=ROUND_HALF_UP)


def number_before(text: str, offset: int) -> tuple[int, str]:
    """The offset and spelling of the number that ends, but for `%` or `**`, at `offset`."""
    start = max(offset - _WINDOW, 0)
    number = _NUMBER.search(_AFTER_NUMBER.sub("", text[start:offset], count=1))
    if number is None:
        hint = "write the comment right after the number, on the same line"
        raise LockstepError("no number stands before this `figure` directive", hint=hint)
    return start + number.start(), number[0]


def formatted(kind: str, value: str, form: str) -> str:
    """A pinned value in a format such as `,.2f`. An exact tie rounds away from zero."""
    parts = _FORMAT.fullmatch(form)
    if parts is None:
        raise LockstepError(f"unknown format {form!r}; formats look like .2f, .1%, `,` and ,.2f")
    if kind == "text":
        raise LockstepError("a figure must be a number, and this pinned value is text")
    grouping, places, style = parts.groups()
    number = int(value) if kind == "int" else from_bits(value)
    exact = Decimal(number)
    if not exact.is_finite():
        return str(exact)
    if places is None:
        return f"{Decimal(repr(number)).normalize(_EXACT):{grouping}f}"
    scaled = exact.scaleb(2 if style == "%" else 0, _EXACT)
    return f"{scaled.quantize(Decimal(1).scaleb(-int(places)), context=_EXACT):{grouping}f}"
