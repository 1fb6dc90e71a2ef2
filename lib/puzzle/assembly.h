/* What the parser and the reader of tables share as they put a puzzle together. */
#pragma once

#include <string.h>

#include "lib/puzzle/rules.h"

/* Gives the set its cells, after those of the others. `puzzle->sets` must have room for it. False
 * if that makes too many cells. */
static inline bool puzzle_append_set(Puzzle *puzzle, Set set)
{
    const uint32_t twists = set.orientations > 1 ? set.pieces : 0;
    if (puzzle->cells + set.pieces + twists > MAX_CELLS)
        return false;
    set.first = (uint16_t)puzzle->cells;
    puzzle->cells += set.pieces + twists;
    /* Powers of moves need the moduli before the puzzle is finished. */
    memset(puzzle->modulus + set.first + set.pieces, set.orientations, twists);
    puzzle->sets[puzzle->set_count++] = set;
    return true;
}

static inline bool set_has_piece(const Puzzle *puzzle, const Set *set, uint8_t piece)
{
    return memchr(puzzle->solved + set->first, piece, set->pieces) != NULL;
}
