// The request loop, tokens and replies of spec/protocol.md.
#ifndef PROTOCOL_H
#define PROTOCOL_H

#include <stdint.h>

#include "support.h"

typedef struct Request Request;

// An operation gets its inputs from the request, then puts its outputs.
typedef struct {
    const char *name;
    void (*answer)(Request *request);
} Operation;

// Answers requests until standard input ends. A NULL name ends each table of operations, and NULL
// ends the list of tables.
void serve(const Operation *const tables[]);

// Replies with an error and leaves the operation at once (WIRE-6). The get functions call it on a
// missing or malformed input, so whatever they return is valid.
_Noreturn void reject(Request *request, const char *problem, const char *name);

int get_int(Request *request, const char *name);
int get_int_within(Request *request, const char *name, int low, int high);
int get_count(Request *request, const char *name);
uint32_t get_uint32(Request *request, const char *name);
double get_real(Request *request, const char *name);
Ints get_ints(Request *request, const char *name);
Reals get_reals(Request *request, const char *name);

void put_int(Request *request, const char *name, long long value);
void put_real(Request *request, const char *name, double value);
void put_ints(Request *request, const char *name, Ints values);
void put_uint32s(Request *request, const char *name, const uint32_t *values, int size);
void put_reals(Request *request, const char *name, Reals values);
void put_lines(Request *request, const char *name, Lines lines);

#endif
