// Why accuracy is the wrong score for a fraud model (spec/accuracy-lies.md).
#pragma once

#include "numerics.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace accuracy_lies {

using numerics::divide, numerics::fill, numerics::fixed, numerics::Generator, numerics::Lines;
using std::to_string;

struct Parameters {
    std::uint32_t seed;
    int payments;
    std::size_t train;
    double rate;
    int epochs;
    double threshold;
    std::vector<double> thresholds;
    int missed_cost;
    int blocked_cost;
    int exercise_cost;
};

// region: parameters
inline const Parameters lesson_parameters{
    .seed = 319,
    .payments = 4000,
    .train = 2800,
    .rate = 1,
    .epochs = 1000,
    .threshold = 0.5,
    .thresholds = {0.5, 0.3, 0.1, 0.02},
    .missed_cost = 250,
    .blocked_cost = 10,
    .exercise_cost = 60,
};
// endregion: parameters

// The data

struct Payment {
    double ratio;
    bool fraud;
};

using Payments = std::vector<Payment>;
using Rows = std::span<const Payment>; // A view of some payments.
using Order = std::vector<std::size_t>;

// region: month
// DATA-2
inline double draw_ratio(Generator& generator, bool fraud, double kind) {
    const double u = generator.draw();
    if (fraud)
        return kind < 0.85 ? 3 + 9 * u : 0.3 + u;
    if (kind < 0.03)
        return 2.5 + 3.5 * u;
    // One draw to a statement: C++ gives two calls in one expression no fixed order.
    const double second_u = generator.draw();
    return (0.2 + u) + second_u;
}

// DATA-1
inline Payments make_month(Generator& generator, int payments) {
    Payments month;
    for (int i = 0; i < payments; ++i) {
        const bool fraud = generator.draw() < 0.01;
        const double kind = generator.draw();
        month.push_back({draw_ratio(generator, fraud, kind), fraud});
    }
    return month;
}
// endregion: month

inline int count_frauds(Rows rows) {
    int frauds = 0;
    for (const Payment& payment : rows)
        frauds += payment.fraud;
    return frauds;
}

// The algorithm of std::shuffle differs between libraries, so we spell out DATA-3.
inline Order shuffled_order(Generator& generator, std::size_t size) {
    Order order(size);
    std::iota(order.begin(), order.end(), std::size_t{0});
    for (std::size_t places = size; places > 1; --places) {
        const auto other = static_cast<std::size_t>(generator.draw() * static_cast<double>(places));
        std::swap(order[places - 1], order[other]);
    }
    return order;
}

inline Payments pick(Rows rows, const Order& order) {
    Payments picked;
    for (const std::size_t row : order)
        picked.push_back(rows[row]);
    return picked;
}

struct Split {
    Payments train;
    Payments test;
};

inline Split split_at(Rows rows, std::size_t train) {
    Split split;
    for (const Payment& payment : rows)
        (split.train.size() < train ? split.train : split.test).push_back(payment);
    return split;
}

// DATA-4
inline Split shuffled_split(std::uint32_t seed, int payments, std::size_t train) {
    Generator generator(seed);
    const Payments month = make_month(generator, payments);
    return split_at(pick(month, shuffled_order(generator, month.size())), train);
}

// The scores

// SCORE-1
struct Confusion {
    int tp = 0;
    int fp = 0;
    int fn = 0;
    int tn = 0;

    void add(bool fraud, bool blocked) {
        if (blocked)
            ++(fraud ? tp : fp);
        else
            ++(fraud ? fn : tn);
    }

    int frauds() const { return tp + fn; }
    int honest() const { return fp + tn; }
    int blocked() const { return tp + fp; }
    int allowed() const { return fn + tn; }
    int total() const { return tp + fp + fn + tn; }
};

inline Confusion confusion(const std::vector<int>& labels, const std::vector<int>& blocks) {
    Confusion counts;
    for (std::size_t i = 0; i < labels.size(); ++i)
        counts.add(labels[i] == 1, blocks.at(i) == 1);
    return counts;
}

// region: metrics
// Multiplying first leaves only the division to round (SCORE-2).
inline double percent(int part, int whole) { return divide(100.0 * part, whole); }

inline double accuracy(const Confusion& c) { return percent(c.tp + c.tn, c.total()); }
inline double precision(const Confusion& c) { return percent(c.tp, c.tp + c.fp); }
inline double recall(const Confusion& c) { return percent(c.tp, c.tp + c.fn); }
// endregion: metrics

// SCORE-3
inline double baseline_accuracy(int payments, int frauds) {
    return percent(payments - frauds, payments);
}

// Blocks only the ratios that it has seen in a fraud (SCORE-4).
inline Confusion memorise(Rows training, Rows rows) {
    std::vector<double> seen;
    for (const Payment& payment : training)
        if (payment.fraud)
            seen.push_back(payment.ratio);
    Confusion counts;
    for (const Payment& payment : rows)
        counts.add(payment.fraud, std::find(seen.begin(), seen.end(), payment.ratio) != seen.end());
    return counts;
}

// The model

struct Model {
    double w = 0;
    double b = 0;
};

// MODEL-1
inline double probability(const Model& model, double ratio) {
    const double z = model.w * ratio + model.b;
    return 1 / (1 + numerics::exp(-z));
}

