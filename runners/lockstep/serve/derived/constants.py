"""How a number gets copied wrongly."""

from collections.abc import Iterator


def miscopied(number: float) -> Iterator[tuple[float, int]]:
    """Other numbers of the same type, each with how much rarer it is than the likeliest."""
    is_whole = isinstance(number, int)
    if number == int(number) and abs(number) < 2**64:
        yield from ((number + 1, 0), (number - 1, 0), (number + 2, 2), (number - 2, 2))
    yield from ((type(number)(0), 1), (type(number)(1), 1), (-number, 2), (number * 2, 2))
    yield number // 2 if is_whole else number / 2, 2
    mantissa, e, exponent = repr(number).partition("e")
    for shift in (1, -1, 2, -2, 3, -3):
        moved = float(f"{mantissa}e{int(exponent or 0) + shift}")
        if not is_whole or moved.is_integer():
            yield type(number)(moved), abs(shift)
    if not is_whole:
        for digits in range(1, len(mantissa.replace(".", "").strip("0"))):
            yield float(f"{number:.{digits}g}"), 1
    for text, rarer in _mistyped(mantissa):
        if text.strip(".-"):
            yield type(number)(text + e + exponent), rarer


def _mistyped(text: str) -> Iterator[tuple[str, int]]:
    """Two digits swapped or, more rarely, one dropped, doubled, or off by one."""
    for index, digit in enumerate(text):
        if not digit.isdigit():
            continue
        before, after = text[:index], text[index + 1 :]
        if after[:1].isdigit():
            yield before + after[0] + digit + after[1:], 1
        yield before + after, 2
        yield before + digit + digit + after, 2
        for step in (1, -1):
            yield f"{before}{(int(digit) + step) % 10}{after}", 2
