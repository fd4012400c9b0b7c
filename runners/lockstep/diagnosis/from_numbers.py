"""Causes that wrong numbers show by themselves, with no knowledge of the lesson."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from lockstep.model.idioms import Idiom, with_idiom
from lockstep.model.results import Cause
from lockstep.model.values import single

_ENOUGH = 3  # different values that a pattern must get right, if chance could make it fit
_NOISE = 1e-13
_MAX_PATTERNS = 3  # more than these in one answer are symptoms of something else


class Column(NamedTuple):
    """One output in one answer."""

    right: Sequence[float]
    got: Sequence[float]

    @property
    def is_wrong(self) -> bool:
        return not _alike(self.right, self.got)


class Pattern(NamedTuple):
    name: str
    explanation: str  # "{}" stands for the outputs' names
    advice: str
    idiom: Idiom | None = None


Pairs = Sequence[tuple[float, float]]  # (right, got)

LAST_BITS = Pattern(
    "last-bit-noise",
    "The values of {} are right but for their last bits.",
    "Keep the order of the operations and sums, copy each constant in full, and use no fused "
    "multiply-add or other library function",
)
SINGLE_PRECISION = Pattern(
    "float32", "The values of {} are held in single precision.", "Use binary64 for every real"
)


def number_causes(outputs: Mapping[str, Sequence[Column]], language: str) -> tuple[Cause, ...]:
    """Causes that account for every wrong number, or none. An output has a column per answer."""
    wrong = {name: columns for name, columns in outputs.items() if any(c.is_wrong for c in columns)}
    names_by_pattern: dict[Pattern, list[str]] = {}
    for one, other in combinations(list(wrong), 2):
        if one in wrong and other in wrong and _are_swapped(wrong[one], wrong[other]):
            swap = Pattern("outputs-swapped", "{} are swapped.", "Give each the other's value")
            names_by_pattern.setdefault(swap, []).extend((one, other))
            del wrong[one], wrong[other]
    for name, columns in wrong.items():
        pattern = _pattern(columns)
        if pattern is None:
            return ()
        names_by_pattern.setdefault(pattern, []).append(name)
    if len(names_by_pattern) > _MAX_PATTERNS:
        return ()
    causes = []
    for pattern, names in names_by_pattern.items():
        count = sum(len(column.got) for name in names for column in outputs[name])
        explanation = pattern.explanation.format(_listed(names))
        fix = with_idiom(pattern.advice, pattern.idiom, language)
        causes.append(Cause(pattern.name, explanation, fix, f"fits all {count} value(s)"))
    return tuple(causes)


def _listed(names: Sequence[str]) -> str:
    if len(names) > _ENOUGH:
        return f"{names[0]}, and of {len(names) - 1} more,"
    return " and ".join(names)


def _same(one: float, other: float) -> bool:
    return one == other or (one != one and other != other)


def _alike(one: Sequence[float], other: Sequence[float]) -> bool:
    return len(one) == len(other) and all(map(_same, one, other))


def _is_varied(numbers: Sequence[float]) -> bool:
    return len({number for number in numbers if math.isfinite(number)}) >= _ENOUGH


def _are_swapped(ones: Sequence[Column], others: Sequence[Column]) -> bool:
    if len(ones) != len(others):
        return False
    columns = list(zip(ones, others, strict=True))
    return _is_varied([number for a, b in columns for number in (*a.right, *b.right)]) and all(
        _alike(a.got, b.right) and _alike(b.got, a.right) for a, b in columns
    )


def _pattern(columns: Sequence[Column]) -> Pattern | None:
    if all(len(column.right) == len(column.got) for column in columns):
        pairs = [pair for column in columns for pair in zip(*column, strict=True)]
        if pattern := next(_value_patterns(pairs), None):
            return pattern
    if not any(_is_varied(column.right) for column in columns):
        return None
    for pattern, fits in _ARRANGEMENTS:
        if all(fits(list(column.right), list(column.got)) for column in columns):
            return pattern
    return None


_BOUNDS = "Check where the loop starts and ends"
_ARRANGEMENTS: list[tuple[Pattern, Callable[[list[float], list[float]], bool]]] = [
    (
        Pattern("reversed", "The values of {} are in reverse order.", "Turn the order round"),
        lambda right, got: _alike(got, right[::-1]),
    ),
    (
        Pattern("one-short", "The last value of {} is missing.", "Run the loop once more"),
        lambda right, got: _alike(got, right[:-1]),
    ),
    (
        Pattern("one-short", "The first value of {} is missing.", "Start one place earlier"),
        lambda right, got: _alike(got, right[1:]),
    ),
    (
        Pattern(
            "stops-early",
            "The values of {} are right, but stop early.",
            "Let nothing end the loop early",
        ),
        lambda right, got: len(got) >= min(len(right), 1) and _alike(got, right[: len(got)]),
    ),
    (
        Pattern(
            "shared-record",
            "Every value of {} is the one that belongs last, as when all are one object.",
            "Store a new object, or a copy, at each step",
        ),
        lambda right, got: _alike(got, right[-1:] * len(right)),
    ),
    (
        Pattern("one-too-many", "There is an extra value at the end of {}.", _BOUNDS),
        lambda right, got: len(got) > 0 and _alike(got[:-1], right),
    ),
    (
        Pattern("one-too-many", "There is an extra value at the start of {}.", _BOUNDS),
        lambda right, got: len(got) > 0 and _alike(got[1:], right),
    ),
    (
        Pattern(
            "shifted",
            "Each value of {} is the one that belongs a place earlier.",
            "Start the count one later, or record each value after its step and not before",
        ),
        lambda right, got: len(got) == len(right) and _alike(got[1:], right[:-1]),
    ),
    (
        Pattern(
            "shifted",
            "Each value of {} is the one that belongs a place later.",
            "Start the count one earlier, or record each value before its step and not after",
        ),
        lambda right, got: len(got) == len(right) and _alike(got[:-1], right[1:]),
    ),
]


def _value_patterns(pairs: Pairs) -> Iterator[Pattern]:
    wrong = [(right, got) for right, got in pairs if not _same(right, got)]
    if all(got == 0 if right != right else _same(right, got) for right, got in pairs):
        yield Pattern("zero-for-nan", "0 stands for NaN in {}.", "Let 0 / 0 be NaN")
    if not all(abs(number) < 1e300 for pair in wrong for number in pair):
        return
    finite = [pair for pair in pairs if all(abs(number) < 1e300 for number in pair)]
    if all(isinstance(number, int) for pair in wrong for number in pair):
        yield from _overflows(finite, wrong)
        yield from _remainders(finite, wrong)
    else:
        yield from _roundings(finite, wrong)
    yield from _constant_changes(finite)
    yield from _stand_ins(finite, wrong)


def _stand_ins(pairs: Pairs, wrong: Pairs) -> Iterator[Pattern]:
    """One number in the place of every value, or of every 0."""
    number = wrong[0][1]
    rights = [right for right, _ in pairs]
    if number and _is_varied(rights) and all(got == number for _, got in pairs):
        explanation = f"Each value of {{}} is {number:.12g}, whatever the inputs."
        yield Pattern("fixed-value", explanation, "Use the input there, and not a constant")
    keeps_the_rest = all(got == (right or number) for right, got in pairs)
    if keeps_the_rest and len(wrong) >= _ENOUGH and len(pairs) - len(wrong) >= _ENOUGH:
        explanation = f"{number:.12g} stands for every 0 in {{}}."
        advice = "Treat 0 as a value like any other: use no `||` or `or` to supply a default"
        yield Pattern("zero-taken-for-missing", explanation, advice)


def _overflows(pairs: Pairs, wrong: Pairs) -> Iterator[Pattern]:
    def overflow(limit: str, what: str) -> Pattern:
        explanation = f"The values of {{}} {what} at {limit}."
        return Pattern("overflow", explanation, "Use a wider integer type", Idiom.WIDE_PRODUCT)

    for bits in (32, 64):
        half = 2 ** (bits - 1)
        if all(got == (right + half) % 2**bits - half for right, got in pairs):
            yield overflow(f"2^{bits - 1}", "wrap round")
        if all(got == right % 2**bits for right, got in pairs):
            yield overflow(f"2^{bits}", "wrap round")
    if all(abs(right) > 2**53 and abs(got - right) < abs(right) * _NOISE for right, got in wrong):
        yield overflow("2^53", "are held as reals, which lose digits")


def _remainders(pairs: Pairs, wrong: Pairs) -> Iterator[Pattern]:
    modulus = wrong[0][0] - wrong[0][1]
    # One wrong value gives some modulus, so another value must bear it out.
    is_borne_out = len(set(wrong)) > 1 or modulus == max(right for right, _ in pairs) + 1
    if is_borne_out and all(
        -modulus < got < modulus and right == got % modulus for right, got in pairs
    ):
        explanation = f"A remainder modulo {modulus} in {{}} is negative."
        advice = "Make the remainder positive"
        yield Pattern("remainder-sign", explanation, advice, Idiom.REMAINDER)


def _roundings(pairs: Pairs, wrong: Pairs) -> Iterator[Pattern]:
    scale = max(abs(right) for right, _ in pairs)
    # A difference of nearly equal values loses more, but a tiny value may also just be wrong.
    far = [pair for pair in wrong if not math.isclose(*pair, rel_tol=_NOISE)]
    is_cancelled = all(abs(right - got) <= min(scale, 1) * 1e-15 for right, got in far)
    if len(far) * 3 <= len(wrong) and is_cancelled:
        yield LAST_BITS
    # Whole numbers and halves fit in a float32 too, so some value must need most of its bits.
    needs_the_bits = any(got.as_integer_ratio()[0].bit_length() > 18 for _, got in _reals(wrong))
    if needs_the_bits and all(
        single(got) == got and math.isclose(right, got, rel_tol=1e-5, abs_tol=scale * 1e-7)
        for right, got in pairs
    ):
        yield SINGLE_PRECISION
    if any(got for _, got in wrong) and any(
        all(got == cut(right) for right, got in pairs) for cut in (math.trunc, math.floor)
    ):
        explanation = "The fraction of {} is dropped, as by an integer division."
        yield Pattern("integer-division", explanation, "Divide as reals", Idiom.DIVISION)


def _reals(pairs: Pairs) -> Pairs:
    return [(float(right), float(got)) for right, got in pairs]


def _constant_changes(pairs: Pairs) -> Iterator[Pattern]:
    if not _is_varied([right for right, _ in pairs]):
        return
    right, got = min(pairs, key=lambda pair: abs(pair[0]))
    offset = float(f"{got - right:.9g}")
    if offset and all(abs(got - right - offset) <= abs(offset) * 1e-8 for right, got in pairs):
        if offset == 1 and all(isinstance(got, int) for _, got in pairs):
            explanation = "Each value of {} is 1 too high, as when counting starts from 1."
            yield Pattern("counted-from-1", explanation, "Count from 0")
        way = "high" if offset > 0 else "low"
        explanation = f"Each value of {{}} is {abs(offset):.9g} too {way}."
        yield Pattern("constant-offset", explanation, "Check the starting value and each term")
    right, got = max(pairs, key=lambda pair: abs(pair[0]))
    factor = got / right
    margin = min(abs(factor - 1) * 1e-3, 1e-9)
    if factor and all(math.isclose(got, right * factor, rel_tol=margin) for right, got in pairs):
        explanation = f"Each value of {{}} is {factor:.12g} times the right one."
        yield Pattern("constant-factor", explanation, "Check the sign, the unit and each factor")
