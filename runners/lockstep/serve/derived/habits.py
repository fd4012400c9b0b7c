"""What other languages do, for an edited reference to call."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import reduce
from operator import add
from typing import Any

from lockstep.model.values import single

NAME = "_habits"  # by which edited code knows this module


def _also_for_arrays(change: Callable[..., Any]) -> Callable[..., Any]:
    def changed(value: Any, *arguments: Any, **named: Any) -> Any:
        if getattr(value, "ndim", 0):
            return each_real(lambda number: change(number, *arguments, **named), value)
        return change(value, *arguments, **named)

    return changed


floor = _also_for_arrays(math.floor)
ceil = _also_for_arrays(math.ceil)
trunc = _also_for_arrays(math.trunc)


def divide(a: Any, b: Any) -> Any:
    """Most languages divide a real by zero without an error."""
    try:
        return a / b
    except ZeroDivisionError:
        return a * math.copysign(math.inf, b)


def quotient(a: Any, b: Any) -> Any:
    """Integer division, toward zero."""
    size = abs(a) // abs(b)
    return size if (a < 0) == (b < 0) else 0 - size


def remainder(a: Any, b: Any) -> Any:
    return a - quotient(a, b) * b if isinstance(a, int) else math.fmod(a, b)


def signed(number: int, bits: int) -> int:
    half: int = 2 ** (bits - 1)
    return (number + half) % (2 * half) - half


def as_real(number: int) -> int:
    """What is left of an integer in a language whose numbers are all binary64."""
    return int(float(number))


def as_text(number: float) -> str:
    return str(number).removesuffix(".0")


@_also_for_arrays
def half_up(number: Any, digits: int | None = None) -> Any:
    """Round the exact value, with a tie going away from zero."""
    rounded = Decimal(number).quantize(Decimal(10) ** -(digits or 0), ROUND_HALF_UP, Context(400))
    return int(rounded) if digits is None else float(rounded)


@_also_for_arrays
def scaled_round(number: Any, digits: int | None = None) -> Any:
    """`Math.round`, on the number times a power of ten."""
    if digits is None:
        return math.floor(number + 0.5)
    return math.floor(number * 10**digits + 0.5) / 10**digits


def always(truth: bool, test: Any) -> Any:
    """For a truth value, or an array of them."""
    if not isinstance(test, bool) and getattr(test, "dtype", None) != "bool":
        raise TypeError("this is no test")
    return test | True if truth else test & False


def while_below(things: Iterable[Any], end: Callable[[], int]) -> Iterator[Any]:
    """As a `for` in the style of C, which tests its bound before each round."""
    for index, thing in enumerate(things):
        if index >= end():
            return
        yield thing


def each_real(change: Callable[[float], float], value: Any) -> Any:
    """A real, or a list, tuple or array of them, with each one changed."""
    if isinstance(value, float):
        return float(change(float(value))) if math.isfinite(value) else value
    if hasattr(value, "dtype") and value.ndim == 1:
        changed = value.copy()
        changed[:] = each_real(change, value.tolist())
        return changed
    if isinstance(value, list | tuple):
        make: Callable[[Any], Any] = getattr(value, "_make", type(value))
        return make([each_real(change, element) for element in value])
    return value


def rounded(value: Any, digits: int) -> Any:
    return each_real(lambda number: half_up(number, digits), value)


def truncated(value: Any) -> Any:
    return each_real(math.trunc, value)


def float32(value: Any) -> Any:
    return each_real(single, value)


def plain_sum(terms: Iterable[Any]) -> Any:
    return reduce(add, terms, 0)


def backward_sum(terms: Iterable[Any]) -> Any:
    return plain_sum(reversed(list(terms)))


def float32_sum(terms: Iterable[Any]) -> Any:
    return reduce(lambda total, term: single(total + term), terms, 0.0)


def compensated_sum(terms: Iterable[Any]) -> float:
    return math.fsum(terms)


def pairwise_sum(terms: Iterable[Any]) -> Any:
    """NumPy's order: halves, down to blocks in which eight totals run side by side."""
    numbers = list(terms)
    if len(numbers) < 8:
        return plain_sum(numbers)
    if len(numbers) > 128:
        half = len(numbers) // 16 * 8
        return pairwise_sum(numbers[:half]) + pairwise_sum(numbers[half:])
    whole = len(numbers) // 8 * 8
    totals = [plain_sum(numbers[start:whole:8]) for start in range(8)]
    while len(totals) > 1:
        totals = list(map(add, totals[::2], totals[1::2]))
    return plain_sum([*totals, *numbers[whole:]])


class Total(float):
    """A running total that adds its terms another way."""

    _terms: Sequence[float]
    _way: Callable[[Iterable[Any]], float]

    def __add__(self, term: Any) -> float:
        return running_total(self._way, [*self._terms, term])


def running_total(way: Callable[[Iterable[Any]], float], terms: Sequence[float] = ()) -> Total:
    total = Total(way(terms))
    total._terms, total._way = terms, way
    return total
