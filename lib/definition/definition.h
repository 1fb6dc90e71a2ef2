/* Reads a definition; docs/definitions.md describes the language. */
#pragma once

#include <stddef.h>

#include "lib/base/error.h"
#include "lib/puzzle/puzzle.h"

enum { MAX_DEFINITION_SIZE = 1 << 20 };

/* All that a table needs to remember about its puzzle. */
typedef struct {
    const char *text;
    size_t size;
    const char *kept_moves; /* names between commas; empty keeps all */
    bool quarter;           /* a move and its inverse, and no other power */
    bool multi_tile;        /* sliding several tiles in a line is one move */
} Definition;

/* Returns a puzzle to free(), or NULL with "FILE:LINE: cause". */
Puzzle *definition_parse(const Definition *definition, const char *file, Error *error);
