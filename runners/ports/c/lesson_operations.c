#include "lesson_operations.h"

#include <limits.h>

#include "accuracy_lies.h"
#include "error_table.h"
#include "further_tasks.h"

// C checks no index, so the lengths and sizes in a request are checked here.
static int *get_column(Request *request, const char *name, int size) {
    Ints column = get_ints(request, name);
    if (column.size != size) {
        reject(request, "list of the wrong length", name);
    }
    return column.at;
}

static Rows get_rows(Request *request, const char *x_name, const char *y_name) {
    Reals x = get_reals(request, x_name);
    return (Rows){x.size, x.at, get_column(request, y_name, x.size)};
}

static Reals get_candidate_thresholds(Request *request) {
    Reals thresholds = get_reals(request, "thresholds");
    if (thresholds.size == 0) {
        reject(request, "empty list", "thresholds");
    }
    return thresholds;
}

static int get_train_size(Request *request, int least) {
    return get_int_within(request, "train", least, get_count(request, "payments"));
}

static Split get_split(Request *request, int least_train_size) {
    return shuffled_split(get_uint32(request, "seed"), get_count(request, "payments"),
                          get_train_size(request, least_train_size));
}

static Model get_model(Request *request) {
    return (Model){get_real(request, "w"), get_real(request, "b")};
}

static Prices get_prices(Request *request) {
    return (Prices){get_int(request, "missed_cost"), get_int(request, "blocked_cost")};
}

static Confusion get_confusion(Request *request) {
    return (Confusion){get_count(request, "tp"), get_count(request, "fp"), get_count(request, "fn"),
                       get_count(request, "tn")};
}

// Matrices that hold FP and FN alone, which is all that a cost needs.
static Confusion *get_mistakes(Request *request, int size) {
    const int *fp = get_column(request, "fp", size);
    const int *fn = get_column(request, "fn", size);
    Confusion *counts = allocate(size, sizeof(Confusion));
    for (int i = 0; i < size; i++) {
        counts[i] = (Confusion){.fp = fp[i], .fn = fn[i]};
    }
    return counts;
}

static Detectors get_detectors(Request *request, bool with_tn) {
    Ints tp = get_ints(request, "tp");
    if (tp.size == 0) {
        reject(request, "empty list", "tp");
    }
    const int *tn = with_tn ? get_column(request, "tn", tp.size) : new_ints(tp.size).at;
    Confusion *counts = get_mistakes(request, tp.size);
    for (int i = 0; i < tp.size; i++) {
        counts[i].tp = tp.at[i];
        counts[i].tn = tn[i];
    }
    return (Detectors){tp.size, counts};
}

static Training train_as_requested(Request *request, Rows rows) {
    return train(rows, get_real(request, "rate"), get_count(request, "epochs"));
}

static void put_rows(Request *request, const char *x_name, const char *y_name, Rows rows) {
    put_reals(request, x_name, (Reals){rows.size, rows.x});
    put_ints(request, y_name, (Ints){rows.size, rows.y});
}

static void put_frauds(Request *request, Split split) {
    put_int(request, "train_frauds", count_frauds(split.train));
    put_int(request, "test_frauds", count_frauds(split.test));
}

static void put_confusion(Request *request, Confusion counts) {
    put_int(request, "tp", counts.tp);
    put_int(request, "fp", counts.fp);
    put_int(request, "fn", counts.fn);
    put_int(request, "tn", counts.tn);
}

static void put_metrics(Request *request, Metrics scores) {
    put_real(request, "accuracy", scores.accuracy);
    put_real(request, "precision", scores.precision);
    put_real(request, "recall", scores.recall);
}

static void put_training(Request *request, Training training) {
    put_reals(request, "w", training.w);
    put_reals(request, "b", training.b);
}

static void answer_month(Request *request) {
    Generator generator = {get_uint32(request, "seed")};
    Rows month = make_month(&generator, get_count(request, "payments"));
    put_rows(request, "x", "y", month);
    put_int(request, "frauds", count_frauds(month));
    put_int(request, "state", generator.state);
}

static void answer_shuffle(Request *request) {
    Generator generator = {get_uint32(request, "seed")};
    Rows month = make_month(&generator, get_count(request, "payments"));
    put_ints(request, "order", shuffled_order(&generator, month.size));
    put_int(request, "state", generator.state);
}

