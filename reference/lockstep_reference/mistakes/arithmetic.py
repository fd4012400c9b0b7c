"""Mistakes in the arithmetic of `exp`, the sigmoid and training."""

import math

import numpy as np

from lockstep_reference import numerics
from lockstep_reference.data import Rows
from lockstep_reference.mistakes import fused
from lockstep_reference.mistakes.entry import Form, Mistake, Variant, each
from lockstep_reference.model import Model
from lockstep_reference.numerics import INV, OVERFLOW, Reals


def _platform_exp(_: Variant, x: Reals) -> Reals:
    # math.exp is the C library's; NumPy has its own on some CPUs.
    y = np.fromiter(map(math.exp, np.minimum(x, OVERFLOW).tolist()), np.float64, len(x))
    return np.where(x > OVERFLOW, math.inf, y)


def _exp_off_by(ulps: int) -> Variant:
    def variant(plain: Variant, x: Reals) -> Reals:
        y: Reals = plain(x)
        moved = (y.view(np.int64) + ulps).view(np.float64)
        # Every real library is exact at 0, and keeps to the special values.
        return np.where((y > 0) & (y != 1) & np.isfinite(y) & np.isfinite(moved), moved, y)

    return variant


def _two_branch_sigmoid(plain: Variant, z: Reals) -> Reals:
    return np.where(z >= 0, plain(z), _ratio_sigmoid(plain, z))


def _ratio_sigmoid(_: Variant, z: Reals) -> Reals:
    power = numerics.exp(z)
    return power / (1 + power)


def _neumaier_sum(_: Variant, errors: Reals, factor: Reals | float) -> float:
    terms = errors * factor
    running = terms.cumsum()
    lost = fused.two_sum(running[:-1], terms[1:])[1]
    return float(running[-1] + numerics.total(lost))


def _single(value: float) -> float:
    return float(np.float32(value))


def _single_precision_sum(_: Variant, errors: Reals, factor: Reals | float) -> float:
    return float((errors * factor).astype(np.float32).cumsum()[-1])


def _record_before_updating(plain: Variant, rows: Rows, rate: float, epochs: int) -> list[Model]:
    return [Model(), *plain(rows, rate, epochs)][:-1]


_OWN_EXP = "Write exp as EXP-1 and EXP-2 give it, and call that everywhere."
_STRICT_MATH = {"java": "Call StrictMath.exp, not Math.exp."}
_PLAIN_LOOP = "Add the rows one at a time in a plain loop, from the first to the last."

