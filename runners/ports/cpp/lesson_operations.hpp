// Thin adapters from protocol requests to the lessons' functions.
#pragma once

#include "accuracy_lies.hpp"
#include "error_table.hpp"
#include "further_tasks.hpp"
#include "protocol.hpp"

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace lesson_operations {

using namespace accuracy_lies;
using protocol::Reply, protocol::Request;

// Inputs. An index out of range is undefined behaviour, so sizes are checked here (WIRE-6).

inline std::uint32_t read_seed(const Request& in) { return in.integer<std::uint32_t>("seed"); }

inline std::size_t read_size(const Request& in, std::string_view name, int least, int most) {
    const int size = in.integer(name);
    if (size < least || size > most)
        throw std::invalid_argument(std::string(name) + " is out of range");
    return static_cast<std::size_t>(size);
}

inline std::size_t read_train(const Request& in, int least) {
    return read_size(in, "train", least, in.integer("payments"));
}

inline std::vector<int> read_column(const Request& in, std::string_view name, std::size_t size) {
    std::vector<int> column = in.integers(name);
    if (column.size() != size)
        throw std::invalid_argument(std::string(name) + " has the wrong length");
    return column;
}

template <typename Row = Payment>
std::vector<Row> read_rows(const Request& in, std::string_view x = "x", std::string_view y = "y") {
    const auto values = in.reals(x);
    const auto labels = read_column(in, y, values.size());
    std::vector<Row> rows;
    for (std::size_t i = 0; i < values.size(); ++i)
        rows.push_back({values[i], labels[i] == 1});
    return rows;
}

inline Model read_model(const Request& in) { return {in.real("w"), in.real("b")}; }

inline Prices read_prices(const Request& in) {
    return {in.integer("missed_cost"), in.integer("blocked_cost")};
}

inline Confusion read_counts(const Request& in) {
    return {in.integer("tp"), in.integer("fp"), in.integer("fn"), in.integer("tn")};
}

inline error_table::Detectors read_detectors(const Request& in, bool has_tn) {
    const auto tp = in.integers("tp");
    const auto fp = read_column(in, "fp", tp.size());
    const auto fn = read_column(in, "fn", tp.size());
    const auto tn = has_tn ? read_column(in, "tn", tp.size()) : std::vector<int>(tp.size());
    error_table::Detectors detectors;
    for (std::size_t i = 0; i < tp.size(); ++i)
        detectors.push_back({tp[i], fp[i], fn[i], tn[i]});
    return detectors;
}

// Outputs

// One field of every row, as a list.
template <typename Value, typename Row, typename Field>
std::vector<Value> column(const std::vector<Row>& rows, Field Row::*field) {
    std::vector<Value> values;
    for (const Row& row : rows)
        values.push_back(row.*field);
    return values;
}

inline void write_rows(Reply& out, std::string_view x, std::string_view y, const Payments& rows) {
    out.reals(x, column<double>(rows, &Payment::ratio));
    out.integers(y, column<int>(rows, &Payment::fraud));
}

inline void write_counts(Reply& out, const Confusion& counts) {
    out.integer("tp", counts.tp);
    out.integer("fp", counts.fp);
    out.integer("fn", counts.fn);
    out.integer("tn", counts.tn);
}

inline void write_metrics(Reply& out, const Confusion& counts) {
    out.real("accuracy", accuracy(counts));
    out.real("precision", precision(counts));
    out.real("recall", recall(counts));
}

inline void write_history(Reply& out, const std::vector<Model>& history) {
    out.reals("w", column<double>(history, &Model::w));
    out.reals("b", column<double>(history, &Model::b));
}

inline void write_costs(Reply& out, const std::vector<Confusion>& list, Prices prices) {
    std::vector<int> costs;
    for (const Confusion& counts : list)
        costs.push_back(cost(counts, prices));
    out.integers("costs", costs);
}

inline void write_frauds(Reply& out, Rows training, Rows test) {
    out.integer("train_frauds", count_frauds(training));
    out.integer("test_frauds", count_frauds(test));
}

inline void write_sections(Reply& out, const std::vector<numerics::Section>& sections) {
    for (const auto& [name, lines] : sections)
        out.lines(name, lines);
}

// The operations of accuracy-lies

inline void answer_month(const Request& in, Reply& out) {
    Generator generator(read_seed(in));
    const Payments month = make_month(generator, in.integer("payments"));
    write_rows(out, "x", "y", month);
    out.integer("frauds", count_frauds(month));
    out.integer("state", generator.state());
}

inline void answer_shuffle(const Request& in, Reply& out) {
    Generator generator(read_seed(in));
    const Payments month = make_month(generator, in.integer("payments"));
    out.integers("order", shuffled_order(generator, month.size()));
    out.integer("state", generator.state());
}

inline void answer_split(const Request& in, Reply& out) {
    const Split split = shuffled_split(read_seed(in), in.integer("payments"), read_train(in, 0));
    write_rows(out, "train_x", "train_y", split.train);
    write_rows(out, "test_x", "test_y", split.test);
    out.integer("train_size", std::ssize(split.train));
    out.integer("test_size", std::ssize(split.test));
    write_frauds(out, split.train, split.test);
}

inline void answer_confusion(const Request& in, Reply& out) {
    const auto labels = in.integers("y");
    write_counts(out, confusion(labels, read_column(in, "blocked", labels.size())));
}

inline void answer_metrics(const Request& in, Reply& out) { write_metrics(out, read_counts(in)); }

inline void answer_baseline(const Request& in, Reply& out) {
    out.real("accuracy", baseline_accuracy(in.integer("payments"), in.integer("frauds")));
}

inline void answer_memorise(const Request& in, Reply& out) {
    write_counts(out, memorise(read_rows(in, "train_x", "train_y"), read_rows(in)));
}

inline void answer_probability(const Request& in, Reply& out) {
    const Model model = read_model(in);
    std::vector<double> probabilities;
    for (const double ratio : in.reals("x"))
        probabilities.push_back(probability(model, ratio));
    out.reals("p", probabilities);
}

inline void answer_train(const Request& in, Reply& out) {
    write_history(out, train(read_rows(in), in.real("rate"), in.integer("epochs")));
}

inline void answer_fit(const Request& in, Reply& out) {
    const Split split = shuffled_split(read_seed(in), in.integer("payments"), read_train(in, 1));
    write_history(out, train(split.train, in.real("rate"), in.integer("epochs")));
}

inline void answer_sweep(const Request& in, Reply& out) {
    const Trials trials = sweep(read_model(in), read_rows(in), in.reals("thresholds"));
    const auto counts = column<Confusion>(trials, &Trial::counts);
    out.integers("tp", column<int>(counts, &Confusion::tp));
    out.integers("fp", column<int>(counts, &Confusion::fp));
    out.integers("fn", column<int>(counts, &Confusion::fn));
    out.integers("tn", column<int>(counts, &Confusion::tn));
}

inline void answer_cost(const Request& in, Reply& out) {
    const auto thresholds = in.reals("thresholds");
    const auto fp = read_column(in, "fp", thresholds.size());
    const auto fn = read_column(in, "fn", thresholds.size());
    Trials trials;
    for (std::size_t i = 0; i < thresholds.size(); ++i)
        trials.push_back({thresholds[i], {.fp = fp[i], .fn = fn[i]}});
    const Prices prices = read_prices(in);
    write_costs(out, column<Confusion>(trials, &Trial::counts), prices);
    out.real("cheapest", cheapest_threshold(trials, prices));
}

inline void answer_accuracy_lies(const Request& in, Reply& out) {
    const Parameters parameters{
        .seed = read_seed(in),
        .payments = in.integer("payments"),
        .train = read_train(in, 1),
        .rate = in.real("rate"),
        .epochs = in.integer("epochs"),
        .threshold = in.real("threshold"),
        .thresholds = in.reals("thresholds"),
        .missed_cost = in.integer("missed_cost"),
        .blocked_cost = in.integer("blocked_cost"),
        .exercise_cost = in.integer("exercise_cost"),
    };
    write_sections(out, accuracy_lies::lesson(parameters));
}

// The further tasks

inline void answer_grid(const Request& in, Reply& out) {
    out.reals("thresholds", grid(in.integer("steps"), in.integer("divisor")));
}

inline void answer_time_split(const Request& in, Reply& out) {
    const Split split = time_split(read_seed(in), in.integer("payments"), read_train(in, 1));
    const auto history = train(split.train, in.real("rate"), in.integer("epochs"));
    write_frauds(out, split.train, split.test);
    write_history(out, history);
    write_counts(out, evaluate(final_model(history), split.test, in.real("threshold")));
}

inline void answer_stratified_split(const Request& in, Reply& out) {
    Generator generator(read_seed(in));
    const Payments month = make_month(generator, in.integer("payments"));
    if (month.empty())
        throw std::invalid_argument("payments is out of range");
    const Order order = shuffled_order(generator, month.size());
    const RowSplit split = stratified_split(month, order, read_train(in, 0));
    out.integers("train_rows", split.train);
    out.integers("test_rows", split.test);
    write_frauds(out, pick(month, split.train), pick(month, split.test));
}

inline void answer_validate(const Request& in, Reply& out) {
    const Payments rows = read_rows(in);
    const std::size_t size = read_size(in, "validation", 0, static_cast<int>(rows.size()));
    const Prices prices = read_prices(in);
    const Validation result = validate(read_model(in), rows, size, in.reals("thresholds"), prices);
    write_costs(out, column<Confusion>(result.trials, &Trial::counts), prices);
    out.real("cheapest", result.cheapest);
    write_counts(out, result.test);
    out.integer("cost", cost(result.test, prices));
}

inline void answer_scores(const Request& in, Reply& out) {
    const Confusion counts = read_counts(in);
    out.real("f1", f1(counts));
    out.real("balanced", balanced_accuracy(counts));
}

inline void answer_curves(const Request& in, Reply& out) {
    const auto points = curve(read_rows<Scored>(in, "scores"));
    out.reals("thresholds", column<double>(points, &Point::threshold));
    out.reals("precision", column<double>(points, &Point::precision));
    out.reals("recall", column<double>(points, &Point::recall));
    out.reals("fpr", column<double>(points, &Point::fpr));
    const Areas areas = areas_under(points);
    out.real("pr_area", areas.pr);
    out.real("roc_area", areas.roc);
}

inline void answer_cost_threshold(const Request& in, Reply& out) {
    out.real("threshold", cost_threshold(read_prices(in)));
}

// The operations of error-table

inline void answer_detector(const Request& in, Reply& out) {
    const Confusion detector = read_counts(in);
    out.integer("frauds", detector.frauds());
    out.integer("honest", detector.honest());
    out.integer("flags", detector.blocked());
    out.integer("unflagged", detector.allowed());
    out.integer("total", detector.total());
    write_metrics(out, detector);
    out.real("balanced", error_table::balanced(detector));
    out.real("step", error_table::step(detector));
}

inline void answer_choose(const Request& in, Reply& out) {
    const auto detectors = read_detectors(in, /*has_tn=*/false);
    const Prices prices{in.integer("miss_cost"), in.integer("alarm_cost")};
    const int capacity = in.integer("capacity");
    std::vector<int> feasible;
    for (const Confusion& detector : detectors)
        feasible.push_back(error_table::feasible(detector, capacity));
    const auto choice = error_table::choose(detectors, prices, capacity);
    write_costs(out, detectors, prices);
    out.integers("feasible", feasible);
    out.integer("choice", choice ? static_cast<int>(*choice) : -1);
}

inline void answer_error_table(const Request& in, Reply& out) {
    const error_table::Parameters parameters{
        .detectors = read_detectors(in, /*has_tn=*/true),
        .miss_cost = in.integer("miss_cost"),
        .alarm_cost = in.integer("alarm_cost"),
        .high_alarm_cost = in.integer("high_alarm_cost"),
        .capacity = in.integer("capacity"),
    };
    write_sections(out, error_table::lesson(parameters));
}

inline constexpr protocol::Operation all[] = {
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
};

} // namespace lesson_operations
