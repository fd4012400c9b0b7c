"""Why accuracy is the wrong score for a fraud model (spec/accuracy-lies.md)."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from numerics import Generator, divide, exp, fixed


@dataclass(frozen=True)
class Parameters:
    seed: int
    payments: int
    train: int
    rate: float
    epochs: int
    threshold: float
    thresholds: Sequence[float]
    missed_cost: int
    blocked_cost: int
    exercise_cost: int


# region: parameters
LESSON = Parameters(
    seed=319,
    payments=4000,
    train=2800,
    rate=1.0,
    epochs=1000,
    threshold=0.5,
    thresholds=(0.5, 0.3, 0.1, 0.02),
    missed_cost=250,
    blocked_cost=10,
    exercise_cost=60,
)
# endregion: parameters

QUIZ_LABELS = (1, 0, 0, 1, 0, 0, 0, 1, 0, 0)
QUIZ_BLOCKS = (1, 1, 0, 0, 0, 1, 0, 1, 0, 0)


class Payment(NamedTuple):
    x: float  # the ratio
    y: int  # 1 for a fraud, 0 for an honest payment


class Confusion(NamedTuple):
    tp: int  # frauds blocked
    fp: int  # honest payments blocked
    fn: int  # frauds allowed
    tn: int  # honest payments allowed


class Model(NamedTuple):
    w: float
    b: float


UNTRAINED = Model(0.0, 0.0)


# region: month
def make_month(generator: Generator, payments: int) -> list[Payment]:
    """Make a month in which about one payment in a hundred is a fraud (DATA-1, DATA-2)."""
    draw = generator.draw
    month = []
    for _ in range(payments):
        fraud = draw() < 0.01
        kind = draw()
        if fraud:
            ratio = 3 + 9 * draw() if kind < 0.85 else 0.3 + draw()
        else:
            ratio = 2.5 + 3.5 * draw() if kind < 0.03 else (0.2 + draw()) + draw()
        month.append(Payment(ratio, int(fraud)))
    return month
    # endregion: month


def shuffled_order(generator: Generator, n: int) -> list[int]:
    """Shuffle the indexes below n, from the back (DATA-3)."""
    order = list(range(n))
    for i in range(n - 1, 0, -1):
        j = math.floor(generator.draw() * (i + 1))
        order[i], order[j] = order[j], order[i]
    return order


def split_month(seed: int, payments: int, size: int) -> tuple[list[Payment], list[Payment]]:
    """Make and shuffle a month; return `size` payments to train on, and the rest (DATA-4)."""
    generator = Generator(seed)
    month = make_month(generator, payments)
    shuffled = [month[i] for i in shuffled_order(generator, payments)]
    return shuffled[:size], shuffled[size:]


def count_frauds(rows: Iterable[Payment]) -> int:
    return sum(row.y for row in rows)


def confusion(labels: Iterable[int], blocked: Iterable[int]) -> Confusion:
    """Count each pairing of the truth and the decision (SCORE-1)."""
    pairs = Counter(zip(labels, blocked, strict=True))
    return Confusion(tp=pairs[1, 1], fp=pairs[0, 1], fn=pairs[1, 0], tn=pairs[0, 0])


# region: metrics
def percentage(part: int, whole: int) -> float:
    """Multiply before dividing, since the other order rounds differently (SCORE-2)."""
    return divide(100 * part, whole)


def accuracy(m: Confusion) -> float:
    """Of all the payments, how many were judged rightly?"""
    return percentage(m.tp + m.tn, m.tp + m.fp + m.fn + m.tn)


def precision(m: Confusion) -> float:
    """Of the blocked payments, how many were frauds?"""
    return percentage(m.tp, m.tp + m.fp)


def recall(m: Confusion) -> float:
    """Of the frauds, how many were blocked?"""
    return percentage(m.tp, m.tp + m.fn)
    # endregion: metrics


def baseline_accuracy(payments: int, frauds: int) -> float:
    """Score the model that blocks nothing (SCORE-3)."""
    return percentage(payments - frauds, payments)


def memorise(training: Sequence[Payment], rows: Sequence[Payment]) -> Confusion:
    """Score the model that blocks only the ratios it has seen in a fraud (SCORE-4)."""
    seen = {x for x, y in training if y == 1}
    return confusion((row.y for row in rows), (row.x in seen for row in rows))


def probability(w: float, b: float, x: float) -> float:
    """Return the probability that a payment with the ratio x is a fraud (MODEL-1)."""
    return 1.0 / (1.0 + exp(-(w * x + b)))


# region: train
def train(rows: Sequence[Payment], rate: float, epochs: int) -> list[Model]:
    """Descend the gradient, and return the model after each epoch (MODEL-2)."""
    w, b = UNTRAINED
    history = []
    for _ in range(epochs):
        # NUM-2: add in a loop, because sum() compensates for rounding from Python 3.12 on.
        gw = gb = 0.0
        for x, y in rows:
            error = probability(w, b, x) - y
            gw += error * x
            gb += error
        w -= (rate * gw) / len(rows)
        b -= (rate * gb) / len(rows)
        history.append(Model(w, b))
    return history
    # endregion: train


def final_model(history: Sequence[Model]) -> Model:
    return history[-1] if history else UNTRAINED


def score(model: Model, rows: Sequence[Payment], threshold: float) -> Confusion:
    """Block each payment whose probability is at or above the threshold (MODEL-4)."""
    blocked = (probability(model.w, model.b, row.x) >= threshold for row in rows)
    return confusion((row.y for row in rows), blocked)


def sweep(model: Model, rows: Sequence[Payment], thresholds: Sequence[float]) -> list[Confusion]:
    return [score(model, rows, threshold) for threshold in thresholds]


def cost(fn: int, fp: int, missed_cost: int, blocked_cost: int) -> int:
    """Put a price on each mistake (COST-1)."""
    return fn * missed_cost + fp * blocked_cost


def cheapest(thresholds: Sequence[float], costs: Sequence[int]) -> float:
    """Pick the cheapest threshold; index() finds the earliest of a tie (COST-2)."""
    return thresholds[costs.index(min(costs))]


def baseline_lines(payments: int, frauds: int) -> list[str]:
    percent = fixed(baseline_accuracy(payments, frauds), 2)
    return [
        f"payments: {payments}, frauds: {frauds}",
        f"“always normal”: accuracy {percent}%, frauds caught: 0 of {frauds}",
    ]


def split_lines(training: Sequence[Payment], test: Sequence[Payment]) -> list[str]:
    sizes, scores = [], []
    for name, rows in (("training", training), ("test", test)):
        frauds = count_frauds(rows)
        m = memorise(training, rows)
        sizes.append(f"{name}: {len(rows)} payments, {frauds} frauds")
        scores.append(
            f"memorising on the {name} set: accuracy {fixed(accuracy(m), 2)}%, "
            f"caught {m.tp} of {frauds}"
        )
    return sizes + scores


def precision_and_recall(m: Confusion) -> str:
    return f"precision {fixed(precision(m), 2)}%, recall {fixed(recall(m), 2)}%"


def model_lines(model: Model, m: Confusion) -> list[str]:
    return [
        f"w = {fixed(model.w, 4)}, b = {fixed(model.b, 4)}",
        f"frauds blocked (TP): {m.tp}",
        f"honest blocked (FP): {m.fp}",
        f"frauds missed (FN): {m.fn}",
        f"honest allowed (TN): {m.tn}",
        f"accuracy {fixed(accuracy(m), 2)}%, {precision_and_recall(m)}",
    ]


def sweep_lines(thresholds: Sequence[float], matrices: Sequence[Confusion]) -> list[str]:
    return [
        f"threshold {fixed(t, 2)}: TP {m.tp}, FP {m.fp}, FN {m.fn} → {precision_and_recall(m)}"
        for t, m in zip(thresholds, matrices, strict=True)
    ]


def cost_lines(
    thresholds: Sequence[float], matrices: Sequence[Confusion], missed_cost: int, blocked_cost: int
) -> list[str]:
    costs = [cost(m.fn, m.fp, missed_cost, blocked_cost) for m in matrices]
    lines = [
        f"threshold {fixed(t, 2)}: {m.fn} × €{missed_cost} + {m.fp} × €{blocked_cost} = €{total}"
        for t, m, total in zip(thresholds, matrices, costs, strict=True)
    ]
    return [*lines, f"cheapest threshold: {fixed(cheapest(thresholds, costs), 2)}"]


def sections(p: Parameters) -> dict[str, list[str]]:
    """Work through the lesson, and return its seven sections in order (LINES-1)."""
    training, test = split_month(p.seed, p.payments, p.train)
    model = final_model(train(training, p.rate, p.epochs))
    matrices = sweep(model, test, p.thresholds)
    return {
        "baseline": baseline_lines(p.payments, count_frauds(training + test)),
        "split": split_lines(training, test),
        "model": model_lines(model, score(model, test, p.threshold)),
        "quiz": [precision_and_recall(confusion(QUIZ_LABELS, QUIZ_BLOCKS))],
        "sweep": sweep_lines(p.thresholds, matrices),
        "cost": cost_lines(p.thresholds, matrices, p.missed_cost, p.blocked_cost),
        "exercise": cost_lines(p.thresholds, matrices, p.missed_cost, p.exercise_cost),
    }


def main() -> None:
    for lines in sections(LESSON).values():
        print(*lines, sep="\n")