// region: train
// Returns the model after each epoch (MODEL-2).
inline std::vector<Model> train(Rows rows, double rate, int epochs) {
    const auto n = static_cast<double>(rows.size());
    std::vector<Model> history;
    Model model;
    for (int epoch = 1; epoch <= epochs; ++epoch) {
        // A plain loop, because std::reduce may add in any order (NUM-2).
        double gw = 0;
        double gb = 0;
        for (const auto& [ratio, fraud] : rows) {
            const double error = probability(model, ratio) - (fraud ? 1 : 0);
            gw += error * ratio;
            gb += error;
        }
        model.w -= (rate * gw) / n;
        model.b -= (rate * gb) / n;
        history.push_back(model);
    }
    return history;
}
// endregion: train

inline Model final_model(const std::vector<Model>& history) {
    return history.empty() ? Model{} : history.back();
}

// MODEL-4
inline Confusion evaluate(const Model& model, Rows rows, double threshold) {
    Confusion counts;
    for (const Payment& payment : rows)
        counts.add(payment.fraud, probability(model, payment.ratio) >= threshold);
    return counts;
}

struct Trial {
    double threshold;
    Confusion counts;
};

using Trials = std::vector<Trial>;

inline Trials sweep(const Model& model, Rows rows, const std::vector<double>& thresholds) {
    Trials trials;
    for (const double threshold : thresholds)
        trials.push_back({threshold, evaluate(model, rows, threshold)});
    return trials;
}

// The costs

struct Prices {
    int missed;
    int blocked;
};

// COST-1
inline int cost(const Confusion& counts, Prices prices) {
    return counts.fn * prices.missed + counts.fp * prices.blocked;
}

// Only a lower cost takes the lead, so the earliest wins a tie (COST-2).
inline double cheapest_threshold(const Trials& trials, Prices prices) {
    Trial best = trials.at(0);
    for (const Trial& trial : trials)
        if (cost(trial.counts, prices) < cost(best.counts, prices))
            best = trial;
    return best.threshold;
}

// The printed lines (LINES-1)

inline Lines baseline_lines(int payments, int frauds) {
    return {
        fill("payments: {}, frauds: {}", {to_string(payments), to_string(frauds)}),
        fill("“always normal”: accuracy {}%, frauds caught: 0 of {}",
             {fixed(baseline_accuracy(payments, frauds), 2), to_string(frauds)}),
    };
}

inline std::string part_line(const std::string& part, Rows rows) {
    return fill("{}: {} payments, {} frauds",
                {part, to_string(rows.size()), to_string(count_frauds(rows))});
}

inline std::string memoriser_line(const std::string& part, const Confusion& counts) {
    return fill(
        "memorising on the {} set: accuracy {}%, caught {} of {}",
        {part, fixed(accuracy(counts), 2), to_string(counts.tp), to_string(counts.frauds())});
}

inline Lines split_lines(const Split& split) {
    return {
        part_line("training", split.train),
        part_line("test", split.test),
        memoriser_line("training", memorise(split.train, split.train)),
        memoriser_line("test", memorise(split.train, split.test)),
    };
}

inline std::string precision_and_recall(const Confusion& counts) {
    return fill("precision {}%, recall {}%",
                {fixed(precision(counts), 2), fixed(recall(counts), 2)});
}

inline Lines model_lines(const Model& model, const Confusion& counts) {
    return {
        fill("w = {}, b = {}", {fixed(model.w, 4), fixed(model.b, 4)}),
        fill("frauds blocked (TP): {}", {to_string(counts.tp)}),
        fill("honest blocked (FP): {}", {to_string(counts.fp)}),
        fill("frauds missed (FN): {}", {to_string(counts.fn)}),
        fill("honest allowed (TN): {}", {to_string(counts.tn)}),
        fill("accuracy {}%, {}", {fixed(accuracy(counts), 2), precision_and_recall(counts)}),
    };
}

inline Lines quiz_lines() {
    const std::vector labels{1, 0, 0, 1, 0, 0, 0, 1, 0, 0};
    const std::vector blocks{1, 1, 0, 0, 0, 1, 0, 1, 0, 0};
    return {precision_and_recall(confusion(labels, blocks))};
}

inline Lines sweep_lines(const Trials& trials) {
    Lines lines;
    for (const auto& [threshold, counts] : trials)
        lines.push_back(fill("threshold {}: TP {}, FP {}, FN {} → {}",
                             {fixed(threshold, 2), to_string(counts.tp), to_string(counts.fp),
                              to_string(counts.fn), precision_and_recall(counts)}));
    return lines;
}

inline Lines cost_lines(const Trials& trials, Prices prices) {
    Lines lines;
    for (const auto& [threshold, counts] : trials)
        lines.push_back(fill("threshold {}: {} × €{} + {} × €{} = €{}",
                             {fixed(threshold, 2), to_string(counts.fn), to_string(prices.missed),
                              to_string(counts.fp), to_string(prices.blocked),
                              to_string(cost(counts, prices))}));
    lines.push_back(fill("cheapest threshold: {}", {fixed(cheapest_threshold(trials, prices), 2)}));
    return lines;
}

inline std::vector<numerics::Section> lesson(const Parameters& p) {
    const Split split = shuffled_split(p.seed, p.payments, p.train);
    const int frauds = count_frauds(split.train) + count_frauds(split.test);
    const Model model = final_model(train(split.train, p.rate, p.epochs));
    const Trials trials = sweep(model, split.test, p.thresholds);
    return {
        {"baseline", baseline_lines(p.payments, frauds)},
        {"split", split_lines(split)},
        {"model", model_lines(model, evaluate(model, split.test, p.threshold))},
        {"quiz", quiz_lines()},
        {"sweep", sweep_lines(trials)},
        {"cost", cost_lines(trials, {p.missed_cost, p.blocked_cost})},
        {"exercise", cost_lines(trials, {p.missed_cost, p.exercise_cost})},
    };
}

} // namespace accuracy_lies
