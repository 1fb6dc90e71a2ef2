/* Reads a definition; docs/definitions.md describes the language. */
#pragma once

#include <stddef.h>

#include "lib/base/error.h"
#include "lib/puzzle/puzzle.h"

enum { MAX_DEFINITION_SIZE = 1 << 20 };

/* A text, and the variant of its moves that is wanted. */
typedef struct {
    const char *text;
    size_t size;
    const char *kept_moves; /* names between commas; empty keeps all */
    bool quarter;           /* a move and its inverse, and no other power */
    bool multi_tile;        /* sliding several tiles in a line is one move */
    bool version_1;         /* asks for the meaning that release 1.0.0 gave the text */
} Definition;

/* Returns a puzzle for puzzle_free(), or NULL with "FILE:LINE: cause". */
Puzzle *definition_parse(const Definition *definition, const char *file, Error *error);

/* Appends which way each move with a rotation's name was taken, as in "; x y are rotations". */
void describe_rotations(const Puzzle *puzzle, Error *summary);
