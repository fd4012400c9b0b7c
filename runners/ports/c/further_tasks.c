#include "further_tasks.h"

#include <stdlib.h>

// Without the cast, C would divide the integers, and 0 / 0 would be undefined (NUM-1, NUM-3).
static double fraction(int part, int whole) {
    return (double)part / whole;
}

// MORE-1. Adding 0.02 again and again would drift.
Reals threshold_grid(int steps, int divisor) {
    Reals grid = new_reals(steps);
    for (int i = 0; i < steps; i++) {
        grid.at[i] = fraction(i + 1, divisor);
    }
    return grid;
}

// MORE-2
Split time_split(uint32_t seed, int payments, int train_size) {
    Generator generator = {seed};
    return split_at(make_month(&generator, payments), train_size);
}

// MORE-3
SplitIndexes stratified_split(Rows month, Ints order, int train_size) {
    int quota = (int)((2LL * count_frauds(month) * train_size + month.size) / (2LL * month.size));
    int room[] = {train_size - quota, quota}; // indexed by label
    SplitIndexes split = {new_ints(train_size), new_ints(month.size - train_size)};
    int trained = 0, tested = 0;
    for (int i = 0; i < order.size; i++) {
        int row = order.at[i];
        if (room[month.y[row]] > 0) {
            room[month.y[row]]--;
            split.train.at[trained++] = row;
        } else {
            split.test.at[tested++] = row;
        }
    }
    return split;
}

// MORE-4: pick on the validation part, then look at the test part once.
Validation validate(Model model, Rows held_out, int validation_size, Reals thresholds,
                    Prices prices) {
    Split parts = split_at(held_out, validation_size);
    Rows validation = parts.train;
    Ints costs = costs_of(thresholds.size, sweep(model, validation, thresholds), prices);
    double cheapest = cheapest_threshold(thresholds, costs);
    Confusion test = score(model, parts.test, cheapest);
    return (Validation){costs, cheapest, test, cost(test, prices)};
}

// MORE-5
double f1_score(Confusion c) {
    double precision = fraction(c.tp, c.tp + c.fp);
    double recall = fraction(c.tp, c.tp + c.fn);
    return ((2 * precision) * recall) / (precision + recall);
}

double balanced_accuracy(Confusion c) {
    return (fraction(c.tp, c.tp + c.fn) + fraction(c.tn, c.tn + c.fp)) / 2;
}

typedef struct {
    double score;
    int fraud;
} Ranked;

static int by_descending_score(const void *left, const void *right) {
    const Ranked *a = left, *b = right;
    return (a->score < b->score) - (a->score > b->score);
}

// qsort is not stable, which does no harm: tied rows move together (MORE-6).
static Ranked *rank(Rows scored) {
    Ranked *ranked = allocate(scored.size, sizeof(Ranked));
    for (int i = 0; i < scored.size; i++) {
        ranked[i] = (Ranked){scored.x[i], scored.y[i]};
    }
    qsort(ranked, scored.size, sizeof(Ranked), by_descending_score);
    return ranked;
}

// MORE-7
static void add_areas(Curves *c) {
    double last_recall = 0, last_fpr = 0;
    for (int i = 0; i < c->thresholds.size; i++) {
        double recall = c->recall.at[i], fpr = c->fpr.at[i];
        c->pr_area += (recall - last_recall) * c->precision.at[i];
        c->roc_area += ((fpr - last_fpr) * (recall + last_recall)) / 2;
        last_recall = recall;
        last_fpr = fpr;
    }
}

// MORE-6
Curves curves(Rows scored) {
    int n = scored.size, frauds = count_frauds(scored);
    const Ranked *ranked = rank(scored);
    Curves c = {new_reals(n), new_reals(n), new_reals(n), new_reals(n), 0, 0};
    int points = 0, tp = 0, fp = 0;
    for (int i = 0; i < n; i++) {
        tp += ranked[i].fraud;
        fp += !ranked[i].fraud;
        if (i + 1 < n && ranked[i + 1].score == ranked[i].score) {
            continue;
        }
        c.thresholds.at[points] = ranked[i].score;
        c.precision.at[points] = fraction(tp, tp + fp);
        c.recall.at[points] = fraction(tp, frauds);
        c.fpr.at[points] = fraction(fp, n - frauds);
        points++;
    }
    c.thresholds.size = c.precision.size = c.recall.size = c.fpr.size = points;
    add_areas(&c);
    return c;
}

// MORE-8
double cost_threshold(Prices prices) {
    return fraction(prices.blocked, prices.blocked + prices.missed);
}
