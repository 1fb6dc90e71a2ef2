/* query's command line. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "lib/notation/sequence.h"
#include "query/input/columns.h"

enum { ANY_DEPTH = INT32_MAX };

typedef struct {
    const char *puzzle;
    char *const *states; /* ends with NULL */
    const char **inputs; /* ends with NULL; to free() */
    const char *folder;
    uint32_t jobs;

    bool labelled, pairs, scramble, header, lines;
    Columns columns;
    const char *to, *from;

    bool quiet, distance_only, json, all, show, check;
    const char *format, *unsolvable;
    Notation notation;

    bool stats, random;
    uint64_t random_count, seed;
    int32_t min_depth, max_depth; /* -1 for unsolvable states; 0 to ANY_DEPTH unless given */
} Options;

/* Ends the process on a usage error. */
Options options_parse(int argc, char **argv);
