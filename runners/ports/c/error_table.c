#include "error_table.h"

#include <math.h>

// region: parameters
static const Confusion DETECTORS[] = {
    {.tp = 0, .fp = 0, .fn = 10, .tn = 990},
    {.tp = 8, .fp = 20, .fn = 2, .tn = 970},
    {.tp = 9, .fp = 16, .fn = 1, .tn = 974},
};
static const TableParameters LESSON = {
    .detectors = {COUNT_OF(DETECTORS), DETECTORS},
    .miss_cost = 100,
    .alarm_cost = 1,
    .high_alarm_cost = 50,
    .capacity = 26,
};
// endregion: parameters

// TABLE-1
Totals totals(Confusion c) {
    return (Totals){
        .frauds = c.tp + c.fn,
        .honest = c.fp + c.tn,
        .flags = c.tp + c.fp,
        .unflagged = c.fn + c.tn,
        .total = c.tp + c.fp + c.fn + c.tn,
    };
}

// TABLE-2
double balanced_percent(Confusion detector) {
    return (metrics(detector).recall + percent(detector.tn, totals(detector).honest)) / 2;
}

// TABLE-2: how far one more miss moves recall. 100.0 / 0 would be infinity, not NaN.
double recall_step(Confusion detector) {
    int frauds = totals(detector).frauds;
    return frauds == 0 ? NAN : 100.0 / frauds;
}

// region: choose
// TABLE-3: every flag is reviewed, so the flags must fit the capacity.
bool is_feasible(Confusion detector, int capacity) {
    return totals(detector).flags <= capacity;
}

// The cheapest feasible detector. The strict < leaves a tie to the earliest.
int choose(Detectors detectors, Prices prices, int capacity) {
    Ints costs = costs_of(detectors.size, detectors.at, prices);
    int choice = NO_CHOICE;
    for (int i = 0; i < detectors.size; i++) {
        bool cheaper = choice == NO_CHOICE || costs.at[i] < costs.at[choice];
        if (cheaper && is_feasible(detectors.at[i], capacity)) {
            choice = i;
        }
    }
    return choice;
}
// endregion: choose

// The rest of the file writes the sections of TABLE-4.

static const char *name(int index) {
    return index == 0 ? "baseline" : formatted("model %d", index);
}

static Lines matrices_section(Detectors detectors) {
    Lines lines = {0};
    for (int i = 0; i < detectors.size; i++) {
        Confusion c = detectors.at[i];
        Totals t = totals(c);
        add_line(&lines, "%s, fraud: %d flagged, %d unflagged, %d in all", name(i), c.tp, c.fn,
                 t.frauds);
        add_line(&lines, "%s, honest: %d flagged, %d unflagged, %d in all", name(i), c.fp, c.tn,
                 t.honest);
        add_line(&lines, "%s, total: %d flagged, %d unflagged, %d in all", name(i), t.flags,
                 t.unflagged, t.total);
    }
    return lines;
}

static Lines scores_section(Detectors detectors) {
    Lines lines = {0};
    for (int i = 0; i < detectors.size; i++) {
        Metrics m = metrics(detectors.at[i]);
        add_line(&lines, "%s: accuracy %s%%, precision %s%%, recall %s%%, balanced %s%%", name(i),
                 fixed(m.accuracy, 1), fixed(m.precision, 1), fixed(m.recall, 1),
                 fixed(balanced_percent(detectors.at[i]), 1));
    }
    add_line(&lines, "one more miss moves recall by %s points",
             fixed(recall_step(detectors.at[0]), 1));
    return lines;
}

static void add_cost_lines(Lines *lines, Detectors detectors, Prices prices) {
    for (int i = 0; i < detectors.size; i++) {
        Confusion c = detectors.at[i];
        add_line(lines, "%s: %d × %d + %d × %d = %d", name(i), c.fn, prices.missed, c.fp,
                 prices.blocked, cost(c, prices));
    }
}

static Lines capacity_section(Detectors detectors, Prices prices, int capacity) {
    Lines lines = {0};
    for (int i = 0; i < detectors.size; i++) {
        Confusion c = detectors.at[i];
        add_line(&lines, "%s: %d flags, room for %d → %s", name(i), totals(c).flags, capacity,
                 is_feasible(c, capacity) ? "feasible" : "infeasible");
    }
    int choice = choose(detectors, prices, capacity);
    add_line(&lines, "choice: %s", choice == NO_CHOICE ? "none" : name(choice));
    return lines;
}

TableSections error_table(TableParameters p) {
    Prices prices = {p.miss_cost, p.alarm_cost};
    Lines costs = {0};
    add_cost_lines(&costs, p.detectors, prices);
    add_cost_lines(&costs, p.detectors, (Prices){p.miss_cost, p.high_alarm_cost});
    return (TableSections){
        .matrices = matrices_section(p.detectors),
        .scores = scores_section(p.detectors),
        .costs = costs,
        .capacity = capacity_section(p.detectors, prices, p.capacity),
    };
}

void print_error_table(void) {
    TableSections sections = error_table(LESSON);
    print_lines(sections.matrices);
    print_lines(sections.scores);
    print_lines(sections.costs);
    print_lines(sections.capacity);
}
