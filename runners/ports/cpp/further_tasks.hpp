// The further tasks of the accuracy-lies lesson (MORE-1 to MORE-8). They print nothing.
#pragma once

#include "accuracy_lies.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

namespace accuracy_lies {

// Adding up a step would gather rounding errors, so we divide (MORE-1).
inline std::vector<double> grid(int steps, int divisor) {
    std::vector<double> thresholds;
    for (int k = 1; k <= steps; ++k)
        thresholds.push_back(divide(k, divisor));
    return thresholds;
}

// MORE-2
inline Split time_split(std::uint32_t seed, int payments, std::size_t train) {
    Generator generator(seed);
    return split_at(make_month(generator, payments), train);
}

struct RowSplit {
    Order train;
    Order test;
};

// Gives each class its share of the training part (MORE-3). The month must not be empty.
inline RowSplit stratified_split(Rows month, const Order& order, std::size_t train) {
    const auto frauds = static_cast<std::size_t>(count_frauds(month));
    std::size_t fraud_room = (2 * frauds * train + month.size()) / (2 * month.size());
    std::size_t honest_room = train - fraud_room;
    RowSplit split;
    for (const std::size_t row : order) {
        std::size_t& room = month[row].fraud ? fraud_room : honest_room;
        if (room > 0) {
            --room;
            split.train.push_back(row);
        } else {
            split.test.push_back(row);
        }
    }
    return split;
}

struct Validation {
    Trials trials; // On the validation part.
    double cheapest;
    Confusion test;
};

// The test part is used once, after the threshold has been picked (MORE-4).
inline Validation validate(const Model& model, Rows held_out, std::size_t validation,
                           const std::vector<double>& thresholds, Prices prices) {
    const Trials trials = sweep(model, held_out.first(validation), thresholds);
    const double cheapest = cheapest_threshold(trials, prices);
    return {trials, cheapest, evaluate(model, held_out.subspan(validation), cheapest)};
}

// MORE-5
inline double f1(const Confusion& counts) {
    const double p = divide(counts.tp, counts.blocked());
    const double r = divide(counts.tp, counts.frauds());
    return ((2 * p) * r) / (p + r);
}

inline double balanced_accuracy(const Confusion& counts) {
    return (divide(counts.tp, counts.frauds()) + divide(counts.tn, counts.honest())) / 2;
}

struct Scored {
    double score;
    bool fraud;
};

struct Point {
    double threshold;
    double precision;
    double recall;
    double fpr;
};

// MORE-6
inline std::vector<Point> curve(std::vector<Scored> rows) {
    std::sort(rows.begin(), rows.end(),
              [](const Scored& a, const Scored& b) { return a.score > b.score; });
    Confusion all;
    for (const Scored& row : rows)
        all.add(row.fraud, true);

    std::vector<Point> points;
    Confusion so_far;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        so_far.add(rows[i].fraud, true);
        // Tied rows move together, so only the last of them makes a point.
        if (i + 1 == rows.size() || rows[i + 1].score != rows[i].score)
            points.push_back({
                .threshold = rows[i].score,
                .precision = divide(so_far.tp, so_far.blocked()),
                .recall = divide(so_far.tp, all.frauds()),
                .fpr = divide(so_far.fp, all.honest()),
            });
    }
    return points;
}

struct Areas {
    double pr = 0;
    double roc = 0;
};

// MORE-7
inline Areas areas_under(const std::vector<Point>& points) {
    Areas areas;
    Point before{};
    for (const Point& point : points) {
        areas.pr += (point.recall - before.recall) * point.precision;
        areas.roc += ((point.fpr - before.fpr) * (point.recall + before.recall)) / 2;
        before = point;
    }
    return areas;
}

// MORE-8
inline double cost_threshold(Prices prices) {
    return divide(prices.blocked, prices.blocked + prices.missed);
}

} // namespace accuracy_lies
