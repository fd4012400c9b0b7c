"""Mistakes in blocking, counting, scoring and choosing."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from lockstep.serve.written import Mistake, Variant, each
from lockstep_reference.accuracy_lies import data, further, scores
from lockstep_reference.accuracy_lies.scores import Matrix
from lockstep_reference.numerics.arithmetic import Reals, divide, total


def _swap_errors(plain: Variant, *arguments: object) -> Matrix:
    tp, fp, fn, tn = plain(*arguments)
    return Matrix(tp, fn, fp, tn)


def _nearly_seen(_: Variant, x: Reals, remembered: Reals) -> object:
    return (np.abs(x[:, None] - remembered) < 1e-9).any(axis=1)


def _trapezoids(_: Variant, precision: list[float], recall: list[float]) -> float:
    heights = np.add(precision, [1.0, *precision][:-1])
    return total(np.diff(recall, prepend=0.0) * heights / 2)


def _last_label_wins(plain: Variant, training: data.Rows, judged: data.Rows) -> object:
    labels = dict(zip(training.x.tolist(), training.y.tolist(), strict=True))
    return plain(data.rows(list(labels), list(labels.values())), judged)


def _among_the_cheapest(pick: Callable[[list[float]], float]) -> Variant:
    def variant(_: Variant, thresholds: Sequence[float], costs: Sequence[int]) -> float:
        lowest = min(costs)
        return pick([t for t, cost in zip(thresholds, costs, strict=True) if cost == lowest])

    return variant


def _points_at_first_of_ties(plain: Variant, scored: data.Rows) -> further.Curves:
    order = np.argsort(-scored.x, kind="stable")
    ranked = scored.x[order]
    untied = plain(data.Rows(-np.arange(scored.size, dtype=np.float64), scored.y[order]))
    firsts = [i for i in range(scored.size) if i == 0 or ranked[i] != ranked[i - 1]]
    precision, recall, fpr = ([column[i] for i in firsts] for column in untied[1:4])
    areas = further.pr_area(precision, recall), further.roc_area(fpr, recall)
    return further.Curves(ranked[firsts].tolist(), precision, recall, fpr, *areas)


MISTAKES = [
    Mistake(
        "fp-fn-swapped",
        "SCORE-1",
        "False positives and false negatives are swapped.",
        "FP is an honest payment that was blocked; FN is a fraud that was allowed.",
        each(scores.confusion, _swap_errors),
        stage="accuracy-lies/confusion",
    ),
    Mistake(
        "integer-division",
        "SCORE-2",
        "A percentage is an integer division, which drops the fraction.",
        "Make the numerator a real before dividing: 100.0 * part / whole.",
        each(
            scores.percent,
            lambda _, part, whole: float(100 * part // whole) if whole else math.nan,
            lambda _, part, whole: float(100 * (part // whole)) if whole else math.nan,
        ),
        {"python": "Use /, not //.", "lua": "Use /, not //.", "ruby": "Use fdiv, or to_f first."},
        stage="accuracy-lies/metrics",
    ),
    Mistake(
        "divides-before-100",
        "SCORE-2",
        "A percentage is 100 * (a / b), which rounds twice.",
        "Multiply first: (100 * a) / b.",
        each(scores.percent, lambda _, part, whole: 100 * divide(part, whole)),
        stage="accuracy-lies/metrics",
    ),
    Mistake(
        "zero-for-nan",
        "NUM-3",
        "0 / 0 gives 0.",
        "Let it be NaN.",
        each(scores.percent, lambda plain, part, whole: plain(part, whole) if whole else 0.0),
        stage="accuracy-lies/metrics",
    ),
    Mistake(
        "memoriser-tolerance",
        "SCORE-4",
        "The memoriser matches ratios that are only nearly equal.",
        "Compare the reals exactly, with no tolerance and not by their text.",
        each(scores.seen_before, _nearly_seen),
        dict.fromkeys(("perl", "php"), "A number used as a key loses digits; key on its bytes."),
        stage="accuracy-lies/memoriser",
    ),
    Mistake(
        "memorises-every-row",
        "SCORE-4",
        "The memoriser remembers honest payments too.",
        "Remember only the ratios of the training frauds.",
        each(
            scores.memorise,
            lambda plain, rows, judged: plain(rows._replace(y=np.ones(rows.size)), judged),
        ),
        stage="accuracy-lies/memoriser",
    ),
    Mistake(
        "last-label-wins",
        "SCORE-4",
        "The memoriser keeps one label for each ratio, so a later honest payment hides a fraud.",
        "Remember the set of the training frauds' ratios, and nothing else.",
        each(scores.memorise, _last_label_wins),
        stage="accuracy-lies/memoriser",
    ),
    Mistake(
        "costs-swapped",
        "COST-1",
        "Each kind of mistake is priced at the other's cost.",
        "The cost is FN * missed_cost + FP * blocked_cost.",
        each(scores.cost, lambda plain, fp, fn, *costs: plain(fn, fp, *costs)),
        stage="accuracy-lies/cost",
    ),
    Mistake(
        "last-wins-tie",
        "COST-2",
        "The last of several cheapest wins.",
        "Replace the best so far only with a strictly lower cost: <, not <=.",
        each(scores.cheapest, lambda plain, costs: len(costs) - 1 - plain(costs[::-1])),
        stage="accuracy-lies/cost",
    ),
    Mistake(
        "tie-by-threshold",
        "COST-2",
        "Among the cheapest, the size of the threshold decides, and not its place in the list.",
        "Take the first of the cheapest, in the order given.",
        each(scores.cheapest_threshold, _among_the_cheapest(min), _among_the_cheapest(max)),
        stage="accuracy-lies/cost",
    ),
    Mistake(
        "point-at-first-of-a-tie",
        "MORE-6",
        "Where scores are tied, the point is made after the first of those rows.",
        "Count all the rows with that score, and only then make the point.",
        each(further.curves, _points_at_first_of_ties),
        stage="accuracy-lies/curves",
    ),
    Mistake(
        "short-form-f1",
        "MORE-5",
        "F1 is computed as 2 TP / (2 TP + FP + FN), which rounds otherwise and is 0 for no TP.",
        "Compute precision and recall, then ((2 * P) * R) / (P + R).",
        each(further.f1, lambda _, m: divide(2 * m.tp, 2 * m.tp + m.fp + m.fn)),
        stage="accuracy-lies/scores",
    ),
    Mistake(
        "pr-area-by-trapezoids",
        "MORE-7",
        "The PR area is a sum of trapezoids.",
        "Weigh each step in recall by the precision at its end.",
        each(further.pr_area, _trapezoids),
        stage="accuracy-lies/curves",
    ),
]
