/* query's command line. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "lib/notation/sequence.h"
#include "lib/solve/population.h"
#include "query/input/columns.h"
#include "query/output/grade.h"

typedef struct {
    const char *puzzle;
    char *const *states; /* ends with NULL */
    const char **inputs; /* ends with NULL; to free() */
    const char *folder;
    uint32_t jobs;

    bool labelled, pairs, scramble, header, lines;
    Columns columns;
    const char *to, *from;

    bool quiet, distance_only, json, all, show, svg, check;
    const char *format, *unsolvable;
    Notation notation;

    CheckMode check_mode;
    bool one_state; /* under --check, the operands are the state that the files answer */
    uint32_t slack;
    uint64_t limit; /* of solutions for each record, under --all */

    int32_t max_depth;
    double time_limit;

    bool stats;
    bool from_table; /* --every or --random */
    bool answers;    /* some option asks for the answers to those states */
    Selection selection;
} Options;

/* Ends the process on a usage error. */
Options options_parse(int argc, char **argv);
