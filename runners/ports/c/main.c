// With no argument, serves the protocol. With a lesson's name, prints that lesson.
#include <stdio.h>
#include <string.h>

#include "numerics.h"
#include "protocol.h"
// region: lessons
#include "accuracy_lies.h"
#include "error_table.h"
#include "lesson_operations.h"
// endregion: lessons

static void answer_draws(Request *request) {
    Generator generator = {get_uint32(request, "seed")};
    Reals draws = new_reals(get_count(request, "count"));
    uint32_t *states = allocate(draws.size, sizeof(uint32_t));
    for (int i = 0; i < draws.size; i++) {
        draws.at[i] = draw(&generator);
        states[i] = generator.state;
    }
    put_uint32s(request, "states", states, draws.size);
    put_reals(request, "draws", draws);
}

static void answer_exp(Request *request) {
    Reals x = get_reals(request, "x");
    Reals y = new_reals(x.size);
    for (int i = 0; i < x.size; i++) {
        y.at[i] = portable_exp(x.at[i]);
    }
    put_reals(request, "y", y);
}

static void answer_fixed(Request *request) {
    Reals x = get_reals(request, "x");
    int digits = get_int_within(request, "digits", 0, MAX_DIGITS);
    Lines text = {0};
    for (int i = 0; i < x.size; i++) {
        add_line(&text, "%s", fixed(x.at[i], digits));
    }
    put_lines(request, "text", text);
}

static const Operation NUMERIC_OPERATIONS[] = {
    {"draws", answer_draws},
    {"exp", answer_exp},
    {"fixed", answer_fixed},
    {NULL, NULL},
};

static const Operation *const TABLES[] = {
    NUMERIC_OPERATIONS,
    // region: lessons
    LESSON_OPERATIONS,
    // endregion: lessons
    NULL,
};

int main(int argc, char *argv[]) {
    int status = 0;
    if (argc < 2) {
        serve(TABLES);
        // region: lessons
    } else if (strcmp(argv[1], "accuracy-lies") == 0) {
        print_accuracy_lies();
    } else if (strcmp(argv[1], "error-table") == 0) {
        print_error_table();
        // endregion: lessons
    } else {
        fprintf(stderr, "unknown lesson: %s\n", argv[1]);
        status = 2;
    }
    release_all();
    return status;
}
