"""Mistakes in blocking, counting, scoring and choosing."""

import math

import numpy as np

from lockstep_reference import further, numerics
from lockstep_reference.mistakes.entry import Mistake, Variant, each
from lockstep_reference.numerics import Reals
from lockstep_reference.scores import Matrix


def _swap_errors(plain: Variant, *arguments: object) -> Matrix:
    tp, fp, fn, tn = plain(*arguments)
    return Matrix(tp, fn, fp, tn)


def _nearly_seen(_: Variant, x: Reals, remembered: Reals) -> object:
    return (np.abs(x[:, None] - remembered) < 1e-9).any(axis=1)


def _trapezoids(_: Variant, precision: Reals, recall: Reals) -> float:
    previous = np.concatenate(([1.0], precision))[:-1]
    return numerics.total((recall - further.before(recall)) * (precision + previous) / 2)


MISTAKES = [
    Mistake(
        "fp-fn-swapped",
        "confusion",
        "SCORE-1",
        "False positives and false negatives are swapped.",
        "FP is an honest payment that was blocked; FN is a fraud that was allowed.",
        each("scores.confusion", _swap_errors),
    ),
    Mistake(
        "integer-division",
        "metrics",
        "SCORE-2",
        "A percentage is an integer division, which drops the fraction.",
        "Make the numerator a real before dividing: 100.0 * part / whole.",
        each(
            "scores.percent",
            lambda _, part, whole: float(100 * part // whole) if whole else math.nan,
            lambda _, part, whole: float(100 * (part // whole)) if whole else math.nan,
        ),
        {"python": "Use /, not //.", "lua": "Use /, not //.", "ruby": "Use fdiv, or to_f first."},
    ),
    Mistake(
        "divides-before-100",
        "metrics",
        "SCORE-2",
        "A percentage is 100 * (a / b), which rounds twice.",
        "Multiply first: (100 * a) / b.",
        each("scores.percent", lambda _, part, whole: 100 * numerics.divide(part, whole)),
    ),
    Mistake(
        "zero-for-nan",
        "metrics",
        "NUM-3",
        "0 / 0 gives 0.",
        "Let it be NaN.",
        each("scores.percent", lambda plain, part, whole: plain(part, whole) if whole else 0.0),
    ),
    Mistake(
        "memoriser-tolerance",
        "memoriser",
        "SCORE-4",
        "The memoriser matches ratios that are only nearly equal.",
        "Compare the reals exactly, with no tolerance and not by their text.",
        each("scores.seen_before", _nearly_seen),
        dict.fromkeys(("perl", "php"), "A number used as a key loses digits; key on its bytes."),
    ),
    Mistake(
        "memorises-every-row",
        "memoriser",
        "SCORE-4",
        "The memoriser remembers honest payments too.",
        "Remember only the ratios of the training frauds.",
        each(
            "scores.memorise",
            lambda plain, rows, judged: plain(rows._replace(y=np.ones(rows.size)), judged),
        ),
    ),
    Mistake(
        "strictly-above-threshold",
        "sweep",
        "MODEL-4",
        "A payment is blocked only if p > threshold.",
        "Use >=.",
        each("model.blocks", lambda _, p, threshold: p > threshold),
    ),
    Mistake(
        "costs-swapped",
        "cost",
        "COST-1",
        "Each kind of mistake is priced at the other's cost.",
        "The cost is FN * missed_cost + FP * blocked_cost.",
        each("scores.cost", lambda plain, fp, fn, *costs: plain(fn, fp, *costs)),
    ),
    Mistake(
        "last-wins-tie",
        "cost",
        "COST-2",
        "The last of several cheapest wins.",
        "Replace the best so far only with a strictly lower cost: <, not <=.",
        each("scores.cheapest", lambda plain, costs: len(costs) - 1 - plain(costs[::-1])),
    ),
    Mistake(
        "short-form-f1",
        "scores",
        "MORE-5",
        "F1 is computed as 2 TP / (2 TP + FP + FN), which rounds otherwise and is 0 for no TP.",
        "Compute precision and recall, then ((2 * P) * R) / (P + R).",
        each("further.f1", lambda _, m: numerics.divide(2 * m.tp, 2 * m.tp + m.fp + m.fn)),
    ),
    Mistake(
        "tied-scores-apart",
        "curves",
        "MORE-6",
        "Rows with equal scores get a point each.",
        "Add a point only after the last row of each score.",
        each("further.last_of_each_score", lambda _, scores: np.arange(len(scores))),
    ),
    Mistake(
        "pr-area-by-trapezoids",
        "curves",
        "MORE-7",
        "The PR area is a sum of trapezoids.",
        "Weigh each step in recall by the precision at its end.",
        each("further.pr_area", _trapezoids),
    ),
    Mistake(
        "strictly-below-capacity",
        "error-table/choice",
        "TABLE-3",
        "A detector whose flags equal the capacity counts as infeasible.",
        "Use <=.",
        each("error_table.fits", lambda _, flags, capacity: flags < capacity),
    ),
]