static void answer_split(Request *request) {
    Split split = get_split(request, 0);
    put_rows(request, "train_x", "train_y", split.train);
    put_rows(request, "test_x", "test_y", split.test);
    put_int(request, "train_size", split.train.size);
    put_int(request, "test_size", split.test.size);
    put_frauds(request, split);
}

static void answer_confusion(Request *request) {
    Ints y = get_ints(request, "y");
    put_confusion(request, confusion(y.size, y.at, get_column(request, "blocked", y.size)));
}

static void answer_metrics(Request *request) {
    put_metrics(request, metrics(get_confusion(request)));
}

static void answer_baseline(Request *request) {
    int payments = get_count(request, "payments");
    put_real(request, "accuracy", baseline_accuracy(payments, get_count(request, "frauds")));
}

static void answer_memorise(Request *request) {
    Rows seen = get_rows(request, "train_x", "train_y");
    put_confusion(request, memorise(seen, get_rows(request, "x", "y")));
}

static void answer_probability(Request *request) {
    Model model = get_model(request);
    Reals x = get_reals(request, "x");
    Reals p = new_reals(x.size);
    for (int i = 0; i < x.size; i++) {
        p.at[i] = probability(model, x.at[i]);
    }
    put_reals(request, "p", p);
}

static void answer_train(Request *request) {
    put_training(request, train_as_requested(request, get_rows(request, "x", "y")));
}

static void answer_fit(Request *request) {
    put_training(request, train_as_requested(request, get_split(request, 1).train));
}

static void answer_sweep(Request *request) {
    Reals thresholds = get_reals(request, "thresholds");
    const Confusion *counts = sweep(get_model(request), get_rows(request, "x", "y"), thresholds);
    int n = thresholds.size;
    Ints tp = new_ints(n), fp = new_ints(n), fn = new_ints(n), tn = new_ints(n);
    for (int i = 0; i < n; i++) {
        tp.at[i] = counts[i].tp;
        fp.at[i] = counts[i].fp;
        fn.at[i] = counts[i].fn;
        tn.at[i] = counts[i].tn;
    }
    put_ints(request, "tp", tp);
    put_ints(request, "fp", fp);
    put_ints(request, "fn", fn);
    put_ints(request, "tn", tn);
}

static void answer_cost(Request *request) {
    Reals thresholds = get_candidate_thresholds(request);
    const Confusion *counts = get_mistakes(request, thresholds.size);
    Ints costs = costs_of(thresholds.size, counts, get_prices(request));
    put_ints(request, "costs", costs);
    put_real(request, "cheapest", cheapest_threshold(thresholds, costs));
}

static void answer_accuracy_lies(Request *request) {
    LessonSections sections = accuracy_lies((LessonParameters){
        .seed = get_uint32(request, "seed"),
        .payments = get_count(request, "payments"),
        .train = get_train_size(request, 1),
        .rate = get_real(request, "rate"),
        .epochs = get_count(request, "epochs"),
        .threshold = get_real(request, "threshold"),
        .thresholds = get_candidate_thresholds(request),
        .missed_cost = get_int(request, "missed_cost"),
        .blocked_cost = get_int(request, "blocked_cost"),
        .exercise_cost = get_int(request, "exercise_cost"),
    });
    put_lines(request, "baseline", sections.baseline);
    put_lines(request, "split", sections.split);
    put_lines(request, "model", sections.model);
    put_lines(request, "quiz", sections.quiz);
    put_lines(request, "sweep", sections.sweep);
    put_lines(request, "cost", sections.cost);
    put_lines(request, "exercise", sections.exercise);
}

static void answer_grid(Request *request) {
    int steps = get_count(request, "steps");
    put_reals(request, "thresholds", threshold_grid(steps, get_int(request, "divisor")));
}

static void answer_time_split(Request *request) {
    double threshold = get_real(request, "threshold");
    Split split = time_split(get_uint32(request, "seed"), get_count(request, "payments"),
                             get_train_size(request, 1));
    Training training = train_as_requested(request, split.train);
    put_frauds(request, split);
    put_training(request, training);
    put_confusion(request, score(training.model, split.test, threshold));
}

