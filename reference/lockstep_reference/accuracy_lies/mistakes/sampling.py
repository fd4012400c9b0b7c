"""Mistakes in the month, the shuffle and the split."""

import math
from collections.abc import Sequence

import numpy as np

from lockstep.serve.written import Mistake, Variant, each
from lockstep_reference.accuracy_lies import data, further, model
from lockstep_reference.accuracy_lies.data import Split
from lockstep_reference.numerics.generator import Generator


def _always_draw_twice(plain: Variant, generator: Generator, fraud: bool, kind: float) -> object:
    ratio = plain(generator, fraud, kind)
    if fraud or kind < 0.03:
        generator.draw()
    return ratio


def _honest_draws_twice(plain: Variant, generator: Generator, fraud: bool, kind: float) -> object:
    ratio = plain(generator, fraud, kind)
    if not fraud and kind < 0.03:
        generator.draw()
    return ratio


def _work_out_both_branches(_: Variant, generator: Generator, fraud: bool, kind: float) -> float:
    if fraud:
        large, small = 3 + 9 * generator.draw(), 0.3 + generator.draw()
        return large if kind < 0.85 else small
    large, small = 2.5 + 3.5 * generator.draw(), (0.2 + generator.draw()) + generator.draw()
    return large if kind < 0.03 else small


def _kind_before_label(_: Variant, generator: Generator, payments: int) -> data.Rows:
    x, y = [], []
    for _payment in range(payments):
        kind, fraud = generator.draw(), generator.draw() < 0.01
        x.append(data.ratio(generator, fraud, kind))
        y.append(int(fraud))
    return data.rows(x, y)


def _shuffle_afresh(_: Variant, seed: int, payments: int) -> object:
    generator = Generator(seed)
    return data.make_month(Generator(seed), payments), data.shuffle(generator, payments), generator


def _swapped(size: int, pairs: Sequence[tuple[int, int]]) -> list[int]:
    order = list(range(size))
    for i, j in pairs:
        order[i], order[j] = order[j], order[i]
    return order


def _shuffle_upwards(start: int) -> Variant:
    return lambda _, g, n: _swapped(n, [(i, data.partner(g.draw(), i)) for i in range(start, n)])


def _shuffle_to_zero(plain: Variant, generator: Generator, size: int) -> object:
    order = plain(generator, size)
    if size:
        generator.draw()
    return order


def _cut(first_part: int, second_part: int) -> Variant:
    """A split whose two parts each end or begin this many places late."""

    def split(plain: Variant, seed: int, payments: int, train: int) -> Split:
        month, head, tail = plain(seed, payments, train)
        order = [*head, *tail]
        return Split(
            month, order[: max(train + first_part, 0)], order[max(train + second_part, 0) :]
        )

    return split


def _test_part_first(plain: Variant, seed: int, payments: int, train: int) -> Split:
    month, head, tail = plain(seed, payments, payments - train)
    return Split(month, tail, head)


def _inverse_order(plain: Variant, seed: int, payments: int, train: int) -> Split:
    month, head, tail = plain(seed, payments, train)
    inverse = np.argsort([*head, *tail]).tolist()
    return Split(month, inverse[:train], inverse[train:])


def _while_within_the_grid(_: Variant, steps: int, divisor: int) -> object:
    sums = np.full(steps, 1 / divisor).cumsum()
    return sums[sums <= steps / divisor]


