// The request loop and its tokens (spec/protocol.md).
#pragma once

#include <bit>
#include <charconv>
#include <cstdint>
#include <iostream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace protocol {

// Removes the text up to the next separator from `rest`, and returns it.
inline std::string_view take(std::string_view& rest, char separator) {
    const std::string_view head = rest.substr(0, rest.find(separator));
    rest.remove_prefix(head.size() < rest.size() ? head.size() + 1 : head.size());
    return head;
}

template <typename Integer>
Integer parse_integer(std::string_view token, int base = 10) {
    Integer value{};
    const char* end = token.data() + token.size();
    const auto result = std::from_chars(token.data(), end, value, base);
    if (result.ec != std::errc{} || result.ptr != end)
        throw std::invalid_argument("bad token: " + std::string(token));
    return value;
}

// A real travels as the 16 hex digits of its bits (WIRE-1).
inline double parse_real(std::string_view token) {
    if (token.size() != 16)
        throw std::invalid_argument("a real needs 16 hex digits: " + std::string(token));
    return std::bit_cast<double>(parse_integer<std::uint64_t>(token, 16));
}

inline std::string real_token(double value) {
    const auto bits = std::bit_cast<std::uint64_t>(value);
    std::string token;
    for (int shift = 60; shift >= 0; shift -= 4)
        token += "0123456789abcdef"[(bits >> shift) & 0xf];
    return token;
}

// A view of a request's NAME=VALUE words (WIRE-2).
class Request {
public:
    explicit Request(std::string_view inputs) : inputs_(inputs) {}

    template <typename Integer = int>
    Integer integer(std::string_view name) const {
        return parse_integer<Integer>(value(name));
    }

    double real(std::string_view name) const { return parse_real(value(name)); }

    std::vector<int> integers(std::string_view name) const {
        std::vector<int> list;
        for (auto rest = value(name); !rest.empty();)
            list.push_back(parse_integer<int>(take(rest, ',')));
        return list;
    }

    std::vector<double> reals(std::string_view name) const {
        std::vector<double> list;
        for (auto rest = value(name); !rest.empty();)
            list.push_back(parse_real(take(rest, ',')));
        return list;
    }

private:
    std::string_view value(std::string_view name) const {
        for (auto rest = inputs_; !rest.empty();) {
            auto word = take(rest, ' ');
            if (take(word, '=') == name)
                return word;
        }
        throw std::invalid_argument("missing input: " + std::string(name));
    }

    std::string_view inputs_;
};

// Collects the marked lines of one reply (WIRE-3).
class Reply {
public:
    explicit Reply(std::string_view id) : id_(id) {}

    void integer(std::string_view name, long long value) { line(name, std::to_string(value)); }

    void real(std::string_view name, double value) { line(name, real_token(value)); }

    template <typename Integer>
    void integers(std::string_view name, const std::vector<Integer>& values) {
        open(name);
        for (const Integer value : values)
            text_.append(" ").append(std::to_string(value));
        text_ += '\n';
    }

    void reals(std::string_view name, const std::vector<double>& values) {
        open(name);
        for (const double value : values)
            text_.append(" ").append(real_token(value));
        text_ += '\n';
    }

    void line(std::string_view name, std::string_view text) {
        open(name);
        text_.append(" ").append(text).append("\n");
    }

    void lines(std::string_view name, const std::vector<std::string>& texts) {
        for (const std::string& text : texts)
            line(name, text);
    }

    void end() {
        open("end");
        text_ += '\n';
    }

    // An error is the whole reply, so it drops any outputs so far (WIRE-6).
    void error(std::string_view message) {
        text_.clear();
        line("error", message);
    }

    const std::string& text() const { return text_; }

private:
    void open(std::string_view name) {
        text_.append("@lockstep ").append(id_).append(" ").append(name);
    }

    std::string id_;
    std::string text_;
};

struct Operation {
    std::string_view name;
    void (*answer)(const Request&, Reply&);
};

using Operations = std::vector<Operation>;

// WIRE-5
inline void hello(const Operations& operations, Reply& reply) {
    std::string names;
    for (const Operation& operation : operations)
        names.append(names.empty() ? "" : " ").append(operation.name);
    reply.integer("version", 1);
    reply.line("operations", names);
}

inline const Operation& find(const Operations& operations, std::string_view name) {
    for (const Operation& operation : operations)
        if (operation.name == name)
            return operation;
    throw std::invalid_argument("unknown operation: " + std::string(name));
}

inline Reply answer(const Operations& operations, std::string_view line) {
    Reply reply(take(line, ' '));
    const std::string_view name = take(line, ' ');
    try {
        if (name == "hello")
            hello(operations, reply);
        else
            find(operations, name).answer(Request(line), reply);
        reply.end();
    } catch (const std::exception& problem) {
        reply.error(problem.what());
    }
    return reply;
}

// Answers each request until standard input ends (WIRE-4).
inline void serve(const Operations& operations) {
    std::ios::sync_with_stdio(false); // Otherwise cin reads one character at a time.
    for (std::string line; std::getline(std::cin, line);) {
        if (line.ends_with('\r'))
            line.pop_back();
        if (!line.empty())
            std::cout << answer(operations, line).text() << std::flush;
    }
}

} // namespace protocol
