#include "accuracy_lies.h"

#include <stdbool.h>

// region: parameters
static double thresholds_to_try[] = {0.5, 0.3, 0.1, 0.02};
static const LessonParameters LESSON = {
    .seed = 319,
    .payments = 4000,
    .train = 2800,
    .rate = 1,
    .epochs = 1000,
    .threshold = 0.5,
    .thresholds = {COUNT_OF(thresholds_to_try), thresholds_to_try},
    .missed_cost = 250,
    .blocked_cost = 10,
    .exercise_cost = 60,
};
// endregion: parameters

static Rows new_rows(int size) {
    return (Rows){size, new_reals(size).at, new_ints(size).at};
}

// region: month
// DATA-2. Each draw has a statement of its own, because C does not fix the order of two calls in
// one expression.
static double draw_ratio(Generator *generator, bool fraud) {
    double kind = draw(generator);
    double u = draw(generator);
    if (fraud) {
        return kind < 0.85 ? 3 + 9 * u : 0.3 + u;
    }
    if (kind < 0.03) {
        return 2.5 + 3.5 * u;
    }
    double u2 = draw(generator);
    return (0.2 + u) + u2;
}

// DATA-1
Rows make_month(Generator *generator, int payments) {
    Rows month = new_rows(payments);
    for (int i = 0; i < payments; i++) {
        bool fraud = draw(generator) < 0.01;
        month.y[i] = fraud;
        month.x[i] = draw_ratio(generator, fraud);
    }
    return month;
}
// endregion: month

// DATA-3
Ints shuffled_order(Generator *generator, int size) {
    Ints order = new_ints(size);
    for (int i = 0; i < size; i++) {
        order.at[i] = i;
    }
    for (int i = size - 1; i > 0; i--) {
        int j = (int)(draw(generator) * (i + 1));
        int moved = order.at[i];
        order.at[i] = order.at[j];
        order.at[j] = moved;
    }
    return order;
}

Rows pick_rows(Rows rows, Ints indexes) {
    Rows picked = new_rows(indexes.size);
    for (int i = 0; i < indexes.size; i++) {
        picked.x[i] = rows.x[indexes.at[i]];
        picked.y[i] = rows.y[indexes.at[i]];
    }
    return picked;
}

Split split_at(Rows rows, int train_size) {
    return (Split){
        .train = {train_size, rows.x, rows.y},
        .test = {rows.size - train_size, rows.x + train_size, rows.y + train_size},
    };
}

// DATA-4. The shuffle carries on with the generator that made the month.
Split shuffled_split(uint32_t seed, int payments, int train_size) {
    Generator generator = {seed};
    Rows month = make_month(&generator, payments);
    Ints order = shuffled_order(&generator, payments);
    return split_at(pick_rows(month, order), train_size);
}

int count_frauds(Rows rows) {
    int frauds = 0;
    for (int i = 0; i < rows.size; i++) {
        frauds += rows.y[i];
    }
    return frauds;
}

// SCORE-1
Confusion confusion(int size, const int *y, const int *blocked) {
    Confusion counts = {0};
    for (int i = 0; i < size; i++) {
        counts.tp += y[i] && blocked[i];
        counts.fp += !y[i] && blocked[i];
        counts.fn += y[i] && !blocked[i];
        counts.tn += !y[i] && !blocked[i];
    }
    return counts;
}

// region: metrics
// SCORE-2: multiply first. 100.0 makes the division a real one, so 0 of 0 is NaN (NUM-3).
double percent(int part, int whole) {
    return (100.0 * part) / whole;
}

Metrics metrics(Confusion c) {
    return (Metrics){
        .accuracy = percent(c.tp + c.tn, c.tp + c.fp + c.fn + c.tn),
        .precision = percent(c.tp, c.tp + c.fp),
        .recall = percent(c.tp, c.tp + c.fn),
    };
}
// endregion: metrics

// SCORE-3: block nothing, and be right about every honest payment.
double baseline_accuracy(int payments, int frauds) {
    return percent(payments - frauds, payments);
}

// SCORE-4: block only the very ratios that were seen in a fraud.
Confusion memorise(Rows seen, Rows rows) {
    Ints blocked = new_ints(rows.size);
    for (int known = 0; known < seen.size; known++) {
        if (!seen.y[known]) {
            continue;
        }
        for (int i = 0; i < rows.size; i++) {
            blocked.at[i] |= rows.x[i] == seen.x[known];
        }
    }
    return confusion(rows.size, rows.y, blocked.at);
}

// MODEL-1
double probability(Model model, double x) {
    double z = model.w * x + model.b;
    return 1 / (1 + portable_exp(-z));
}

// region: train
// MODEL-2: full-batch gradient descent. The sums run in row order (NUM-2).
Training train(Rows rows, double rate, int epochs) {
    Model model = {.w = 0, .b = 0};
    Reals w = new_reals(epochs), b = new_reals(epochs);
    for (int epoch = 0; epoch < epochs; epoch++) {
        double gw = 0, gb = 0;
        for (int i = 0; i < rows.size; i++) {
            double error = probability(model, rows.x[i]) - rows.y[i];
            gw += error * rows.x[i];
            gb += error;
        }
        model.w -= (rate * gw) / rows.size;
        model.b -= (rate * gb) / rows.size;
        w.at[epoch] = model.w;
        b.at[epoch] = model.b;
    }
    return (Training){model, w, b};
}
// endregion: train

// MODEL-4
Confusion score(Model model, Rows rows, double threshold) {
    Ints blocked = new_ints(rows.size);
    for (int i = 0; i < rows.size; i++) {
        blocked.at[i] = probability(model, rows.x[i]) >= threshold;
    }
    return confusion(rows.size, rows.y, blocked.at);
}

