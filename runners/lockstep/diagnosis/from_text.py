"""Causes that two texts show by themselves: the same values, written another way."""

import math
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from lockstep.diagnosis.from_numbers import Column, number_causes
from lockstep.model.idioms import Idiom, with_idiom
from lockstep.model.results import Cause
from lockstep.model.text import visible
from lockstep.model.values import single

Lines = Sequence[str]

_MAX_CHARACTERS = 200_000
_SPECIAL = r"[-+]?(?:(?i:nan|infinity|inf)\b|∞)"
_EXPONENT = r"(?:[eE][-+]?[0-9]{1,3})?"
_PLAIN_NUMBER = r"(?:[0-9]{1,100}(?:\.[0-9]{1,100})?|\.[0-9]{1,100})"
_NUMBER = re.compile(f"-?{_PLAIN_NUMBER}{_EXPONENT}")
_COMMA_NUMBER = r"[0-9]{1,100}(?:[,.][0-9]{1,100})?"
_GROUPED_NUMBER = r"[0-9]{1,3}(?:,[0-9]{3}){1,30}(?:\.[0-9]{1,100})?"
# A line splits into gaps and atoms. A comma between digits has three readings.
_READINGS = [
    re.compile(rf"({_SPECIAL}|(?:(?<!\w)-)?(?:{number}){_EXPONENT}|[^\W\d]+)")
    for number in (_PLAIN_NUMBER, _COMMA_NUMBER, f"{_GROUPED_NUMBER}|{_PLAIN_NUMBER}")
]
_LIST_MARKS = re.compile(r"""[\s\[\](){},;'"]|=>|:""")
_BRACKET = re.compile(r"[\[\]{}]")
_SPELLINGS = {
    "nan-spelling": (
        "NaN or infinity is spelt another way",
        [{"nan", "-nan", "+nan"}, {"inf", "+inf", "infinity", "∞"}, {"-inf", "-infinity", "-∞"}],
    ),
    "truth-spelling": ("A truth value is spelt another way", [{"true", "1"}, {"false", "0"}]),
    "null-spelling": ("The absent value is spelt another way", [{"none", "null", "nil"}]),
}


class Habit(NamedTuple):
    """One way of writing a value, as seen in one place."""

    name: str
    explanation: str
    advice: str
    idiom: Idiom | None = None
    decimals: int = 0


_OF_ANOTHER_FORMATTER = ("other-digits", "whole-number-form", "exponent-form")
_NEIGHBOURS = Habit("", "Two numbers differ only at their very end, which is no cause alone", "")


class _Change(NamedTuple):
    expected: str
    actual: str
    habit: Habit | None


def text_causes(expected: Sequence[str], actual: Sequence[str], language: str) -> tuple[Cause, ...]:
    """Causes that account for every difference, or none. `language` printed the actual lines."""
    return causes_in_texts([(expected, actual)], language)


def causes_in_texts(texts: Sequence[tuple[Lines, Lines]], language: str) -> tuple[Cause, ...]:
    """Likewise for several pairs of expected and actual lines, from one program."""
    wrong = [(list(one), list(other)) for one, other in texts if list(one) != list(other)]
    if not wrong or sum(len(line) for pair in wrong for line in pair[1]) > _MAX_CHARACTERS:
        return ()
    if all(sorted(expected) == sorted(actual) for expected, actual in wrong):
        fix = "Print them in a set order; a hash table or a set has none that can be relied on."
        evidence = "sorted, the lines are the same"
        return (Cause("line-order", "The same lines come in another order.", fix, evidence),)
    if any(len(expected) != len(actual) for expected, actual in wrong):
        return ()
    lines = [pair for expected, actual in texts for pair in zip(expected, actual, strict=True)]
    changes = [change for pair in lines if pair[0] != pair[1] for change in _changes(*pair)]
    reformatted = [c for c in changes if c.habit and c.habit.name in _OF_ANOTHER_FORMATTER]
    neighbours = [change for change in changes if change.habit is _NEIGHBOURS]
    if len(reformatted) > len(neighbours):  # such a formatter may round otherwise too
        changes = [change for change in changes if change.habit is not _NEIGHBOURS]
    if all(change.habit not in (None, _NEIGHBOURS) for change in changes):
        return tuple(_habit_causes(changes, language))
    if reformatted:  # no pattern in the values would account for these
        return ()
    return _causes_in_numbers(lines, language)


def _habit_causes(changes: Sequence[_Change], language: str) -> Iterator[Cause]:
    by_name: dict[str, list[_Change]] = {}
    for change in changes:
        assert change.habit
        by_name.setdefault(change.habit.name, []).append(change)
    for name, (first, *others) in by_name.items():
        assert first.habit
        _, explanation, advice, idiom, decimals = first.habit
        example = f"`{visible(first.actual[:60])}` for `{visible(first.expected[:60])}`"
        evidence = f"seen in {len(others) + 1} of the text's {len(changes)} difference(s)"
        fix = with_idiom(advice, idiom, language, decimals)
        yield Cause(name, f"{explanation}: {example}.", fix, evidence)


def _changes(expected: str, actual: str) -> list[_Change]:
    """The differences within a line, under a reading that explains them all if there is one."""
    unexplained: list[_Change] = []
    for reading in _READINGS:
        ones, others = reading.split(expected), reading.split(actual)
        if len(ones) != len(others):
            continue
        changes = [
            _Change(one, other, _atom_habit(one, other))
            for one, other in zip(ones[1::2], others[1::2], strict=True)
            if one != other
        ]
        if ones[::2] != others[::2]:
            changes.append(_Change(expected, actual, _gap_habit(ones[::2], others[::2])))
        if all(change.habit for change in changes):
            return changes
        unexplained = unexplained or changes
    return unexplained or [_Change(expected, actual, None)]