MISTAKES = [
    Mistake(
        "platform-exp",
        "exp",
        "EXP-2",
        "The port calls the platform's exp, whose last bit is not the suite's.",
        _OWN_EXP,
        each("numerics.exp", _platform_exp),
        _STRICT_MATH,
        kind="harmless",
        seen_in="any language that calls its own exp",
    ),
    Mistake(
        "inexact-exp",
        "exp",
        "EXP-2",
        "exp is off by an ULP or two: a platform's exp, or the suite's with a last-bit slip.",
        _OWN_EXP,
        each("numerics.exp", *map(_exp_off_by, (1, -1, 2, -2))),
        _STRICT_MATH,
        kind="harmless",
        seen_in="a language with another exp",
        within_ulps=2,
    ),
    Mistake(
        "fused-multiply-add",
        "exp",
        "NUM-1",
        "A product and a sum are fused into one operation, which rounds once and not twice.",
        "Round each product before it is added; call no fma.",
        fused.FORMS,
        {
            **dict.fromkeys(("c", "cpp"), "Compile with -ffp-contract=off."),
            "go": "Convert each product, as in float64(w*x) + b.",
            "rust": "Write w * x + b, not mul_add.",
        },
        kind="harmless",
        seen_in="C, C++ or Go on a CPU with FMA",
    ),
    Mistake(
        "exp-scaled-in-one-step",
        "exp",
        "EXP-2",
        "exp multiplies by 2^k directly, which overflows at k = 1024 and vanishes at k = -1075.",
        "Use ldexp, or scale in two steps.",
        each("numerics.scale", lambda _, y, k: y * np.ldexp(1.0, k.astype(np.intc))),
        subtle=True,
    ),
    Mistake(
        "exp-floors-k",
        "exp",
        "EXP-2",
        "exp rounds k down, so for a negative x it is one too low.",
        "Cut k toward zero.",
        each("numerics.nearest_multiple", lambda _, x, sign: np.floor(INV * x + 0.5 * sign)),
        subtle=True,
    ),
    Mistake(
        "other-sigmoid",
        "probability",
        "MODEL-1",
        "The sigmoid is exp(z) / (1 + exp(z)), for some z or for all.",
        "Use 1 / (1 + exp(-z)) for every z.",
        each("model.sigmoid", _ratio_sigmoid, _two_branch_sigmoid),
        subtle=True,
    ),
    Mistake(
        "pairwise-sum",
        "training",
        "NUM-2",
        "The gradients are summed in pairs, as NumPy does.",
        _PLAIN_LOOP,
        each("model.gradient", lambda _, errors, factor: float(np.sum(errors * factor))),
        {"python": "Use a loop with +=, or cumsum()[-1]; not numpy.sum or @."},
        kind="harmless",
        seen_in="NumPy",
    ),
    Mistake(
        "compensated-sum",
        "training",
        "NUM-2",
        "The gradients are added by a library sum that compensates for rounding.",
        _PLAIN_LOOP,
        each(
            "model.gradient",
            _neumaier_sum,
            lambda _, errors, factor: math.fsum((errors * factor).tolist()),
        ),
        {
            "python": "Use a loop with +=; math.fsum compensates, and from 3.12 so does sum.",
            "ruby": "Use a loop with +=; Array#sum compensates.",
            "java": "Use a loop with +=; DoubleStream.sum compensates.",
        },
        kind="harmless",
        seen_in="Python 3.12 or Ruby, with sum",
    ),
    Mistake(
        "reversed-sum",
        "training",
        "NUM-2",
        "The gradients are summed from the last row to the first.",
        _PLAIN_LOOP,
        each("model.gradient", lambda _, errors, factor: numerics.total((errors * factor)[::-1])),
        kind="harmless",
        seen_in="a loop that runs backwards",
    ),
    Mistake(
        "divides-inside-loop",
        "training",
        "MODEL-2",
        "Each row's term is divided by n before it is added.",
        "Add the terms as they are, and divide once: (rate * gw) / n.",
        [
            Form(
                {
                    "model.gradient": lambda plain, e, factor: plain(e * factor / len(e), 1.0),
                    "model.descend": lambda plain, value, rate, slope, _: plain(
                        value, rate, slope, 1
                    ),
                }
            )
        ],
        subtle=True,
    ),
    Mistake(
        "divides-before-rate",
        "training",
        "MODEL-2",
        "The division by n comes before the product with the rate.",
        "Multiply first: (rate * gw) / n.",
        each(
            "model.descend",
            lambda _, value, rate, slope, n: value - rate * (slope / n),
            lambda _, value, rate, slope, n: value - (rate / n) * slope,
        ),
        subtle=True,
    ),
    Mistake(
        "gradient-not-averaged",
        "training",
        "MODEL-2",
        "The gradient is never divided by the number of rows.",
        "Subtract (rate * gw) / n.",
        each("model.descend", lambda plain, value, rate, slope, _: plain(value, rate, slope, 1)),
    ),
    Mistake(
        "float32",
        "training",
        "NUM-1",
        "A value is held in single precision.",
        "Use binary64 for every real, sums and weights included.",
        [
            Form({"model.descend": lambda plain, *arguments: _single(plain(*arguments))}),
            Form({"model.gradient": _single_precision_sum}),
            Form({"numerics.to_unit": lambda plain, state: _single(plain(state))}, "generator"),
            Form(
                {"data.ratio": lambda plain, *args, **named: _single(plain(*args, **named))},
                "month",
            ),
        ],
        {
            **dict.fromkeys(("c", "cpp", "java", "csharp"), "Use double, not float."),
            "go": "Use float64.",
            "rust": "Use f64.",
            "js": "Use plain numbers or Float64Array, not Float32Array or Math.fround.",
        },
        significant_bits=24,
        subtle=True,
    ),
    Mistake(
        "one-epoch-more",
        "training",
        "MODEL-2",
        "Training runs one epoch too many.",
        "Run exactly `epochs` epochs: from 0 while below it, or from 1 through it.",
        each("model.train", lambda plain, rows, rate, epochs: plain(rows, rate, epochs + 1)),
    ),
    Mistake(
        "one-epoch-fewer",
        "training",
        "MODEL-2",
        "Training stops one epoch early, or records each model before its update.",
        "Run exactly `epochs` epochs, and record w and b after each.",
        each(
            "model.train",
            lambda plain, rows, rate, epochs: plain(rows, rate, epochs)[:-1],
            _record_before_updating,
        ),
    ),
]
