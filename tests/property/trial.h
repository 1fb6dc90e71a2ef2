/* Runs the programs in the current folder, on files named `given`, `expected` and `got`. */
#pragma once

#include "tests/property/model.h"

typedef struct {
    FILE *given, *expected;
} Trial;

/* Names the puzzle in failures. */
void trial_subject(const char *subject, int seed);

Trial trial_begin(void);

/* Runs a program, whose arguments end with NULL, from `given` to `got`. Returns its exit status. */
int run(const char *program, ...);

/* Closes the trial's files, runs query on the table `p` and compares. Options end with NULL. */
void trial_end(Trial trial, const char *option, const char *value, const char *another);

FILE *open_file(const char *name, const char *mode);
void verdict(bool passed, const char *what, const char *detail);

/* Returns the exit status. */
int trial_summary(void);
