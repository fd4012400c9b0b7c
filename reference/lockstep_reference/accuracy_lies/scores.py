"""Confusion matrices, percentages and costs: SCORE-1 to SCORE-4, COST-1 and COST-2."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lockstep_reference.accuracy_lies.data import Rows
from lockstep_reference.numerics.arithmetic import Reals, divide


class Matrix(NamedTuple):
    tp: int
    fp: int
    fn: int
    tn: int

    @property
    def accuracy(self) -> float:
        """SCORE-2."""
        return percent(self.tp + self.tn, self.tp + self.fp + self.fn + self.tn)

    @property
    def precision(self) -> float:
        """SCORE-2."""
        return percent(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> float:
        """SCORE-2."""
        return percent(self.tp, self.tp + self.fn)


def percent(part: int, whole: int) -> float:
    """SCORE-2."""
    return divide(100 * part, whole)


def baseline_accuracy(payments: int, frauds: int) -> float:
    """SCORE-3."""
    return percent(payments - frauds, payments)


def confusion(y: Reals, blocked: NDArray[np.bool_]) -> Matrix:
    """SCORE-1."""
    tp = fp = fn = tn = 0
    for label, is_blocked in zip(y.tolist(), blocked.tolist(), strict=True):
        if is_blocked and label == 1:
            tp += 1
        elif is_blocked:
            fp += 1
        elif label == 1:
            fn += 1
        else:
            tn += 1
    return Matrix(tp, fp, fn, tn)


def memorise(training: Rows, judged: Rows) -> Matrix:
    """SCORE-4."""
    remembered = training.x[training.y == 1]
    return confusion(judged.y, seen_before(judged.x, remembered))


def seen_before(x: Reals, remembered: Reals) -> NDArray[np.bool_]:
    """SCORE-4."""
    return np.isin(x, remembered)


def blocks(p: Reals, threshold: float) -> NDArray[np.bool_]:
    """MODEL-4."""
    return p >= threshold


def cost(fp: int, fn: int, missed_cost: int, blocked_cost: int) -> int:
    """COST-1."""
    return fn * missed_cost + fp * blocked_cost


def cheapest_threshold(thresholds: Sequence[float], costs: Sequence[int]) -> float:
    """COST-2."""
    return thresholds[cheapest(costs)]


def cheapest(costs: Sequence[int]) -> int:
    """COST-2: the index of the first lowest cost."""
    best, lowest = 0, costs[0]
    for i in range(1, len(costs)):
        if costs[i] < lowest:
            best, lowest = i, costs[i]
    return best
