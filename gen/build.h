/* From a definition to a table on disk. */
#pragma once

#include "gen/destination.h"

typedef struct {
    const char *name;   /* of the table */
    const char *source; /* the definition's file */
    const char *folder; /* that the table goes in; it exists */
    const char *path;   /* of the table */
    const Destination *destination;
    const Puzzle *puzzle; /* that the definition gives */
    Definition definition;
    uint64_t size; /* that the table may have; 0 if none is set */
    uint32_t jobs;
    bool quiet;
    bool dry_run; /* only say what would be built; it needs no folder or path */
} Request;

/* Prints a summary, unless it is to be quiet. */
bool build_table(const Request *request, Error *error);
