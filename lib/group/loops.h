/* Which states of a board on any graph can be solved. Each tour of the blank, from its home and
 * back, permutes the tiles, and those permutations are a group. A state can be solved if that group
 * solves it once its blank has been slid home (Wilson 1974). */
#pragma once

#include "lib/puzzle/puzzle.h"

/* Whether the puzzle is a board with one exact goal, other than a rectangle, which parity settles.
 * Each of its loops must have room as a move. */
bool loops_apply(const Puzzle *board);

/* Returns the puzzle whose moves are the board's loops, to puzzle_free(); NULL when out of memory.
 */
Puzzle *loops_create(const Puzzle *board);

/* Slides the blank to its cell in the goal, which it must be able to reach. */
void slide_blank_home(const Puzzle *board, uint8_t *state);
