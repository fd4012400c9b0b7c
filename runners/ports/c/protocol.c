#include "protocol.h"

#include <inttypes.h>
#include <limits.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int size;
    char **at;
} Words;

struct Request {
    const char *id;
    Words words; // the id, the operation, then NAME=VALUE for each input (WIRE-2)
    jmp_buf rejected;
};

// Splits a copy of the text. Empty text has no words.
static Words split_words(const char *text, char separator) {
    Words words = {.size = *text != '\0'};
    for (const char *c = text; *c != '\0'; c++) {
        words.size += *c == separator;
    }
    words.at = allocate(words.size, sizeof(char *));
    char *rest = formatted("%s", text);
    for (int i = 0; i < words.size; i++) {
        words.at[i] = rest;
        rest += strcspn(rest, (char[]){separator, '\0'});
        *rest++ = '\0';
    }
    return words;
}

static void begin_output(Request *request, const char *name) {
    printf("@lockstep %s %s", request->id, name);
}

_Noreturn void reject(Request *request, const char *problem, const char *name) {
    begin_output(request, "error");
    printf(" %s: %s\n", problem, name);
    longjmp(request->rejected, 1);
}

static const char *input(Request *request, const char *name) {
    size_t length = strlen(name);
    for (int i = 2; i < request->words.size; i++) {
        const char *word = request->words.at[i];
        if (strncmp(word, name, length) == 0 && word[length] == '=') {
            return word + length + 1;
        }
    }
    reject(request, "missing input", name);
}

static long long parse_integer(Request *request, const char *name, const char *token, long long low,
                               long long high) {
    char *end;
    long long value = strtoll(token, &end, 10);
    if (end == token || *end != '\0') {
        reject(request, "not an integer", name);
    }
    if (value < low || value > high) {
        reject(request, "out of range", name);
    }
    return value;
}

// A real travels as its bits (WIRE-1). memcpy reinterprets them, where a pointer cast is undefined.
static double parse_real(Request *request, const char *name, const char *token) {
    if (strspn(token, "0123456789abcdefABCDEF") != 16 || token[16] != '\0') {
        reject(request, "not 16 hex digits", name);
    }
    uint64_t bits = strtoull(token, NULL, 16);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

int get_int_within(Request *request, const char *name, int low, int high) {
    return (int)parse_integer(request, name, input(request, name), low, high);
}

int get_int(Request *request, const char *name) {
    return get_int_within(request, name, INT_MIN, INT_MAX);
}

int get_count(Request *request, const char *name) {
    return get_int_within(request, name, 0, INT_MAX);
}

uint32_t get_uint32(Request *request, const char *name) {
    return (uint32_t)parse_integer(request, name, input(request, name), 0, UINT32_MAX);
}

double get_real(Request *request, const char *name) {
    return parse_real(request, name, input(request, name));
}

Ints get_ints(Request *request, const char *name) {
    Words tokens = split_words(input(request, name), ',');
    Ints values = new_ints(tokens.size);
    for (int i = 0; i < tokens.size; i++) {
        values.at[i] = (int)parse_integer(request, name, tokens.at[i], INT_MIN, INT_MAX);
    }
    return values;
}

Reals get_reals(Request *request, const char *name) {
    Words tokens = split_words(input(request, name), ',');
    Reals values = new_reals(tokens.size);
    for (int i = 0; i < tokens.size; i++) {
        values.at[i] = parse_real(request, name, tokens.at[i]);
    }
    return values;
}

void put_int(Request *request, const char *name, long long value) {
    begin_output(request, name);
    printf(" %lld\n", value);
}

void put_real(Request *request, const char *name, double value) {
    put_reals(request, name, (Reals){1, &value});
}

void put_ints(Request *request, const char *name, Ints values) {
    begin_output(request, name);
    for (int i = 0; i < values.size; i++) {
        printf(" %d", values.at[i]);
    }
    putchar('\n');
}

void put_uint32s(Request *request, const char *name, const uint32_t *values, int size) {
    begin_output(request, name);
    for (int i = 0; i < size; i++) {
        printf(" %" PRIu32, values[i]);
    }
    putchar('\n');
}

void put_reals(Request *request, const char *name, Reals values) {
    begin_output(request, name);
    for (int i = 0; i < values.size; i++) {
        uint64_t bits;
        memcpy(&bits, &values.at[i], sizeof bits);
        printf(" %016" PRIx64, bits);
    }
    putchar('\n');
}

void put_lines(Request *request, const char *name, Lines lines) {
    for (const Line *line = lines.first; line != NULL; line = line->next) {
        begin_output(request, name);
        printf(" %s\n", line->text);
    }
}

// WIRE-5
static void answer_hello(Request *request, const Operation *const tables[]) {
    put_int(request, "version", 1);
    begin_output(request, "operations");
    for (int i = 0; tables[i] != NULL; i++) {
        for (const Operation *operation = tables[i]; operation->name != NULL; operation++) {
            printf(" %s", operation->name);
        }
    }
    putchar('\n');
}

static void dispatch(Request *request, const Operation *const tables[]) {
    const char *name = request->words.size > 1 ? request->words.at[1] : "";
    if (strcmp(name, "hello") == 0) {
        answer_hello(request, tables);
        return;
    }
    for (int i = 0; tables[i] != NULL; i++) {
        for (const Operation *operation = tables[i]; operation->name != NULL; operation++) {
            if (strcmp(name, operation->name) == 0) {
                operation->answer(request);
                return;
            }
        }
    }
    reject(request, "unknown operation", name);
}

static void reply(Request *request, const Operation *const tables[]) {
    if (setjmp(request->rejected) == 0) {
        dispatch(request, tables);
        begin_output(request, "end");
        putchar('\n');
    }
    fflush(stdout); // WIRE-4
}

// The next line, or NULL once the input ends. It can be megabytes long (WIRE-2).
static char *read_line(void) {
    size_t length = 0, room = 256;
    char *line = allocate(room, 1);
    int c;
    while ((c = getchar()) != EOF && c != '\n') {
        if (length + 1 == room) {
            room *= 2;
            line = memcpy(allocate(room, 1), line, length);
        }
        if (c != '\r') {
            line[length++] = (char)c;
        }
    }
    return c == EOF && length == 0 ? NULL : line;
}

void serve(const Operation *const tables[]) {
    for (char *line; (line = read_line()) != NULL; release_all()) {
        Words words = split_words(line, ' ');
        if (words.size > 0) {
            Request request = {.id = words.at[0], .words = words};
            reply(&request, tables);
        }
    }
}