static void answer_stratified_split(Request *request) {
    Generator generator = {get_uint32(request, "seed")};
    Rows month = make_month(&generator, get_int_within(request, "payments", 1, INT_MAX));
    Ints order = shuffled_order(&generator, month.size);
    SplitIndexes rows = stratified_split(month, order, get_train_size(request, 0));
    put_ints(request, "train_rows", rows.train);
    put_ints(request, "test_rows", rows.test);
    put_frauds(request, (Split){pick_rows(month, rows.train), pick_rows(month, rows.test)});
}

static void answer_validate(Request *request) {
    Rows rows = get_rows(request, "x", "y");
    int size = get_int_within(request, "validation", 0, rows.size);
    Reals thresholds = get_candidate_thresholds(request);
    Validation result = validate(get_model(request), rows, size, thresholds, get_prices(request));
    put_ints(request, "costs", result.costs);
    put_real(request, "cheapest", result.cheapest);
    put_confusion(request, result.test);
    put_int(request, "cost", result.test_cost);
}

static void answer_scores(Request *request) {
    Confusion counts = get_confusion(request);
    put_real(request, "f1", f1_score(counts));
    put_real(request, "balanced", balanced_accuracy(counts));
}

static void answer_curves(Request *request) {
    Curves result = curves(get_rows(request, "scores", "y"));
    put_reals(request, "thresholds", result.thresholds);
    put_reals(request, "precision", result.precision);
    put_reals(request, "recall", result.recall);
    put_reals(request, "fpr", result.fpr);
    put_real(request, "pr_area", result.pr_area);
    put_real(request, "roc_area", result.roc_area);
}

static void answer_cost_threshold(Request *request) {
    put_real(request, "threshold", cost_threshold(get_prices(request)));
}

static void answer_detector(Request *request) {
    Confusion detector = get_confusion(request);
    Totals sums = totals(detector);
    put_int(request, "frauds", sums.frauds);
    put_int(request, "honest", sums.honest);
    put_int(request, "flags", sums.flags);
    put_int(request, "unflagged", sums.unflagged);
    put_int(request, "total", sums.total);
    put_metrics(request, metrics(detector));
    put_real(request, "balanced", balanced_percent(detector));
    put_real(request, "step", recall_step(detector));
}

static void answer_choose(Request *request) {
    Detectors detectors = get_detectors(request, false);
    Prices prices = {get_int(request, "miss_cost"), get_int(request, "alarm_cost")};
    int capacity = get_int(request, "capacity");
    Ints feasible = new_ints(detectors.size);
    for (int i = 0; i < detectors.size; i++) {
        feasible.at[i] = is_feasible(detectors.at[i], capacity);
    }
    put_ints(request, "costs", costs_of(detectors.size, detectors.at, prices));
    put_ints(request, "feasible", feasible);
    put_int(request, "choice", choose(detectors, prices, capacity));
}

static void answer_error_table(Request *request) {
    TableSections sections = error_table((TableParameters){
        .detectors = get_detectors(request, true),
        .miss_cost = get_int(request, "miss_cost"),
        .alarm_cost = get_int(request, "alarm_cost"),
        .high_alarm_cost = get_int(request, "high_alarm_cost"),
        .capacity = get_int(request, "capacity"),
    });
    put_lines(request, "matrices", sections.matrices);
    put_lines(request, "scores", sections.scores);
    put_lines(request, "costs", sections.costs);
    put_lines(request, "capacity", sections.capacity);
}

const Operation LESSON_OPERATIONS[] = {
    {"month", answer_month},
    {"shuffle", answer_shuffle},
    {"split", answer_split},
    {"confusion", answer_confusion},
    {"metrics", answer_metrics},
    {"baseline", answer_baseline},
    {"memorise", answer_memorise},
    {"probability", answer_probability},
    {"train", answer_train},
    {"fit", answer_fit},
    {"sweep", answer_sweep},
    {"cost", answer_cost},
    {"accuracy-lies", answer_accuracy_lies},
    {"grid", answer_grid},
    {"time-split", answer_time_split},
    {"stratified-split", answer_stratified_split},
    {"validate", answer_validate},
    {"scores", answer_scores},
    {"curves", answer_curves},
    {"cost-threshold", answer_cost_threshold},
    {"detector", answer_detector},
    {"choose", answer_choose},
    {"error-table", answer_error_table},
    {NULL, NULL},
};
