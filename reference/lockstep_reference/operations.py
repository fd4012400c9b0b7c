"""The protocol's operations: each takes a request's inputs and returns its outputs."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from lockstep_reference import accuracy_lies as lesson
from lockstep_reference import data, further, model, numerics
from lockstep_reference import error_table as table
from lockstep_reference import scores as scoring
from lockstep_reference.model import Model
from lockstep_reference.numerics import Generator
from lockstep_reference.scores import Matrix

Answer = Mapping[str, object]
OPERATIONS: list[Callable[..., Answer]] = []


def operation(function: Callable[..., Answer]) -> Callable[..., Answer]:
    OPERATIONS.append(function)
    return function


def _columns(names: Sequence[str], records: Sequence[Sequence[object]]) -> Answer:
    return {name: [record[i] for record in records] for i, name in enumerate(names)}


def _require_counts(*numbers: int) -> None:
    if not all(0 <= number < 2**31 for number in numbers):
        raise ValueError("counts and costs must be from 0 to 2^31 - 1")


def _frauds(parts: data.Split) -> Answer:
    return {"train_frauds": parts.training.frauds, "test_frauds": parts.test.frauds}


@operation
def draws(seed: int, count: int) -> Answer:
    generator = Generator(seed)
    return _columns(
        ("draws", "states"), [(generator.draw(), generator.state) for _ in range(count)]
    )


@operation
def exp(x: list[float]) -> Answer:
    return {"y": numerics.exp(np.array(x))}


@operation
def fixed(x: list[float], digits: int) -> Answer:
    return {"text": [numerics.fixed(value, digits) for value in x]}


@operation
def month(seed: int, payments: int) -> Answer:
    generator = Generator(seed)
    made = data.make_month(generator, payments)
    return {"y": made.y.astype(int), "x": made.x, "frauds": made.frauds, "state": generator.state}


@operation
def shuffle(seed: int, payments: int) -> Answer:
    _, order, generator = data.shuffled_month(seed, payments)
    return {"order": order, "state": generator.state}


@operation
def split(seed: int, payments: int, train: int) -> Answer:
    parts = data.split(seed, payments, train)
    answer = dict(_frauds(parts))
    for name, part in (("train", parts.training), ("test", parts.test)):
        answer |= {f"{name}_x": part.x, f"{name}_y": part.y.astype(int), f"{name}_size": part.size}
    return answer


@operation
def confusion(y: list[int], blocked: list[int]) -> Answer:
    return scoring.confusion(np.array(y, dtype=float), np.array(blocked, dtype=bool))._asdict()


@operation
def metrics(tp: int, fp: int, fn: int, tn: int) -> Answer:
    matrix = Matrix(tp, fp, fn, tn)
    return {"accuracy": matrix.accuracy, "precision": matrix.precision, "recall": matrix.recall}


@operation
def baseline(payments: int, frauds: int) -> Answer:
    return {"accuracy": scoring.baseline_accuracy(payments, frauds)}


@operation
def memorise(train_x: list[float], train_y: list[int], x: list[float], y: list[int]) -> Answer:
    return scoring.memorise(data.rows(train_x, train_y), data.rows(x, y))._asdict()


@operation
def probability(w: float, b: float, x: list[float]) -> Answer:
    return {"p": model.probability(Model(w, b), np.array(x))}


@operation
def train(x: list[float], y: list[int], rate: float, epochs: int) -> Answer:
    return _columns(Model._fields, model.train(data.rows(x, y), rate, epochs))


@operation
def fit(seed: int, payments: int, train: int, rate: float, epochs: int) -> Answer:
    return _columns(Model._fields, model.fit(data.split(seed, payments, train), rate, epochs))


@operation
def sweep(w: float, b: float, x: list[float], y: list[int], thresholds: list[float]) -> Answer:
    return _columns(Matrix._fields, model.sweep(Model(w, b), data.rows(x, y), thresholds))


@operation
def cost(
    thresholds: list[float], fp: list[int], fn: list[int], missed_cost: int, blocked_cost: int
) -> Answer:
    costs = [scoring.cost(*wrong, missed_cost, blocked_cost) for wrong in zip(fp, fn, strict=True)]
    return {"costs": costs, "cheapest": thresholds[scoring.cheapest(costs)]}


@operation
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
    _require_counts(missed_cost, blocked_cost, exercise_cost)
    if not thresholds:
        raise ValueError("there must be at least one threshold")
    parts = data.split(seed, payments, train)
    trained = model.final(model.fit(parts, rate, epochs))
    costs = missed_cost, blocked_cost, exercise_cost
    return lesson.sections(parts, trained, threshold, thresholds, *costs)


@operation
def grid(steps: int, divisor: int) -> Answer:
    return {"thresholds": further.grid(steps, divisor)}


@operation
def time_split(
    seed: int, payments: int, train: int, rate: float, epochs: int, threshold: float
) -> Answer:
    parts = further.split_by_time(seed, payments, train)
    history = model.fit(parts, rate, epochs)
    (matrix,) = model.sweep(model.final(history), parts.test, [threshold])
    return {**_frauds(parts), **_columns(Model._fields, history), **matrix._asdict()}


@operation
def stratified_split(seed: int, payments: int, train: int) -> Answer:
    parts = further.stratified_split(seed, payments, train)
    return {"train_rows": parts.train_rows, "test_rows": parts.test_rows, **_frauds(parts)}


@operation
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
    swept = model.sweep(Model(w, b), data.rows(x[:validation], y[:validation]), thresholds)
    costs = [scoring.cost(m.fp, m.fn, missed_cost, blocked_cost) for m in swept]
    cheapest = thresholds[scoring.cheapest(costs)]
    (test,) = model.sweep(Model(w, b), data.rows(x[validation:], y[validation:]), [cheapest])
    test_cost = scoring.cost(test.fp, test.fn, missed_cost, blocked_cost)
    return {"costs": costs, "cheapest": cheapest, **test._asdict(), "cost": test_cost}


@operation
def scores(tp: int, fp: int, fn: int, tn: int) -> Answer:
    matrix = Matrix(tp, fp, fn, tn)
    return {"f1": further.f1(matrix), "balanced": further.balanced_accuracy(matrix)}


@operation
def curves(scores: list[float], y: list[int]) -> Answer:
    return further.curves(data.rows(scores, y))._asdict()


@operation
def cost_threshold(missed_cost: int, blocked_cost: int) -> Answer:
    return {"threshold": further.cost_threshold(missed_cost, blocked_cost)}


@operation
def detector(tp: int, fp: int, fn: int, tn: int) -> Answer:
    return table.describe(Matrix(tp, fp, fn, tn))._asdict()


@operation
def choose(
    tp: list[int], fp: list[int], fn: list[int], miss_cost: int, alarm_cost: int, capacity: int
) -> Answer:
    matrices = [Matrix(*counts, 0) for counts in zip(tp, fp, fn, strict=True)]
    return table.choose(matrices, miss_cost, alarm_cost, capacity)._asdict()


@operation
def error_table(
    tp: list[int],
    fp: list[int],
    fn: list[int],
    tn: list[int],
    miss_cost: int,
    alarm_cost: int,
    high_alarm_cost: int,
    capacity: int,
) -> Answer:
    _require_counts(*tp, *fp, *fn, *tn, miss_cost, alarm_cost, high_alarm_cost, capacity)
    if not 0 < len(tp) == len(fp) == len(fn) == len(tn):
        raise ValueError("tp, fp, fn and tn must each hold one count for every detector")
    matrices = [Matrix(*counts) for counts in zip(tp, fp, fn, tn, strict=True)]
    return table.sections(matrices, miss_cost, alarm_cost, high_alarm_cost, capacity)
