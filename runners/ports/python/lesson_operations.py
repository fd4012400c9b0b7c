"""Adapters from requests to the lessons' functions. Every parameter comes from the request."""

from collections.abc import Sequence

import accuracy_lies as lesson
import error_table as table
import further_tasks as tasks
from accuracy_lies import Confusion, Model, Payment
from numerics import Generator
from protocol import Lines, Operation, Reply, Request


def read_rows(request: Request, x: str = "x", y: str = "y") -> list[Payment]:
    return [Payment(*row) for row in zip(request.reals(x), request.integers(y), strict=True)]


def read_model(request: Request) -> Model:
    return Model(request.real("w"), request.real("b"))


def read_matrix(request: Request) -> Confusion:
    return Confusion(*map(request.integer, Confusion._fields))


def read_sizes(request: Request) -> tuple[int, int, int]:
    return request.integer("seed"), request.integer("payments"), request.integer("train")


def read_costs(request: Request) -> tuple[int, int]:
    return request.integer("missed_cost"), request.integer("blocked_cost")


def train_on(rows: Sequence[Payment], request: Request) -> list[Model]:
    return lesson.train(rows, request.real("rate"), request.integer("epochs"))


def history_reply(history: Sequence[Model]) -> Reply:
    return {"w": [model.w for model in history], "b": [model.b for model in history]}


def answer_month(request: Request) -> Reply:
    generator = Generator(request.integer("seed"))
    month = lesson.make_month(generator, request.integer("payments"))
    return {
        "y": [row.y for row in month],
        "x": [row.x for row in month],
        "frauds": lesson.count_frauds(month),
        "state": generator.state,
    }


def answer_shuffle(request: Request) -> Reply:
    generator = Generator(request.integer("seed"))
    month = lesson.make_month(generator, request.integer("payments"))
    order = lesson.shuffled_order(generator, len(month))
    return {"order": order, "state": generator.state}


def answer_split(request: Request) -> Reply:
    training, test = lesson.split_month(*read_sizes(request))
    return {
        "train_x": [row.x for row in training],
        "train_y": [row.y for row in training],
        "test_x": [row.x for row in test],
        "test_y": [row.y for row in test],
        "train_size": len(training),
        "train_frauds": lesson.count_frauds(training),
        "test_size": len(test),
        "test_frauds": lesson.count_frauds(test),
    }


def answer_confusion(request: Request) -> Reply:
    return lesson.confusion(request.integers("y"), request.integers("blocked"))._asdict()


def answer_metrics(request: Request) -> Reply:
    m = read_matrix(request)
    return {
        "accuracy": lesson.accuracy(m),
        "precision": lesson.precision(m),
        "recall": lesson.recall(m),
    }


def answer_baseline(request: Request) -> Reply:
    payments, frauds = request.integer("payments"), request.integer("frauds")
    return {"accuracy": lesson.baseline_accuracy(payments, frauds)}


def answer_memorise(request: Request) -> Reply:
    return lesson.memorise(read_rows(request, "train_x", "train_y"), read_rows(request))._asdict()


def answer_probability(request: Request) -> Reply:
    w, b = read_model(request)
    return {"p": [lesson.probability(w, b, x) for x in request.reals("x")]}


def answer_train(request: Request) -> Reply:
    return history_reply(train_on(read_rows(request), request))


def answer_fit(request: Request) -> Reply:
    training, _ = lesson.split_month(*read_sizes(request))
    return history_reply(train_on(training, request))


def answer_sweep(request: Request) -> Reply:
    matrices = lesson.sweep(read_model(request), read_rows(request), request.reals("thresholds"))
    return {name: [m[i] for m in matrices] for i, name in enumerate(Confusion._fields)}


def answer_cost(request: Request) -> Reply:
    mistakes = zip(request.integers("fn"), request.integers("fp"), strict=True)
    costs = [lesson.cost(fn, fp, *read_costs(request)) for fn, fp in mistakes]
    return {"costs": costs, "cheapest": lesson.cheapest(request.reals("thresholds"), costs)}


def answer_accuracy_lies(request: Request) -> Reply:
    parameters = lesson.Parameters(
        seed=request.integer("seed"),
        payments=request.integer("payments"),
        train=request.integer("train"),
        rate=request.real("rate"),
        epochs=request.integer("epochs"),
        threshold=request.real("threshold"),
        thresholds=request.reals("thresholds"),
        missed_cost=request.integer("missed_cost"),
        blocked_cost=request.integer("blocked_cost"),
        exercise_cost=request.integer("exercise_cost"),
    )
    return {name: Lines(lines) for name, lines in lesson.sections(parameters).items()}


