/* gen's command line. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "lib/definition/definition.h"

typedef struct {
    bool verify, list, quiet, dry_run;
    uint64_t size;      /* that a table may have; 0 if none is set */
    const char *folder; /* NULL: the usual places */
    const char *name;   /* NULL: after the definition's file */
    Definition variant; /* with no text */
    uint32_t jobs;
    const char *const *operands; /* ends with NULL */
} Options;

/* Ends the process on a usage error. */
Options options_parse(int argc, char **argv);
