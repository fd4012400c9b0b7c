// The lesson of spec/accuracy-lies.md: why accuracy is the wrong score for a fraud model.
#ifndef ACCURACY_LIES_H
#define ACCURACY_LIES_H

#include <stdint.h>

#include "numerics.h"
#include "support.h"

// Payments: each has a ratio x and a label y, which is 1 for a fraud.
typedef struct {
    int size;
    double *x;
    int *y;
} Rows;

typedef struct {
    Rows train, test;
} Split;

typedef struct {
    int tp, fp, fn, tn;
} Confusion;

typedef struct {
    double accuracy, precision, recall;
} Metrics;

typedef struct {
    double w, b;
} Model;

// The final model, and its w and b after each epoch.
typedef struct {
    Model model;
    Reals w, b;
} Training;

// The price of a missed fraud, and of a blocked honest payment.
typedef struct {
    int missed, blocked;
} Prices;

typedef struct {
    uint32_t seed;
    int payments, train;
    double rate;
    int epochs;
    double threshold;
    Reals thresholds;
    int missed_cost, blocked_cost, exercise_cost;
} LessonParameters;

typedef struct {
    Lines baseline, split, model, quiz, sweep, cost, exercise;
} LessonSections;

Rows make_month(Generator *generator, int payments);
Ints shuffled_order(Generator *generator, int size);
Rows pick_rows(Rows rows, Ints indexes);
Split split_at(Rows rows, int train_size);
Split shuffled_split(uint32_t seed, int payments, int train_size);
int count_frauds(Rows rows);

Confusion confusion(int size, const int *y, const int *blocked);
double percent(int part, int whole);
Metrics metrics(Confusion counts);
double baseline_accuracy(int payments, int frauds);
Confusion memorise(Rows seen, Rows rows);

double probability(Model model, double x);
Training train(Rows rows, double rate, int epochs);
Confusion score(Model model, Rows rows, double threshold);
// One confusion matrix for each threshold.
Confusion *sweep(Model model, Rows rows, Reals thresholds);

int cost(Confusion counts, Prices prices);
Ints costs_of(int size, const Confusion *counts, Prices prices);
double cheapest_threshold(Reals thresholds, Ints costs);

LessonSections accuracy_lies(LessonParameters parameters);
void print_accuracy_lies(void);

#endif
