#include "numerics.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "support.h"

// The x87 unit works in 80 bits. On 32-bit x86, build with -msse2 -mfpmath=sse.
#if FLT_EVAL_METHOD == 2
#error "NUM-1 needs each operation rounded to binary64"
#endif

double draw(Generator *generator) {
    // Unsigned arithmetic wraps, which is the mod 2^32 of GEN-1.
    generator->state = generator->state * 1664525u + 1013904223u;
    return generator->state / 4294967296.0;
}

// EXP-2. Hexadecimal literals state the bits exactly.
static const double NEAR = 0x1.62e43p-2;
static const double FAR = 0x1.0a2b2p0;
static const double INV = 0x1.71547652b82fep0;
static const double LN2HI = 0x1.62e42feep-1;
static const double LN2LO = 0x1.a39ef35793c76p-33;
static const double P1 = 0x1.555555555553ep-3;
static const double P2 = -0x1.6c16c16bebd93p-9;
static const double P3 = 0x1.1566aaf25de2cp-14;
static const double P4 = -0x1.bbd41c5d26bf1p-20;
static const double P5 = 0x1.6376972bea4d0p-25;

// The k for which exp(x) is 2^k times a number near 1.
static int power_of_two(double x) {
    int sign = x < 0 ? -1 : 1;
    if (fabs(x) < NEAR) {
        return 0;
    }
    if (fabs(x) < FAR) {
        return sign;
    }
    return (int)(INV * x + 0.5 * sign);
}

double portable_exp(double x) {
    if (isnan(x)) {
        return x;
    }
    if (x > 709.782712893384) {
        return INFINITY;
    }
    if (x < -745.1332191019411) {
        return 0;
    }
    if (fabs(x) < 0x1p-28) {
        return 1 + x;
    }
    int k = power_of_two(x);
    double hi = x - k * LN2HI;
    double lo = k * LN2LO;
    double r = hi - lo;
    double t = r * r;
    double c = r - t * (P1 + t * (P2 + t * (P3 + t * (P4 + t * P5))));
    double y = 1 - ((lo - (r * c) / (2 - c)) - hi);
    return ldexp(y, k);
}

// Adds one in the last place of a decimal that starts with a spare 0.
static void increment(char *last) {
    for (; *last == '9' || *last == '.'; last--) {
        if (*last == '9') {
            *last = '0';
        }
    }
    ++*last;
}

const char *fixed(double x, int digits) {
    if (isnan(x)) {
        return "NaN";
    }
    if (isinf(x)) {
        return x < 0 ? "-Infinity" : "Infinity";
    }
    // printf sends a tie to the even digit, and FIX-1 sends it up. So ask for all 1074 decimals
    // that a double can have, and round here. The port never calls setlocale: the point is a '.'.
    char *text = formatted("0%.1074f", fabs(x));
    char *point = strchr(text, '.');
    if (point[digits + 1] >= '5') {
        increment(point + digits);
    }
    point[digits == 0 ? 0 : digits + 1] = '\0';
    return formatted("%s%s", x < 0 ? "-" : "", text[0] == '0' ? text + 1 : text);
}
