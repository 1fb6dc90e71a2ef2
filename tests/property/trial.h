/* Runs the programs in the current folder, on files named `given`, `expected`, `got` and `said`. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    FILE *given, *expected;
} Trial;

/* A list of arguments. Those that are empty are left out. */
#define ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Names the puzzle in failures. */
void trial_subject(const char *subject, int seed);

/* Runs the program that an environment variable names, from `given` to `got` and `said`. Returns
 * its exit status, or -1 if it has none. */
int run(const char *program, const char *const *arguments);

Trial trial_begin(void);

/* Closes the trial's files, runs query and compares. An expected line may be several, between
 * bars, of which any will do. The exit status must be 1 if a line starts with `>` or is a
 * verdict that fails, and else 0. */
void trial_end(Trial trial, const char *const *arguments);

/* Whether the start of the file holds this text. */
bool file_holds(const char *name, const char *text);

FILE *open_file(const char *name, const char *mode);

/* Counts a comparison. If it failed, prints what it was, the last command and its messages. */
bool verdict(bool passed, const char *what);

/* Returns the exit status. */
int trial_summary(void);
