"""Causes that need no reference and no port."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lockstep.diagnosis.from_numbers import Column, number_causes
from lockstep.diagnosis.from_text import text_causes


def named(expected, actual):
    return [cause.name for cause in text_causes(expected.split("\n"), actual.split("\n"), "js")]


@pytest.mark.parametrize(
    ("expected", "actual", "causes"),
    [
        ("share 0.13%", "share 0.12%", ["tie-rounding"]),
        ("-2.62", "-2.63", ["tie-rounding"]),
        ("pi is 3.14", "pi is 3.14159", ["other-digits"]),
        ("0.3", "0.30000000000000004", ["other-digits"]),
        ("€2.50", "€2.5", ["other-digits"]),
        ("2.50 9.00 4.97", "2.5 9.0 4.98", ["other-digits"]),
        ("[1, 5, 7]", "[250, 250, 250]", ["fixed-value"]),
        ("[0, 1, 0, 2, 0, 3]", "[-1, 1, -1, 2, -1, 3]", ["zero-taken-for-missing"]),
        ("3 cups", "3.0 cups", ["whole-number-form"]),
        ("cost 100000", "cost 1e+05", ["exponent-form"]),
        ("1e-07", "1e-7", ["exponent-form"]),
        ("a 4.50, b 1.25", "a 4,50, b 1,25", ["decimal-comma"]),
        ("1234567", "1,234,567", ["digit-grouping"]),
        ("NaN% and -Infinity", "-nan% and -inf", ["nan-spelling"]),
        ("0.00", "-0.00", ["signed-zero"]),
        ("found: True", "found: true", ["truth-spelling"]),
        ("None", "nil", ["null-spelling"]),
        ("[1, 2]", "[ 1, 2 ]", ["list-style"]),
        ("['a', 'b']", "[a b]", ["list-style"]),
        ("[1, 2]", "1,2", ["list-style"]),
        ("a  1", "a 1 ", ["spacing"]),
        ("a\nb\nc", "c\na\nb", ["line-order"]),
        ("[1.0, True]", "[ 1, true ]", ["whole-number-form", "truth-spelling", "list-style"]),
        ("mean 3.5", "mean 3", ["integer-division"]),
        ("4000000000", "-294967296", ["overflow"]),
        ("9007199254740993", "9007199254740992", ["overflow"]),
        ("0.1", "0.10000000149011612", ["float32"]),
        ("0.6000000000000001", "0.6000000000000002", ["last-bit-noise"]),
        ("recall NaN", "recall 0", ["zero-for-nan"]),
        ("row 0\nrow 1\nrow 2", "row 1\nrow 2\nrow 3", ["counted-from-1"]),
        ("[1, 5, 7]", "[7, 5, 1]", ["reversed"]),
        ("2\n0\n1", "-1\n0\n1", ["remainder-sign"]),
    ],
)
def test_a_text_shows_its_cause(expected, actual, causes):
    assert named(expected, actual) == causes


@pytest.mark.parametrize(
    ("expected", "actual"),
    [
        ("same", "same"),
        ("41", "42"),
        ("4.97", "4.98"),
        ("2.50 0.6000000000000001", "2.5 0.6000000000000003"),
        ("0.14", "0.15"),  # 0.145 is no binary64, so it was no tie
        ("0.38", "0.37"),  # both ways of rounding 0.375 give 0.38
        ("3.14", "3.15159"),
        ("True", "false"),
        ("1", "0"),
        ("Infinity", "-inf"),
        ("[1, 2]", "[1, 3]"),
        ("[1, 2]", "[12]"),
        ("5", "-5"),
        ("3 cups", "3.0 mugs"),
        ("3\n4", "3.0\n5"),
        ("a\nb", "a"),
        ("a + b", "a - b"),
    ],
)
def test_another_value_gets_no_cause(expected, actual):
    assert named(expected, actual) == []


def test_the_fix_is_in_the_language_that_printed_the_text():
    def fix(language):
        return text_causes(["2.50"], ["2.5"], language)[0].fix

    assert "`x.toFixed(2)`" in fix("js")
    assert '`f"{x:.2f}"`' in fix("python")
    assert fix("cobol") == "Write it with 2 decimal(s)."


PIECES = st.sampled_from([*"0159.,-e[] #{}", "nan", "inf", "e999", "9" * 120, "true", "٣", "²"])
TEXTS = st.lists(st.lists(PIECES, max_size=6).map("".join), min_size=3, max_size=3)


@given(TEXTS, TEXTS)
def test_any_text_is_taken_and_only_a_difference_has_a_cause(expected, actual):
    assert all(cause.fix for cause in text_causes(expected, actual, "c"))
    assert text_causes(expected, expected, "c") == ()


REALS = [0.1, 2.7, 13.9, 5.3]


@pytest.mark.parametrize(
    ("right", "got", "cause"),
    [
        ([2, 0, 1], [3, 1, 2], "counted-from-1"),
        (REALS, [9.0, *REALS[:-1]], "shifted"),
        (REALS, [*REALS[1:], 9.0], "shifted"),
        (REALS, REALS[::-1], "reversed"),
        (REALS, REALS[:-1], "one-short"),
        (REALS, [0.0, *REALS], "one-too-many"),
        (REALS, [x * 100 for x in REALS], "constant-factor"),
        (REALS, [x - 0.5 for x in REALS], "constant-offset"),
        (REALS, [0.0, 2.0, 13.0, 5.0], "integer-division"),
        ([2, 1, 0, 1], [-1, -2, 0, 1], "remainder-sign"),
        ([5, 2**31], [5, -(2**31)], "overflow"),
        ([2**31, 2**32 + 7], [2**31, 7], "overflow"),
        ([2**53 + 1], [2**53], "overflow"),
        (REALS, np.float32(REALS).tolist(), "float32"),
        ([1.5, math.nan], [1.5, 0.0], "zero-for-nan"),
        (REALS, [math.nextafter(x, 0) for x in REALS], "last-bit-noise"),
        ([0.5, 1e-20, 1e-30], [0.5, 4e-18, 4e-18], None),
        ([2], [3], None),
        ([1.0, 1.0], [2.0, 2.0], None),
        (REALS, [x + x * x for x in REALS], None),
        (REALS, [x * (1 + 1e-9 * i) for i, x in enumerate(REALS)], None),
        ([0.5, math.nan], [0.25, 0.0], None),
    ],
)
def test_numbers_show_their_cause(right, got, cause):
    found = number_causes({"x": [Column(right, got)]}, "c")
    assert [one.name for one in found] == ([cause] if cause else [])


def test_two_outputs_that_are_swapped_are_named():
    outputs = {"low": [Column([1, 2], [7, 9])], "high": [Column([7, 9], [1, 2])]}
    assert [c.explanation for c in number_causes(outputs, "c")] == ["low and high are swapped."]


def test_a_pattern_must_hold_in_the_right_answers_too():
    wrong, right = Column([2, 0, 1], [3, 1, 2]), Column([4], [4])
    assert number_causes({"order": [wrong, right]}, "c") == ()