def answer_grid(request: Request) -> Reply:
    return {"thresholds": tasks.grid(request.integer("steps"), request.integer("divisor"))}


def answer_time_split(request: Request) -> Reply:
    training, test = tasks.time_split(*read_sizes(request))
    history = train_on(training, request)
    matrix = lesson.score(lesson.final_model(history), test, request.real("threshold"))
    return {
        "train_frauds": lesson.count_frauds(training),
        "test_frauds": lesson.count_frauds(test),
        **history_reply(history),
        **matrix._asdict(),
    }


def answer_stratified_split(request: Request) -> Reply:
    seed, payments, size = read_sizes(request)
    generator = Generator(seed)
    month = lesson.make_month(generator, payments)
    training, test = tasks.stratified_split(month, lesson.shuffled_order(generator, payments), size)
    return {
        "train_rows": training,
        "test_rows": test,
        "train_frauds": lesson.count_frauds(month[i] for i in training),
        "test_frauds": lesson.count_frauds(month[i] for i in test),
    }


def answer_validate(request: Request) -> Reply:
    result = tasks.validate(
        read_model(request),
        read_rows(request),
        request.integer("validation"),
        request.reals("thresholds"),
        *read_costs(request),
    )
    return {
        "costs": result.costs,
        "cheapest": result.threshold,
        **result.test_matrix._asdict(),
        "cost": result.test_cost,
    }


def answer_scores(request: Request) -> Reply:
    m = read_matrix(request)
    return {"f1": tasks.f1(m), "balanced": tasks.balanced_accuracy(m)}


def answer_curves(request: Request) -> Reply:
    points = tasks.curve(request.reals("scores"), request.integers("y"))
    pr_area, roc_area = tasks.areas(points)
    return {
        "thresholds": [point.threshold for point in points],
        "precision": [point.precision for point in points],
        "recall": [point.recall for point in points],
        "fpr": [point.fpr for point in points],
        "pr_area": pr_area,
        "roc_area": roc_area,
    }


def answer_cost_threshold(request: Request) -> Reply:
    return {"threshold": tasks.cost_threshold(*read_costs(request))}


def answer_detector(request: Request) -> Reply:
    m = read_matrix(request)
    return {
        **table.totals(m)._asdict(),
        **answer_metrics(request),
        "balanced": table.balanced(m),
        "step": table.recall_step(m),
    }


def answer_choose(request: Request) -> Reply:
    # The request has no TN, which plays no part in the choice (TABLE-3).
    counts = zip(*map(request.integers, ("tp", "fp", "fn")), strict=True)
    costs, feasible, best = table.choose(
        [Confusion(tp, fp, fn, tn=0) for tp, fp, fn in counts],
        request.integer("miss_cost"),
        request.integer("alarm_cost"),
        request.integer("capacity"),
    )
    return {"costs": costs, "feasible": feasible, "choice": -1 if best is None else best}


def answer_error_table(request: Request) -> Reply:
    counts = zip(*map(request.integers, Confusion._fields), strict=True)
    parameters = table.Parameters(
        detectors=[Confusion(*row) for row in counts],
        miss_cost=request.integer("miss_cost"),
        alarm_cost=request.integer("alarm_cost"),
        high_alarm_cost=request.integer("high_alarm_cost"),
        capacity=request.integer("capacity"),
    )
    return {name: Lines(lines) for name, lines in table.sections(parameters).items()}


OPERATIONS: dict[str, Operation] = {
    "month": answer_month,
    "shuffle": answer_shuffle,
    "split": answer_split,
    "confusion": answer_confusion,
    "metrics": answer_metrics,
    "baseline": answer_baseline,
    "memorise": answer_memorise,
    "probability": answer_probability,
    "train": answer_train,
    "fit": answer_fit,
    "sweep": answer_sweep,
    "cost": answer_cost,
    "accuracy-lies": answer_accuracy_lies,
    "grid": answer_grid,
    "time-split": answer_time_split,
    "stratified-split": answer_stratified_split,
    "validate": answer_validate,
    "scores": answer_scores,
    "curves": answer_curves,
    "cost-threshold": answer_cost_threshold,
    "detector": answer_detector,
    "choose": answer_choose,
    "error-table": answer_error_table,
}
