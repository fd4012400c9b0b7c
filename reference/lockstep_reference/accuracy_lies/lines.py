"""The printed lines of `accuracy-lies`: LINES-1."""

from collections.abc import Iterator, Sequence

import numpy as np

from lockstep_reference.accuracy_lies import data, model, scores
from lockstep_reference.accuracy_lies.scores import Matrix
from lockstep_reference.numerics.decimals import fixed

QUIZ_LABELS = np.array([1, 0, 0, 1, 0, 0, 0, 1, 0, 0], dtype=np.float64)
QUIZ_BLOCKED = np.array([1, 1, 0, 0, 0, 1, 0, 1, 0, 0], dtype=np.bool_)


def sections(
    split: data.Split,
    trained: model.Model,
    threshold: float,
    thresholds: Sequence[float],
    missed_cost: int,
    blocked_cost: int,
    exercise_cost: int,
) -> dict[str, list[str]]:
    """LINES-1."""
    (chosen,) = model.sweep(trained, split.test, [threshold])
    matrices = model.sweep(trained, split.test, thresholds)
    swept = list(zip(thresholds, matrices, strict=True))
    return {
        "baseline": list(_baseline(split.month)),
        "split": list(_split(split.training, split.test)),
        "model": list(_model(trained, chosen)),
        "quiz": [_precision_and_recall(scores.confusion(QUIZ_LABELS, QUIZ_BLOCKED))],
        "sweep": [
            f"threshold {_two(t)}: TP {m.tp}, FP {m.fp}, FN {m.fn} → {_precision_and_recall(m)}"
            for t, m in swept
        ],
        "cost": list(_costs(swept, missed_cost, blocked_cost)),
        "exercise": list(_costs(swept, missed_cost, exercise_cost)),
    }


def _two(x: float) -> str:
    return fixed(x, 2)


def _precision_and_recall(matrix: Matrix) -> str:
    return f"precision {_two(matrix.precision)}%, recall {_two(matrix.recall)}%"


def _baseline(month: data.Rows) -> Iterator[str]:
    """LINES-1."""
    accuracy = scores.baseline_accuracy(month.size, month.frauds)
    yield f"payments: {month.size}, frauds: {month.frauds}"
    yield f"“always normal”: accuracy {_two(accuracy)}%, frauds caught: 0 of {month.frauds}"


def _split(training: data.Rows, test: data.Rows) -> Iterator[str]:
    """LINES-1."""
    parts = {"training": training, "test": test}
    for name, part in parts.items():
        yield f"{name}: {part.size} payments, {part.frauds} frauds"
    for name, part in parts.items():
        matrix = scores.memorise(training, part)
        yield (
            f"memorising on the {name} set: accuracy {_two(matrix.accuracy)}%, "
            f"caught {matrix.tp} of {part.frauds}"
        )


def _model(trained: model.Model, matrix: Matrix) -> Iterator[str]:
    """LINES-1."""
    yield f"w = {fixed(trained.w, 4)}, b = {fixed(trained.b, 4)}"
    yield f"frauds blocked (TP): {matrix.tp}"
    yield f"honest blocked (FP): {matrix.fp}"
    yield f"frauds missed (FN): {matrix.fn}"
    yield f"honest allowed (TN): {matrix.tn}"
    yield f"accuracy {_two(matrix.accuracy)}%, {_precision_and_recall(matrix)}"


def _costs(swept: Sequence[tuple[float, Matrix]], missed: int, blocked: int) -> Iterator[str]:
    """LINES-1."""
    costs = [scores.cost(m.fp, m.fn, missed, blocked) for _, m in swept]
    for (t, m), cost in zip(swept, costs, strict=True):
        yield f"threshold {_two(t)}: {m.fn} × €{missed} + {m.fp} × €{blocked} = €{cost}"
    cheapest = scores.cheapest_threshold([t for t, _ in swept], costs)
    yield f"cheapest threshold: {_two(cheapest)}"
