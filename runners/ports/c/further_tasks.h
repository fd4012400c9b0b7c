// The further tasks of spec/accuracy-lies.md, MORE-1 to MORE-8.
#ifndef FURTHER_TASKS_H
#define FURTHER_TASKS_H

#include "accuracy_lies.h"

// Each part as indexes into the month.
typedef struct {
    Ints train, test;
} SplitIndexes;

typedef struct {
    Ints costs; // on the validation part
    double cheapest;
    Confusion test;
    int test_cost;
} Validation;

typedef struct {
    Reals thresholds, precision, recall, fpr;
    double pr_area, roc_area;
} Curves;

Reals threshold_grid(int steps, int divisor);
Split time_split(uint32_t seed, int payments, int train_size);
SplitIndexes stratified_split(Rows month, Ints order, int train_size);
Validation validate(Model model, Rows held_out, int validation_size, Reals thresholds,
                    Prices prices);
double f1_score(Confusion counts);
double balanced_accuracy(Confusion counts);
// The x of each row is its score.
Curves curves(Rows scored);
double cost_threshold(Prices prices);

#endif
