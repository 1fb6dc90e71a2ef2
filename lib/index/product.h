/* The numbering for a group in which only some orbits have identical pieces. It numbers those
 * orbits by their arrangements, and the others by cosets, as two puzzles that make the same moves.
 * The first gives only a part of the row, so a move shuffles the columns just as it does the
 * cosets'. */
#pragma once

#include "lib/index/numbering.h"

bool product_applies(const Puzzle *puzzle);

/* Returns NULL if there are too many states, or when out of memory. */
Numbering *product_create(const Puzzle *puzzle);

/* Returns NULL if the bytes are wrong, with the decoder failed, or when out of memory. */
Numbering *product_decode(const Puzzle *puzzle, Decoder *decoder);
