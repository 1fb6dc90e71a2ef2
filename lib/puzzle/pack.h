/* LANES states side by side, cell by cell, so that one instruction handles a cell of them all. */
#pragma once

#include "lib/base/lanes.h"
#include "lib/puzzle/puzzle.h"

enum { ROW_UNIT = 16 };

typedef struct {
    _Alignas(LANES) Lanes home; /* sliding boards: the cell where the lane's goal has its blank */
    Lanes cell[MAX_CELLS + 1];
} Pack;

/* Arrays of states keep each in a row of this many bytes. */
INLINE size_t row_size(const Puzzle *puzzle)
{
    return round_up(puzzle->cells, ROW_UNIT);
}

/* Loads the cells of LANES rows that lie `step` bytes apart. */
void pack_load(const Puzzle *puzzle, Pack *pack, const uint8_t *rows, size_t step);

/* Puts one state in every lane, as its own goal. */
void pack_fill(const Puzzle *puzzle, Pack *pack, const uint8_t *state);

void pack_get(const Puzzle *puzzle, const Pack *pack, size_t lane, uint8_t *state);
void pack_set(const Puzzle *puzzle, Pack *pack, size_t lane, const uint8_t *state);

void pack_find_blank(const Puzzle *puzzle, const Pack *pack, Lanes blank);

/* Makes each lane's own move. NO_MOVE, or a move off the board, changes nothing. */
void pack_move(const Puzzle *puzzle, const Pack *before, const Lanes moves, Pack *after);

/* Makes the same move in every lane. */
void pack_move_all(const Puzzle *puzzle, const Pack *before, uint32_t move, Pack *after);

/* Renames and retwists the distinct pieces of `states` in the way that turns `from` into `to`.
 * The moves that led from a state to `from` then lead from the renamed state to `to`. */
void pack_rename(const Puzzle *puzzle, const Pack *states, const Pack *from, const Pack *to,
                 Pack *renamed);
