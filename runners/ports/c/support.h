// What C leaves to the programmer: memory, strings and lists.
#ifndef SUPPORT_H
#define SUPPORT_H

#include <stddef.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

// Lets the compiler check a format string against the arguments that follow it.
#ifdef __GNUC__
#define PRINTF_LIKE(position) __attribute__((format(printf, position, position + 1)))
#else
#define PRINTF_LIKE(position)
#endif

typedef struct {
    int size;
    int *at;
} Ints;

typedef struct {
    int size;
    double *at;
} Reals;

typedef struct Line {
    struct Line *next;
    char *text;
} Line;

// Lines of text, in order. {0} is the empty list.
typedef struct {
    Line *first, *last;
} Lines;

// Zeroed memory that lasts until release_all, so no other function has anything to free.
// Every string and list in the port comes from here.
void *allocate(size_t count, size_t size);
void release_all(void);

Ints new_ints(int size);
Reals new_reals(int size);

char *formatted(const char *format, ...) PRINTF_LIKE(1);
void add_line(Lines *lines, const char *format, ...) PRINTF_LIKE(2);
void print_lines(Lines lines);

#endif
