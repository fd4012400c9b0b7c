"""Mistakes in fixed decimals."""

import math
from fractions import Fraction

from lockstep.model.idioms import CODE, Idiom
from lockstep.serve.written import Mistake, Variant, each
from lockstep_reference.numerics import decimals

_HALF = Fraction(1, 2)
_ROUND_EXACTLY = "Round the exact binary value, with ties away from zero."
_EXACT_FIXES = {
    **dict.fromkeys(
        ("c", "cpp", "rust", "lua", "perl"),
        "The library is right but for exact ties, where |x| * 2^(d+1) is odd. "
        "For those, print d + 1 decimals and round the text up yourself.",
    ),
    **{
        language: f"Write the sign, then format the absolute value x with `{code}`."
        for language, code in CODE[Idiom.HALF_UP].items()
    },
}


def _near_tie_to_even(_: Variant, size: float, digits: int) -> int:
    scaled: Fraction = Fraction(size) * 10**digits
    tie = math.floor(scaled) + _HALF
    is_near = 1 <= scaled < 1e14 and abs(scaled - tie) <= 4 * math.ulp(size) * 10**digits
    return round(tie if is_near else scaled)


def _shortest_form(_: Variant, size: float, digits: int) -> int:
    if size >= 2**53 and Fraction(str(size)) != size:
        raise ValueError("languages disagree on the shortest form of so large a number")
    scaled: Fraction = Fraction(str(size)) * 10**digits
    return math.floor(scaled + _HALF)


def _rounded_as_a_real(x: float, digits: int) -> float:
    scale = 10.0**digits
    return math.floor(Fraction(x * scale) + _HALF) / scale if math.isfinite(x * scale) else x


def _spelling(spelt: dict[str, str]) -> Variant:
    def variant(plain: Variant, x: float, digits: int) -> str:
        text: str = plain(x, digits)
        return spelt.get(text, text)

    return variant


def _infinity(nan: str, positive: str, negative: str) -> Variant:
    return _spelling({"NaN": nan, "Infinity": positive, "-Infinity": negative})


def _signed_zero(plain: Variant, x: float, digits: int) -> str:
    return f"{'-' if x == 0 and math.copysign(1, x) < 0 else ''}{plain(x, digits)}"


def _unsigned_zero(plain: Variant, x: float, digits: int) -> str:
    text: str = plain(x, digits)
    return text if text.strip("-0.") else text.lstrip("-")


MISTAKES = [
    Mistake(
        "half-even-rounding",
        "FIX-1",
        "An exact tie is rounded to the even digit, as printf does.",
        _ROUND_EXACTLY,
        each(decimals.scaled_and_rounded, lambda _, size, d: round(Fraction(size) * 10**d)),
        _EXACT_FIXES,
        kind="habit",
        seen_in="C, C++, Python, Go, Rust, C#, Lua or Perl",
    ),
    Mistake(
        "shortest-decimal-rounding",
        "FIX-1",
        "The shortest decimal form is rounded, so 1.005 counts as a tie and goes up.",
        _ROUND_EXACTLY,
        each(decimals.scaled_and_rounded, _shortest_form),
        _EXACT_FIXES,
        kind="habit",
        seen_in="Java or PHP",
    ),
    Mistake(
        "near-tie-to-even",
        "FIX-1",
        "A value that only looks like a tie in decimal is rounded to the even digit.",
        _ROUND_EXACTLY,
        each(decimals.scaled_and_rounded, _near_tie_to_even),
        _EXACT_FIXES,
        kind="habit",
        seen_in="Ruby",
    ),
    Mistake(
        "scales-then-rounds",
        "FIX-1",
        "The value is multiplied by a power of ten as a real, which rounds before the rounding.",
        _ROUND_EXACTLY,
        [
            *each(
                decimals.scaled_and_rounded,
                lambda _, size, d: math.floor(Fraction(size * 10**d) + _HALF),
                lambda _, size, d: math.floor(size * 10**d + 0.5),
                lambda plain, size, d: plain(_rounded_as_a_real(size, d), d),
            ),
            *each(decimals.fixed, lambda plain, x, d: plain(_rounded_as_a_real(x, d), d)),
        ],
        _EXACT_FIXES,
    ),
    Mistake(
        "truncated-decimals",
        "FIX-1",
        "The extra decimals are cut off, not rounded.",
        _ROUND_EXACTLY,
        each(decimals.scaled_and_rounded, lambda _, size, d: math.floor(Fraction(size) * 10**d)),
        _EXACT_FIXES,
    ),
    Mistake(
        "nan-spelling",
        "FIX-2",
        "NaN or infinity is spelt the language's own way.",
        "Test for them first, and write NaN, Infinity or -Infinity.",
        each(
            decimals.fixed,
            _infinity("nan", "inf", "-inf"),
            _infinity("-nan", "inf", "-inf"),
            _infinity("NaN", "inf", "-inf"),
            _infinity("NaN", "Inf", "-Inf"),
            _infinity("NaN", "+Inf", "-Inf"),
            _infinity("NaN", "∞", "-∞"),
            _infinity("NAN", "INF", "-INF"),
        ),
        kind="habit",
        seen_in="C or Python",
    ),
    Mistake(
        "signed-zero",
        "FIX-2",
        "Minus zero is written with its sign.",
        "Write the sign yourself, only if x < 0, and format the absolute value.",
        each(decimals.fixed, _signed_zero),
        kind="habit",
        seen_in="most languages but JavaScript",
    ),
    Mistake(
        "sign-lost-at-zero",
        "FIX-2",
        "A negative value that rounds to zero loses its sign.",
        "Write the sign yourself whenever x < 0, and format the absolute value.",
        each(decimals.fixed, _unsigned_zero),
    ),
    Mistake(
        "decimal-comma",
        "FIX-1",
        "Numbers follow the locale, and have a decimal comma.",
        "Format numbers without the locale.",
        each(decimals.fixed, lambda plain, x, digits: plain(x, digits).replace(".", ",")),
        {
            "java": "Pass Locale.ROOT, or use BigDecimal.toPlainString.",
            "csharp": "Pass CultureInfo.InvariantCulture.",
            **dict.fromkeys(("c", "cpp"), "Leave LC_NUMERIC at the C locale."),
        },
    ),
]