MISTAKES = [
    Mistake(
        "draw-on-branch-not-taken",
        "DATA-2",
        "A draw is made for a branch that is not taken, which shifts every later draw.",
        "Draw inside the branch that uses the value.",
        each(data.ratio, _always_draw_twice, _honest_draws_twice, _work_out_both_branches),
        stage="accuracy-lies/month",
    ),
    Mistake(
        "draws-in-other-order",
        "DATA-1",
        "The draws for the label and the kind are made in the other order.",
        "Draw the label first, then the kind, each in a statement of its own.",
        each(data.make_month, _kind_before_label),
        dict.fromkeys(
            ("c", "cpp"),
            "Two calls in one expression run in no fixed order; draw in separate statements.",
        ),
        stage="accuracy-lies/month",
    ),
    Mistake(
        "fresh-generator-for-shuffle",
        "DATA-3",
        "The shuffle starts a fresh generator from the seed.",
        "Go on with the month's generator, and pass it by reference.",
        each(data.shuffled_month, _shuffle_afresh),
        stage="accuracy-lies/shuffle",
    ),
    Mistake(
        "forward-shuffle",
        "DATA-3",
        "The shuffle runs from the front to the back.",
        "Run i from n - 1 down to 1.",
        each(
            data.shuffle,
            _shuffle_upwards(1),
            _shuffle_upwards(0),
            lambda _, g, n: _swapped(
                n, [(i, i + math.floor(g.draw() * (n - i))) for i in range(n - 1)]
            ),
        ),
        stage="accuracy-lies/shuffle",
    ),
    Mistake(
        "shuffle-down-to-zero",
        "DATA-3",
        "The shuffle also draws for place 0.",
        "Stop after i = 1.",
        each(data.shuffle, _shuffle_to_zero),
        stage="accuracy-lies/shuffle",
    ),
    Mistake(
        "shuffle-excludes-own-place",
        "DATA-3",
        "The shuffle picks floor(u * i), so no place may keep its element.",
        "Pick floor(u * (i + 1)).",
        each(data.partner, lambda plain, u, i: plain(u, i - 1)),
        stage="accuracy-lies/shuffle",
    ),
    Mistake(
        "rounded-index",
        "DATA-3",
        "The shuffle rounds its index to the nearest integer.",
        "Take floor(u * (i + 1)).",
        each(
            data.partner,
            lambda _, u, i: math.floor(u * i + 0.5),
            lambda _, u, i: math.floor(u * (i + 1) + 0.5),
            lambda _, u, i: min(math.floor(u * (i + 1) + 0.5), i),
        ),
        stage="accuracy-lies/shuffle",
    ),
    Mistake(
        "split-off-by-one",
        "DATA-4",
        "The split is cut one row early or late.",
        "Places 0 to train - 1 train, and places from train on test.",
        each(
            data.split, _cut(1, 1), _cut(-1, -1), _cut(1, 0), _cut(-1, 0), _cut(0, 1), _cut(0, -1)
        ),
        stage="accuracy-lies/split",
    ),
    Mistake(
        "test-part-first",
        "DATA-4",
        "The test part is taken from the front of the order, and the training part from the back.",
        "Places 0 to train - 1 train, and places from train on test.",
        each(data.split, _test_part_first),
        stage="accuracy-lies/split",
    ),
    Mistake(
        "inverse-order",
        "DATA-4",
        "Payment i is put at place order[i], where place i should get payment order[i].",
        "Take month[order[i]] for each place i.",
        each(data.split, _inverse_order),
        stage="accuracy-lies/split",
    ),
    Mistake(
        "trains-on-all-rows",
        "MODEL-3",
        "The model trains on the test part too.",
        "Train on the training part alone.",
        each(
            model.fit,
            lambda _, s, *settings: model.train(s.month, *settings),
            lambda _, s, *settings: model.train(
                s.month.take([*s.train_rows, *s.test_rows]), *settings
            ),
        ),
        stage="accuracy-lies/fit",
    ),
    Mistake(
        "trains-unshuffled",
        "MODEL-3",
        "The model trains on rows in the month's order, not the shuffled one.",
        "Take the training rows in the order that the shuffle gave them.",
        each(
            model.fit,
            lambda _, s, *settings: model.train(s.month.take(sorted(s.train_rows)), *settings),
            lambda _, s, *settings: model.train(s.month.take(range(len(s.train_rows))), *settings),
        ),
        stage="accuracy-lies/fit",
    ),
    Mistake(
        "quota-rounded-down",
        "MORE-3",
        "The training part's share of frauds is rounded down.",
        "Round it to the nearest integer, with a half going up.",
        each(further.fraud_quota, lambda _, frauds, train, payments: frauds * train // payments),
        stage="accuracy-lies/stratified",
    ),
    Mistake(
        "quota-half-to-even",
        "MORE-3",
        "The training part's share of frauds is rounded with a half going to the even integer.",
        "Use the integer formula of MORE-3, in which a half goes up.",
        each(
            further.fraud_quota, lambda _, frauds, train, payments: round(frauds * train / payments)
        ),
        stage="accuracy-lies/stratified",
    ),
    Mistake(
        "quota-from-a-share",
        "MORE-3",
        "The quota is worked out in reals from a share, so an exact half can fall short.",
        "Use the integer formula of MORE-3.",
        each(
            further.fraud_quota,
            lambda _, frauds, train, payments: math.floor(frauds * (train / payments) + 0.5),
        ),
        stage="accuracy-lies/stratified",
    ),
    Mistake(
        "grid-by-steps",
        "MORE-1",
        "The thresholds are made by adding or multiplying a step, which rounds twice.",
        "Divide: k / divisor.",
        each(
            further.grid,
            lambda _, steps, divisor: np.full(steps, 1 / divisor).cumsum(),
            lambda _, steps, divisor: np.arange(1, steps + 1) * (1 / divisor),
            _while_within_the_grid,
        ),
        stage="accuracy-lies/grid",
    ),
]
