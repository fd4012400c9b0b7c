"""Three fraud detectors, compared by scores, cost and capacity (spec/error-table.md)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from accuracy_lies import Confusion, accuracy, cost, percentage, precision, recall
from numerics import fixed


@dataclass(frozen=True)
class Parameters:
    detectors: Sequence[Confusion]
    miss_cost: int
    alarm_cost: int
    high_alarm_cost: int
    capacity: int


# region: parameters
LESSON = Parameters(
    detectors=(
        Confusion(tp=0, fp=0, fn=10, tn=990),
        Confusion(tp=8, fp=20, fn=2, tn=970),
        Confusion(tp=9, fp=16, fn=1, tn=974),
    ),
    miss_cost=100,
    alarm_cost=1,
    high_alarm_cost=50,
    capacity=26,
)
# endregion: parameters


class Totals(NamedTuple):
    frauds: int
    honest: int
    flags: int
    unflagged: int
    total: int


class Choice(NamedTuple):
    costs: list[int]
    feasible: list[bool]
    best: int | None  # the index of a detector, if any is feasible


def totals(m: Confusion) -> Totals:
    """Add up the rows and the columns of the matrix (TABLE-1)."""
    return Totals(
        frauds=m.tp + m.fn,
        honest=m.fp + m.tn,
        flags=m.tp + m.fp,
        unflagged=m.fn + m.tn,
        total=sum(m),
    )


def balanced(m: Confusion) -> float:
    """Return the mean of the two classes' recalls, as a percentage (TABLE-2)."""
    return (recall(m) + percentage(m.tn, totals(m).honest)) / 2


def recall_step(m: Confusion) -> float:
    """Return how far one more miss moves recall, or NaN with no frauds (TABLE-2)."""
    return percentage(1, totals(m).frauds)


# region: choose
def choose(
    detectors: Sequence[Confusion], miss_cost: int, alarm_cost: int, capacity: int
) -> Choice:
    """Choose the cheapest detector whose flags can all be reviewed (TABLE-3)."""
    costs = [cost(m.fn, m.fp, miss_cost, alarm_cost) for m in detectors]
    feasible = [totals(m).flags <= capacity for m in detectors]
    candidates = [i for i, fits in enumerate(feasible) if fits]
    # min() keeps the earliest of a tie.
    return Choice(costs, feasible, min(candidates, key=lambda i: costs[i], default=None))
    # endregion: choose


def name(index: int) -> str:
    return "baseline" if index == 0 else f"model {index}"


def matrix_lines(detectors: Sequence[Confusion]) -> list[str]:
    lines = []
    for i, m in enumerate(detectors):
        t = totals(m)
        lines += [
            f"{name(i)}, fraud: {m.tp} flagged, {m.fn} unflagged, {t.frauds} in all",
            f"{name(i)}, honest: {m.fp} flagged, {m.tn} unflagged, {t.honest} in all",
            f"{name(i)}, total: {t.flags} flagged, {t.unflagged} unflagged, {t.total} in all",
        ]
    return lines


def score_lines(detectors: Sequence[Confusion]) -> list[str]:
    lines = [
        f"{name(i)}: accuracy {fixed(accuracy(m), 1)}%, precision {fixed(precision(m), 1)}%, "
        f"recall {fixed(recall(m), 1)}%, balanced {fixed(balanced(m), 1)}%"
        for i, m in enumerate(detectors)
    ]
    return [*lines, f"one more miss moves recall by {fixed(recall_step(detectors[0]), 1)} points"]


def cost_lines(detectors: Sequence[Confusion], miss_cost: int, alarm_cost: int) -> list[str]:
    return [
        f"{name(i)}: {m.fn} × {miss_cost} + {m.fp} × {alarm_cost} = "
        f"{cost(m.fn, m.fp, miss_cost, alarm_cost)}"
        for i, m in enumerate(detectors)
    ]


def capacity_lines(p: Parameters) -> list[str]:
    choice = choose(p.detectors, p.miss_cost, p.alarm_cost, p.capacity)
    lines = []
    for i, m in enumerate(p.detectors):
        verdict = "feasible" if choice.feasible[i] else "infeasible"
        lines.append(f"{name(i)}: {totals(m).flags} flags, room for {p.capacity} → {verdict}")
    chosen = "none" if choice.best is None else name(choice.best)
    return [*lines, f"choice: {chosen}"]


def sections(p: Parameters) -> dict[str, list[str]]:
    """Work through the lesson, and return its four sections in order (TABLE-4)."""
    return {
        "matrices": matrix_lines(p.detectors),
        "scores": score_lines(p.detectors),
        "costs": [
            *cost_lines(p.detectors, p.miss_cost, p.alarm_cost),
            *cost_lines(p.detectors, p.miss_cost, p.high_alarm_cost),
        ],
        "capacity": capacity_lines(p),
    }


def main() -> None:
    for lines in sections(LESSON).values():
        print(*lines, sep="\n")
