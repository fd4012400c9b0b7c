"""The further tasks of accuracy-lies, which print nothing (MORE-1 to MORE-8)."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from accuracy_lies import (
    Confusion,
    Model,
    Payment,
    cheapest,
    cost,
    count_frauds,
    make_month,
    score,
    sweep,
)
from numerics import Generator, divide


class Validation(NamedTuple):
    costs: list[int]  # of each threshold, on the validation part
    threshold: float
    test_matrix: Confusion
    test_cost: int


class Point(NamedTuple):
    threshold: float
    precision: float
    recall: float
    fpr: float


def grid(steps: int, divisor: int) -> list[float]:
    """Divide for each threshold, since repeated addition drifts (MORE-1)."""
    return [divide(k, divisor) for k in range(1, steps + 1)]


def time_split(seed: int, payments: int, size: int) -> tuple[list[Payment], list[Payment]]:
    """Train on the start of the month and test on its end (MORE-2)."""
    month = make_month(Generator(seed), payments)
    return month[:size], month[size:]


def stratified_split(
    month: Sequence[Payment], order: Iterable[int], size: int
) -> tuple[list[int], list[int]]:
    """Split the indexes so that both parts keep the month's share of frauds (MORE-3)."""
    frauds = (2 * count_frauds(month) * size + len(month)) // (2 * len(month))
    room = {1: frauds, 0: size - frauds}
    training, test = [], []
    for i in order:
        label = month[i].y
        if room[label] > 0:
            room[label] -= 1
            training.append(i)
        else:
            test.append(i)
    return training, test


def validate(
    model: Model,
    held_out: Sequence[Payment],
    size: int,
    thresholds: Sequence[float],
    missed_cost: int,
    blocked_cost: int,
) -> Validation:
    """Pick a threshold on the first `size` rows, and use the others only once (MORE-4)."""
    matrices = sweep(model, held_out[:size], thresholds)
    costs = [cost(m.fn, m.fp, missed_cost, blocked_cost) for m in matrices]
    threshold = cheapest(thresholds, costs)
    test = score(model, held_out[size:], threshold)
    return Validation(costs, threshold, test, cost(test.fn, test.fp, missed_cost, blocked_cost))


def f1(m: Confusion) -> float:
    """Return the harmonic mean of precision and recall, as a fraction (MORE-5)."""
    precision = divide(m.tp, m.tp + m.fp)
    recall = divide(m.tp, m.tp + m.fn)
    return divide((2 * precision) * recall, precision + recall)


def balanced_accuracy(m: Confusion) -> float:
    """Return the mean of the two classes' recalls, as a fraction (MORE-5)."""
    return (divide(m.tp, m.tp + m.fn) + divide(m.tn, m.tn + m.fp)) / 2


def curve(scores: Sequence[float], labels: Sequence[int]) -> list[Point]:
    """Lower the threshold through each distinct score; tied rows move together (MORE-6)."""
    frauds = sum(labels)
    honest = len(labels) - frauds
    ranked = sorted(zip(scores, labels, strict=True), reverse=True)
    points = []
    tp = fp = 0
    for threshold, tied in groupby(ranked, key=itemgetter(0)):
        for _, label in tied:
            tp += label
            fp += 1 - label
        points.append(Point(threshold, divide(tp, tp + fp), divide(tp, frauds), divide(fp, honest)))
    return points


def areas(points: Iterable[Point]) -> tuple[float, float]:
    """Return the PR area, by steps, and the ROC area, by trapezoids (MORE-7)."""
    pr_area = roc_area = 0.0
    last_recall = last_fpr = 0.0
    for _, precision, recall, fpr in points:
        pr_area += (recall - last_recall) * precision
        roc_area += ((fpr - last_fpr) * (recall + last_recall)) / 2
        last_recall, last_fpr = recall, fpr
    return pr_area, roc_area


def cost_threshold(missed_cost: int, blocked_cost: int) -> float:
    """Return the probability at which blocking and allowing cost the same (MORE-8)."""
    return divide(blocked_cost, blocked_cost + missed_cost)
