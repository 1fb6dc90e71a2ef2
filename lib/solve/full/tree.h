/* The stored moves of a full table form a tree, with the goals as its roots. Walking it outwards
 * visits every solvable state once, even where the numbering can't give an entry's state. */
#pragma once

#include "lib/solve/full/full.h"

typedef struct {
    const Full *full;
    uint32_t max_depth;
    uint8_t *rows; /* a stack of the states that are yet to be visited */
    uint16_t *depths;
    size_t size, capacity;
    uint64_t left; /* of the states that the table claims to have */
    Pack *packs;
    bool failed; /* memory ran out */
} Tree;

/* False when out of memory. Free the tree in any case. */
bool tree_start(Tree *tree, const Full *full, uint32_t max_depth);
void tree_free(Tree *tree);

/* Gives up to LANES more states of the numbered puzzle, and their depths. Returns 0 at the end,
 * also if a damaged table leads to more states than it has. */
uint32_t tree_next(Tree *tree, Pack *states, uint16_t *depths);
