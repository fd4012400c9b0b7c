// The worked example of spec/error-table.md: choosing among detectors by cost and capacity.
#ifndef ERROR_TABLE_H
#define ERROR_TABLE_H

#include <stdbool.h>

#include "accuracy_lies.h"

enum { NO_CHOICE = -1 };

typedef struct {
    int size;
    const Confusion *at;
} Detectors;

typedef struct {
    int frauds, honest, flags, unflagged, total;
} Totals;

typedef struct {
    Detectors detectors;
    int miss_cost, alarm_cost, high_alarm_cost, capacity;
} TableParameters;

typedef struct {
    Lines matrices, scores, costs, capacity;
} TableSections;

Totals totals(Confusion detector);
double balanced_percent(Confusion detector);
double recall_step(Confusion detector);
bool is_feasible(Confusion detector, int capacity);
// The index of a detector, or NO_CHOICE.
int choose(Detectors detectors, Prices prices, int capacity);

TableSections error_table(TableParameters parameters);
void print_error_table(void);

#endif
