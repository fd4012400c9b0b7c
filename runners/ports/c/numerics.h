// The generator, exp and fixed decimals of spec/numerics.md.
//
// Build with -ffp-contract=off and without -ffast-math (NUM-1, NUM-2). Dividing doubles needs no
// helper: 0.0 / 0.0 is already NaN (NUM-3).
#ifndef NUMERICS_H
#define NUMERICS_H

#include <stdint.h>

enum { MAX_DIGITS = 10 };

// The state starts as the seed (GEN-1).
typedef struct {
    uint32_t state;
} Generator;

// A real in [0, 1). Never call it twice in one expression: C may make the calls in either order.
double draw(Generator *generator);

// The exp of EXP-1 and EXP-2. The last bit of the one in <math.h> depends on the platform.
double portable_exp(double x);

// x with 0 to MAX_DIGITS decimals, as JavaScript's toFixed writes it (FIX-1, FIX-2).
const char *fixed(double x, int digits);

#endif
