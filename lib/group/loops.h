/* Which states of a board on any graph can be solved. Each tour of the blank, from its home and
 * back, permutes the tiles, and those permutations are a group. A state can be solved if that group
 * solves it once its blank has been slid home (Wilson 1974). */
#pragma once

#include "lib/puzzle/puzzle.h"

/* Whether a board is no rectangle, which parity settles, and each of its loops has room as a move.
 */
bool loops_apply(const Puzzle *board);

/* Returns the puzzle whose moves are the loops from this home, to puzzle_free(); NULL when out of
 * memory. */
Puzzle *loops_create(const Puzzle *board, uint32_t home);

/* Slides the blank to a cell by a shortest way. False if there is none. */
bool slide_blank_to(const Puzzle *board, uint32_t cell, uint8_t *state);
