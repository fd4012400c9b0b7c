"""The operations of `accuracy-lies`: each takes a request's inputs and returns its outputs."""

import numpy as np

from lockstep.serve import Function
from lockstep_reference.accuracy_lies import data, further, lines, model
from lockstep_reference.accuracy_lies import scores as scoring
from lockstep_reference.accuracy_lies.model import Model
from lockstep_reference.accuracy_lies.scores import Matrix
from lockstep_reference.answers import Answer, columns, require_counts
from lockstep_reference.numerics.generator import Generator


def _frauds(parts: data.Split) -> Answer:
    return {"train_frauds": parts.training.frauds, "test_frauds": parts.test.frauds}


def month(seed: int, payments: int) -> Answer:
    generator = Generator(seed)
    made = data.make_month(generator, payments)
    return {"y": made.y.astype(int), "x": made.x, "frauds": made.frauds, "state": generator.state}


def shuffle(seed: int, payments: int) -> Answer:
    _, order, generator = data.shuffled_month(seed, payments)
    return {"order": order, "state": generator.state}


def split(seed: int, payments: int, train: int) -> Answer:
    parts = data.split(seed, payments, train)
    answer = dict(_frauds(parts))
    for name, part in (("train", parts.training), ("test", parts.test)):
        answer |= {f"{name}_x": part.x, f"{name}_y": part.y.astype(int), f"{name}_size": part.size}
    return answer


def confusion(y: list[int], blocked: list[int]) -> Answer:
    return scoring.confusion(np.array(y, dtype=float), np.array(blocked, dtype=bool))._asdict()


def metrics(tp: int, fp: int, fn: int, tn: int) -> Answer:
    matrix = Matrix(tp, fp, fn, tn)
    return {"accuracy": matrix.accuracy, "precision": matrix.precision, "recall": matrix.recall}


def baseline(payments: int, frauds: int) -> Answer:
    return {"accuracy": scoring.baseline_accuracy(payments, frauds)}


def memorise(train_x: list[float], train_y: list[int], x: list[float], y: list[int]) -> Answer:
    return scoring.memorise(data.rows(train_x, train_y), data.rows(x, y))._asdict()


def probability(w: float, b: float, x: list[float]) -> Answer:
    return {"p": model.probability(Model(w, b), np.array(x))}


def train(x: list[float], y: list[int], rate: float, epochs: int) -> Answer:
    return columns(Model._fields, model.train(data.rows(x, y), rate, epochs))


def fit(seed: int, payments: int, train: int, rate: float, epochs: int) -> Answer:
    return columns(Model._fields, model.fit(data.split(seed, payments, train), rate, epochs))


def sweep(w: float, b: float, x: list[float], y: list[int], thresholds: list[float]) -> Answer:
    return columns(Matrix._fields, model.sweep(Model(w, b), data.rows(x, y), thresholds))


def cost(
    thresholds: list[float], fp: list[int], fn: list[int], missed_cost: int, blocked_cost: int
) -> Answer:
    costs = [scoring.cost(*wrong, missed_cost, blocked_cost) for wrong in zip(fp, fn, strict=True)]
    return {"costs": costs, "cheapest": scoring.cheapest_threshold(thresholds, costs)}


def accuracy_lies(
    seed: int,
    payments: int,
    train: int,
    rate: float,
    epochs: int,
    threshold: float,
    thresholds: list[float],
    missed_cost: int,
    blocked_cost: int,
    exercise_cost: int,
) -> Answer:
    require_counts(missed_cost, blocked_cost, exercise_cost)
    if not thresholds:
        raise ValueError("there must be at least one threshold")
    parts = data.split(seed, payments, train)
    trained = model.final(model.fit(parts, rate, epochs))
    costs = missed_cost, blocked_cost, exercise_cost
    return lines.sections(parts, trained, threshold, thresholds, *costs)


def grid(steps: int, divisor: int) -> Answer:
    return {"thresholds": further.grid(steps, divisor)}


def time_split(
    seed: int, payments: int, train: int, rate: float, epochs: int, threshold: float
) -> Answer:
    """MORE-2."""
    parts = further.split_by_time(seed, payments, train)
    history = model.fit(parts, rate, epochs)
    (matrix,) = model.sweep(model.final(history), parts.test, [threshold])
    return {**_frauds(parts), **columns(Model._fields, history), **matrix._asdict()}


def stratified_split(seed: int, payments: int, train: int) -> Answer:
    parts = further.stratified_split(seed, payments, train)
    return {"train_rows": parts.train_rows, "test_rows": parts.test_rows, **_frauds(parts)}


def validate(
    w: float,
    b: float,
    x: list[float],
    y: list[int],
    validation: int,
    thresholds: list[float],
    missed_cost: int,
    blocked_cost: int,
) -> Answer:
    """MORE-4."""
    swept = model.sweep(Model(w, b), data.rows(x[:validation], y[:validation]), thresholds)
    costs = [scoring.cost(m.fp, m.fn, missed_cost, blocked_cost) for m in swept]
    cheapest = scoring.cheapest_threshold(thresholds, costs)
    (test,) = model.sweep(Model(w, b), data.rows(x[validation:], y[validation:]), [cheapest])
    test_cost = scoring.cost(test.fp, test.fn, missed_cost, blocked_cost)
    return {"costs": costs, "cheapest": cheapest, **test._asdict(), "cost": test_cost}


def scores(tp: int, fp: int, fn: int, tn: int) -> Answer:
    matrix = Matrix(tp, fp, fn, tn)
    return {"f1": further.f1(matrix), "balanced": further.balanced_accuracy(matrix)}


def curves(scores: list[float], y: list[int]) -> Answer:
    return further.curves(data.rows(scores, y))._asdict()


def cost_threshold(missed_cost: int, blocked_cost: int) -> Answer:
    return {"threshold": further.cost_threshold(missed_cost, blocked_cost)}


OPERATIONS: list[Function] = [
    month,
    shuffle,
    split,
    confusion,
    metrics,
    baseline,
    memorise,
    probability,
    train,
    fit,
    sweep,
    cost,
    accuracy_lies,
    grid,
    time_split,
    stratified_split,
    validate,
    scores,
    curves,
    cost_threshold,
]
