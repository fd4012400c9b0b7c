// The arithmetic and the text that every lesson shares (spec/numerics.md).
#pragma once

#include <charconv>
#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#ifdef __FAST_MATH__
#error "-ffast-math reorders sums and assumes that there is no NaN (NUM-2, NUM-3)"
#endif

namespace numerics {

inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

// Divides as reals, even when given integers, so 0 / 0 is NaN and not a crash (NUM-3).
inline double divide(double dividend, double divisor) { return dividend / divisor; }

class Generator {
public:
    explicit Generator(std::uint32_t seed) : state_(seed) {}

    // Unsigned arithmetic wraps, which is the "mod 2^32" of GEN-1.
    double draw() {
        state_ = state_ * 1664525U + 1013904223U;
        return state_ / 4294967296.0; // GEN-2
    }

    std::uint32_t state() const { return state_; }

private:
    std::uint32_t state_;
};

// The last bit of std::exp depends on the platform, so we compute it (EXP-1, EXP-2).
inline double exp(double x) {
    constexpr double near_limit = 0.3465735912322998;
    constexpr double far_limit = 1.0397205352783203;
    constexpr double inv_ln2 = 1.4426950408889634;
    constexpr double ln2_hi = 0.6931471803691238;
    constexpr double ln2_lo = 1.9082149292705877e-10;
    constexpr double p1 = 0.16666666666666602;
    constexpr double p2 = -0.0027777777777015593;
    constexpr double p3 = 6.613756321437934e-05;
    constexpr double p4 = -1.6533902205465252e-06;
    constexpr double p5 = 4.1381367970572385e-08;

    if (std::isnan(x))
        return x;
    if (x > 709.782712893384)
        return std::numeric_limits<double>::infinity();
    if (x < -745.1332191019411)
        return 0;
    const double magnitude = std::abs(x);
    if (magnitude < 0x1p-28)
        return 1 + x;

    const int sign = x < 0 ? -1 : 1;
    int k = 0;
    if (magnitude >= far_limit)
        k = static_cast<int>(inv_ln2 * x + 0.5 * sign);
    else if (magnitude >= near_limit)
        k = sign;

    const double hi = x - k * ln2_hi;
    const double lo = k * ln2_lo;
    const double r = hi - lo;
    const double t = r * r;
    const double c = r - t * (p1 + t * (p2 + t * (p3 + t * (p4 + t * p5))));
    const double y = 1 - ((lo - (r * c) / (2 - c)) - hi);
    return std::ldexp(y, k);
}

// Adds one in the last place of a decimal number, carrying as on paper.
inline void round_up(std::string& text) {
    for (auto digit = text.rbegin(); digit != text.rend(); ++digit) {
        if (*digit == '.')
            continue;
        if (*digit != '9') {
            ++*digit;
            return;
        }
        *digit = '0';
    }
    text = "1" + text;
}

// printf and streams round a tie to even and may follow a locale. So we write out the exact
// value with to_chars, which has no locale, and round it ourselves (FIX-1, FIX-2).
inline std::string fixed(double x, int digits) {
    if (digits < 0 || digits > 10)
        throw std::invalid_argument("digits must be from 0 to 10");
    if (std::isnan(x))
        return "NaN";
    const std::string sign = x < 0 ? "-" : "";
    if (std::isinf(x))
        return sign + "Infinity";

    constexpr int most_whole_digits = 309; // No double has more than these.
    constexpr int most_decimals = 1074;
    std::string text(most_whole_digits + 1 + most_decimals, '0');
    std::to_chars(text.data(), text.data() + text.size(), std::abs(x), std::chars_format::fixed,
                  most_decimals);

    const std::size_t cut = text.find('.') + 1 + static_cast<std::size_t>(digits);
    const bool half_or_more = text[cut] >= '5';
    text.resize(digits == 0 ? cut - 1 : cut);
    if (half_or_more)
        round_up(text);
    return sign + text;
}

using Lines = std::vector<std::string>;

// A named group of printed lines.
struct Section {
    std::string_view name;
    Lines lines;
};

// Fills each {} in turn, as std::format would; g++ has that only from version 13.
inline std::string fill(std::string_view pattern, std::initializer_list<std::string> values) {
    std::string line;
    for (const std::string& value : values) {
        const std::size_t gap = pattern.find("{}");
        line.append(pattern.substr(0, gap)).append(value);
        pattern.remove_prefix(gap + 2);
    }
    return line.append(pattern);
}

} // namespace numerics
