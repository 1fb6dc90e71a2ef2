/* From a definition to a table on disk. */
#pragma once

#include "lib/definition/definition.h"
#include "lib/table/folders.h"

typedef struct {
    const char *name;   /* of the table */
    const char *source; /* the definition's file */
    const char *folder; /* that the table goes in; it exists */
    const char *path;   /* of the table */
    Definition definition;
    uint32_t jobs;
} Order;

typedef struct {
    uint64_t file_size;
    uint64_t states; /* reachable from the definition's goal; for patterns, the entries */
    uint32_t depth;
    uint32_t patterns;
} Built;

bool build_table(const Order *order, Built *built, Error *error);
