// With no argument this serves the protocol. With a lesson's name it prints that lesson.

#include "numerics.hpp"
#include "protocol.hpp"

// region: lessons
#include "accuracy_lies.hpp"
#include "error_table.hpp"
#include "lesson_operations.hpp"
// endregion: lessons

#include <cstdint>
#include <iostream>
#include <string_view>
#include <vector>

namespace {

using protocol::Reply, protocol::Request;

void answer_draws(const Request& in, Reply& out) {
    numerics::Generator generator(in.integer<std::uint32_t>("seed"));
    const int count = in.integer("count");
    std::vector<std::uint32_t> states;
    std::vector<double> draws;
    for (int i = 0; i < count; ++i) {
        draws.push_back(generator.draw());
        states.push_back(generator.state());
    }
    out.integers("states", states);
    out.reals("draws", draws);
}

void answer_exp(const Request& in, Reply& out) {
    std::vector<double> y;
    for (const double x : in.reals("x"))
        y.push_back(numerics::exp(x));
    out.reals("y", y);
}

void answer_fixed(const Request& in, Reply& out) {
    const int digits = in.integer("digits");
    for (const double x : in.reals("x"))
        out.line("text", numerics::fixed(x, digits));
}

protocol::Operations operations() {
    protocol::Operations offered{
        {"draws", answer_draws},
        {"exp", answer_exp},
        {"fixed", answer_fixed},
    };
    // region: lessons
    for (const protocol::Operation& operation : lesson_operations::all)
        offered.push_back(operation);
    // endregion: lessons
    return offered;
}

// region: lessons
void print(const std::vector<numerics::Section>& sections) {
    for (const numerics::Section& section : sections)
        for (const std::string& line : section.lines)
            std::cout << line << '\n';
}
// endregion: lessons

} // namespace

int main(int argc, char* argv[]) {
    if (argc < 2) {
        protocol::serve(operations());
        return 0;
    }
    const std::string_view lesson = argv[1];
    // region: lessons
    if (lesson == "accuracy-lies") {
        print(accuracy_lies::lesson(accuracy_lies::lesson_parameters));
        return 0;
    }
    if (lesson == "error-table") {
        print(error_table::lesson(error_table::lesson_parameters));
        return 0;
    }
    // endregion: lessons
    std::cerr << "unknown lesson: " << lesson << '\n';
    return 2;
}