def _gap_habit(expected: Lines, actual: Lines) -> Habit | None:
    """How the spaces and punctuation between a line's words and numbers differ."""
    gaps = list(zip(expected, actual, strict=True))
    is_list = any(_BRACKET.search(one + other) for one, other in gaps)
    if is_list and all(_LIST_MARKS.sub("", a) == _LIST_MARKS.sub("", b) for a, b in gaps):
        advice = "Write the brackets and join the elements yourself"
        return Habit("list-style", "A list is written in another style", advice, Idiom.JOINED)
    if all("".join(one.split()) == "".join(other.split()) for one, other in gaps):
        return Habit("spacing", "Only the spaces differ", "Copy the spaces and the padding")
    return None


def _atom_habit(expected: str, actual: str) -> Habit | None:
    for name, (explanation, groups) in _SPELLINGS.items():
        if any({expected.lower(), actual.lower()} <= group for group in groups):
            return Habit(name, explanation, f"Test for it, and write `{expected}` yourself")
    decimals = len(expected.partition(".")[2])
    if expected.replace(",", ".") == actual.replace(",", "."):
        explanation = "One side has a decimal comma, as some locales do"
        advice = "Format numbers without the locale"
        idiom = Idiom.DECIMALS if "." in expected else None
        return Habit("decimal-comma", explanation, advice, idiom, decimals)
    if expected.replace(",", "") == actual.replace(",", ""):
        return Habit("digit-grouping", "One side groups the thousands", "Group them alike")
    if _NUMBER.fullmatch(expected) and _NUMBER.fullmatch(actual):
        return _number_habit(expected, actual)
    return None


def _number_habit(expected: str, actual: str) -> Habit | None:
    right, got = Decimal(expected), Decimal(actual)
    has_exponent = "e" in (expected + actual).lower()

    def formatted(name: str, explanation: str) -> Habit:
        if "e" in expected.lower():
            return Habit(name, explanation, "Write the digits and the exponent yourself")
        advice = f"Write it with {_places(right)} decimal(s)"
        return Habit(name, explanation, advice, Idiom.DECIMALS, _places(right))

    if right == got == 0 and right.is_signed() != got.is_signed():
        return Habit("signed-zero", "A zero has a sign on one side", "Write the sign yourself")
    if right == got and has_exponent:
        return formatted("exponent-form", "A number is written in another exponent form")
    if right == got and ("." in expected) != ("." in actual):
        return formatted("whole-number-form", "A whole number has decimals on one side")
    if right == got:
        return formatted("other-digits", "A number has other leading or trailing zeros")
    if _is_tie(right, got):
        explanation = "An exact tie is rounded the other way"
        if abs(got) > abs(right):
            return Habit("tie-rounding", explanation, "Round an exact tie to the even digit")
        advice = "Round an exact tie away from zero"
        return Habit("tie-rounding", explanation, advice, Idiom.HALF_UP)
    short, long = sorted((right, got), key=_places)
    if float(right) == float(got):
        return _NEIGHBOURS
    is_float32 = len(long.as_tuple().digits) > 12 and float(long) == single(float(short))
    if is_float32 or len(short.as_tuple().digits) > 15:
        return None  # these are other numbers
    # With no decimals on one side, an integer division would look the same.
    rounds_to = abs(Fraction(long) - Fraction(short)) * 2 <= Fraction(10) ** -_places(short)
    if rounds_to and _places(short) < _places(long) and (_places(short) > 0 or has_exponent):
        return formatted("other-digits", "A number is rounded to other digits")
    is_next = _places(long) > 0 and abs(right - got) == Decimal(10) ** -_places(long)
    return _NEIGHBOURS if is_next else None


def _places(number: Decimal) -> int:
    return -int(number.as_tuple().exponent)


def _is_tie(one: Decimal, other: Decimal) -> bool:
    """Whether these are the two roundings, to even and away from zero, of one binary64."""
    places = _places(one)
    if places != _places(other) or places < 1 or one.is_signed() != other.is_signed():
        return False
    low, high = sorted(abs(Fraction(number)) * 10**places for number in (one, other))
    middle: Fraction = (low + high) / 2 / 10**places
    return high - low == 1 and low % 2 == 0 and middle.denominator.bit_count() == 1


def _causes_in_numbers(lines: Sequence[tuple[str, str]], language: str) -> tuple[Cause, ...]:
    """Where only numbers differ, those in the same place of like lines make a column."""
    rights: dict[str, list[float]] = {}
    gots: dict[str, list[float]] = {}
    for expected, actual in lines:
        shape, right = _shape_and_numbers(expected)
        other_shape, got = _shape_and_numbers(actual)
        if shape != other_shape or len(right) != len(got):
            return ()
        is_list = len(right) > 2 and _BRACKET.search(shape)
        for index, (one, other) in enumerate(zip(right, got, strict=True), 1):
            which = f"number {index}" if len(right) > 1 and not is_list else "the number"
            name = f"{which} in `{visible(shape[:60])}`"
            rights.setdefault(name, []).append(one)
            gots.setdefault(name, []).append(other)
    return number_causes({name: [Column(rights[name], gots[name])] for name in rights}, language)


def _shape_and_numbers(line: str) -> tuple[str, list[float]]:
    parts = _READINGS[0].split(line)
    numbers: list[float] = []
    for index in range(1, len(parts), 2):
        atom = parts[index]
        if atom.lower() == "nan":
            numbers.append(math.nan)
        elif _NUMBER.fullmatch(atom):
            numbers.append(int(atom) if atom.lstrip("-").isdigit() else float(atom))
        else:
            continue
        parts[index] = "#"
    return "".join(parts), numbers
