/* The symmetries of a puzzle, found from its moves alone.
 *
 * A symmetry is a way to look at the puzzle, turned or in a mirror, in which every move looks like
 * some move. It need not be one of the definition's rotations, nor keep the goal. */
#pragma once

#include "lib/puzzle/permutation.h"

/* Seen through a symmetry, a cell shows its source's piece or twist. A twist is first negated, if
 * the cell is mirrored, and then gains the image's. */
typedef struct {
    Image *cells;
    bool *mirrored;
} Symmetry;

/* Finds up to `most`, the identity first, and returns how many; 0 when out of memory. The search
 * has a budget, so it may miss some. */
uint32_t find_symmetries(const Puzzle *puzzle, Arena *arena, Symmetry *found, uint32_t most);