Confusion *sweep(Model model, Rows rows, Reals thresholds) {
    Confusion *counts = allocate(thresholds.size, sizeof(Confusion));
    for (int i = 0; i < thresholds.size; i++) {
        counts[i] = score(model, rows, thresholds.at[i]);
    }
    return counts;
}

// COST-1
int cost(Confusion counts, Prices prices) {
    return counts.fn * prices.missed + counts.fp * prices.blocked;
}

Ints costs_of(int size, const Confusion *counts, Prices prices) {
    Ints costs = new_ints(size);
    for (int i = 0; i < size; i++) {
        costs.at[i] = cost(counts[i], prices);
    }
    return costs;
}

// COST-2. The strict < leaves a tie to the earliest.
double cheapest_threshold(Reals thresholds, Ints costs) {
    int best = 0;
    for (int i = 1; i < costs.size; i++) {
        if (costs.at[i] < costs.at[best]) {
            best = i;
        }
    }
    return thresholds.at[best];
}

// The rest of the file writes the sections of LINES-1.

static Lines baseline_section(int payments, int frauds) {
    Lines lines = {0};
    add_line(&lines, "payments: %d, frauds: %d", payments, frauds);
    add_line(&lines, "“always normal”: accuracy %s%%, frauds caught: 0 of %d",
             fixed(baseline_accuracy(payments, frauds), 2), frauds);
    return lines;
}

static void add_memoriser_line(Lines *lines, const char *part, Rows seen, Rows rows) {
    Confusion counts = memorise(seen, rows);
    add_line(lines, "memorising on the %s set: accuracy %s%%, caught %d of %d", part,
             fixed(metrics(counts).accuracy, 2), counts.tp, count_frauds(rows));
}

static Lines split_section(Split split) {
    Lines lines = {0};
    add_line(&lines, "training: %d payments, %d frauds", split.train.size,
             count_frauds(split.train));
    add_line(&lines, "test: %d payments, %d frauds", split.test.size, count_frauds(split.test));
    add_memoriser_line(&lines, "training", split.train, split.train);
    add_memoriser_line(&lines, "test", split.train, split.test);
    return lines;
}

static const char *precision_and_recall(Confusion counts) {
    Metrics scores = metrics(counts);
    return formatted("precision %s%%, recall %s%%", fixed(scores.precision, 2),
                     fixed(scores.recall, 2));
}

static Lines model_section(Model model, Confusion counts) {
    Lines lines = {0};
    add_line(&lines, "w = %s, b = %s", fixed(model.w, 4), fixed(model.b, 4));
    add_line(&lines, "frauds blocked (TP): %d", counts.tp);
    add_line(&lines, "honest blocked (FP): %d", counts.fp);
    add_line(&lines, "frauds missed (FN): %d", counts.fn);
    add_line(&lines, "honest allowed (TN): %d", counts.tn);
    add_line(&lines, "accuracy %s%%, %s", fixed(metrics(counts).accuracy, 2),
             precision_and_recall(counts));
    return lines;
}

static Lines quiz_section(void) {
    const int labels[] = {1, 0, 0, 1, 0, 0, 0, 1, 0, 0};
    const int blocks[] = {1, 1, 0, 0, 0, 1, 0, 1, 0, 0};
    Lines lines = {0};
    add_line(&lines, "%s", precision_and_recall(confusion(COUNT_OF(labels), labels, blocks)));
    return lines;
}

static Lines sweep_section(Reals thresholds, const Confusion *counts) {
    Lines lines = {0};
    for (int i = 0; i < thresholds.size; i++) {
        Confusion c = counts[i];
        add_line(&lines, "threshold %s: TP %d, FP %d, FN %d → %s", fixed(thresholds.at[i], 2), c.tp,
                 c.fp, c.fn, precision_and_recall(c));
    }
    return lines;
}

static Lines cost_section(Reals thresholds, const Confusion *counts, Prices prices) {
    Ints costs = costs_of(thresholds.size, counts, prices);
    Lines lines = {0};
    for (int i = 0; i < thresholds.size; i++) {
        add_line(&lines, "threshold %s: %d × €%d + %d × €%d = €%d", fixed(thresholds.at[i], 2),
                 counts[i].fn, prices.missed, counts[i].fp, prices.blocked, costs.at[i]);
    }
    add_line(&lines, "cheapest threshold: %s", fixed(cheapest_threshold(thresholds, costs), 2));
    return lines;
}

LessonSections accuracy_lies(LessonParameters p) {
    Split split = shuffled_split(p.seed, p.payments, p.train);
    int frauds = count_frauds(split.train) + count_frauds(split.test);
    Model model = train(split.train, p.rate, p.epochs).model; // MODEL-3
    const Confusion *counts = sweep(model, split.test, p.thresholds);
    return (LessonSections){
        .baseline = baseline_section(p.payments, frauds),
        .split = split_section(split),
        .model = model_section(model, score(model, split.test, p.threshold)),
        .quiz = quiz_section(),
        .sweep = sweep_section(p.thresholds, counts),
        .cost = cost_section(p.thresholds, counts, (Prices){p.missed_cost, p.blocked_cost}),
        .exercise = cost_section(p.thresholds, counts, (Prices){p.missed_cost, p.exercise_cost}),
    };
}

void print_accuracy_lies(void) {
    LessonSections sections = accuracy_lies(LESSON);
    print_lines(sections.baseline);
    print_lines(sections.split);
    print_lines(sections.model);
    print_lines(sections.quiz);
    print_lines(sections.sweep);
    print_lines(sections.cost);
    print_lines(sections.exercise);
}
