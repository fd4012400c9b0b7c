// Three detectors, their error tables and the choice among them (spec/error-table.md).
#pragma once

#include "accuracy_lies.hpp"
#include "numerics.hpp"

#include <optional>
#include <string>
#include <vector>

namespace error_table {

// This lesson says "flag" for "block". Confusion has the totals of TABLE-1.
using accuracy_lies::Confusion, accuracy_lies::percent, accuracy_lies::Prices;
using numerics::fill, numerics::fixed, numerics::Lines;
using std::to_string;

using Detectors = std::vector<Confusion>;

struct Parameters {
    Detectors detectors;
    int miss_cost;
    int alarm_cost;
    int high_alarm_cost;
    int capacity;
};

// region: parameters
inline const Parameters lesson_parameters{
    .detectors = {{.tp = 0, .fp = 0, .fn = 10, .tn = 990},
                  {.tp = 8, .fp = 20, .fn = 2, .tn = 970},
                  {.tp = 9, .fp = 16, .fn = 1, .tn = 974}},
    .miss_cost = 100,
    .alarm_cost = 1,
    .high_alarm_cost = 50,
    .capacity = 26,
};
// endregion: parameters

// TABLE-2
inline double balanced(const Confusion& detector) {
    return (recall(detector) + percent(detector.tn, detector.honest())) / 2;
}

// How far one more miss moves recall (TABLE-2).
inline double step(const Confusion& detector) {
    return detector.frauds() == 0 ? numerics::not_a_number : percent(1, detector.frauds());
}

// region: choose
// Every flag is reviewed, so the flags must fit the capacity (TABLE-3).
inline bool feasible(const Confusion& detector, int capacity) {
    return detector.blocked() <= capacity;
}

// The index of the cheapest feasible detector, if any. The earliest wins a tie.
inline std::optional<std::size_t> choose(const Detectors& detectors, Prices prices, int capacity) {
    std::optional<std::size_t> choice;
    for (std::size_t i = 0; i < detectors.size(); ++i) {
        if (!feasible(detectors[i], capacity))
            continue;
        if (!choice || cost(detectors[i], prices) < cost(detectors[*choice], prices))
            choice = i;
    }
    return choice;
}
// endregion: choose

// The printed lines (TABLE-4)

inline std::string name(std::size_t index) {
    return index == 0 ? "baseline" : fill("model {}", {to_string(index)});
}

inline std::string matrix_line(std::size_t index, const std::string& row, int flagged,
                               int unflagged) {
    return fill("{}, {}: {} flagged, {} unflagged, {} in all",
                {name(index), row, to_string(flagged), to_string(unflagged),
                 to_string(flagged + unflagged)});
}

inline Lines matrix_lines(const Detectors& detectors) {
    Lines lines;
    for (std::size_t i = 0; i < detectors.size(); ++i) {
        const Confusion& d = detectors[i];
        lines.push_back(matrix_line(i, "fraud", d.tp, d.fn));
        lines.push_back(matrix_line(i, "honest", d.fp, d.tn));
        lines.push_back(matrix_line(i, "total", d.blocked(), d.allowed()));
    }
    return lines;
}

inline Lines score_lines(const Detectors& detectors) {
    Lines lines;
    for (std::size_t i = 0; i < detectors.size(); ++i) {
        const Confusion& d = detectors[i];
        lines.push_back(fill("{}: accuracy {}%, precision {}%, recall {}%, balanced {}%",
                             {name(i), fixed(accuracy(d), 1), fixed(precision(d), 1),
                              fixed(recall(d), 1), fixed(balanced(d), 1)}));
    }
    lines.push_back(
        fill("one more miss moves recall by {} points", {fixed(step(detectors.at(0)), 1)}));
    return lines;
}

inline Lines cost_lines(const Detectors& detectors, const std::vector<Prices>& price_lists) {
    Lines lines;
    for (const Prices prices : price_lists) {
        for (std::size_t i = 0; i < detectors.size(); ++i) {
            const Confusion& d = detectors[i];
            lines.push_back(
                fill("{}: {} × {} + {} × {} = {}",
                     {name(i), to_string(d.fn), to_string(prices.missed), to_string(d.fp),
                      to_string(prices.blocked), to_string(cost(d, prices))}));
        }
    }
    return lines;
}

inline Lines capacity_lines(const Detectors& detectors, Prices prices, int capacity) {
    Lines lines;
    for (std::size_t i = 0; i < detectors.size(); ++i) {
        const Confusion& d = detectors[i];
        lines.push_back(fill("{}: {} flags, room for {} → {}",
                             {name(i), to_string(d.blocked()), to_string(capacity),
                              feasible(d, capacity) ? "feasible" : "infeasible"}));
    }
    const auto choice = choose(detectors, prices, capacity);
    lines.push_back(fill("choice: {}", {choice ? name(*choice) : "none"}));
    return lines;
}

inline std::vector<numerics::Section> lesson(const Parameters& p) {
    const Prices usual{p.miss_cost, p.alarm_cost};
    const Prices high{p.miss_cost, p.high_alarm_cost};
    return {
        {"matrices", matrix_lines(p.detectors)},
        {"scores", score_lines(p.detectors)},
        {"costs", cost_lines(p.detectors, {usual, high})},
        {"capacity", capacity_lines(p.detectors, usual, p.capacity)},
    };
}

} // namespace error_table
