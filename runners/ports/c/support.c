#include "support.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Block {
    struct Block *previous;
    max_align_t data[];
} Block;

static Block *newest;

void *allocate(size_t count, size_t size) {
    Block *block = NULL;
    if (count <= (SIZE_MAX - sizeof(Block)) / size) {
        block = calloc(1, sizeof(Block) + count * size);
    }
    if (block == NULL) {
        fputs("out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    block->previous = newest;
    newest = block;
    return block->data;
}

void release_all(void) {
    while (newest != NULL) {
        Block *previous = newest->previous;
        free(newest);
        newest = previous;
    }
}

Ints new_ints(int size) {
    return (Ints){size, allocate(size, sizeof(int))};
}

Reals new_reals(int size) {
    return (Reals){size, allocate(size, sizeof(double))};
}

static char *format_arguments(const char *format, va_list arguments) {
    va_list copy;
    va_copy(copy, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, copy) + 1;
    va_end(copy);
    char *text = allocate(size, 1);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *formatted(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = format_arguments(format, arguments);
    va_end(arguments);
    return text;
}

void add_line(Lines *lines, const char *format, ...) {
    Line *line = allocate(1, sizeof(Line));
    va_list arguments;
    va_start(arguments, format);
    *line = (Line){NULL, format_arguments(format, arguments)};
    va_end(arguments);
    if (lines->last == NULL) {
        lines->first = line;
    } else {
        lines->last->next = line;
    }
    lines->last = line;
}

void print_lines(Lines lines) {
    for (const Line *line = lines.first; line != NULL; line = line->next) {
        puts(line->text);
    }
}
