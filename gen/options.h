/* gen's command line. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    bool verify, list, quiet, quarter;
    const char *folder; /* NULL: the usual places */
    const char *name;   /* NULL: after the definition's file */
    const char *kept_moves;
    uint32_t jobs;
    const char *const *operands; /* ends with NULL */
} Options;

/* Ends the process on a usage error. */
Options options_parse(int argc, char **argv);
