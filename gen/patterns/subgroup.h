/* Patterns that some of the moves leave solved. Kociemba's first phase is one: it keeps just what
 * U, D and the half turns can't change. The more moves a pattern's goal is blind to, the slower its
 * search starts, and the deeper its states lie. */
#pragma once

#include "gen/patterns/sketch.h"

/* Takes moves one by one until what they leave unchanged has at most `most` entries. */
Sketch sketch_of_subgroup(const Regions *regions, long double most, uint64_t *seed);

/* Gives what to add to each piece's twist, so that the moves leave the goal's twists unchanged. */
void find_turns(const Puzzle *puzzle, const Region *region, const uint64_t *moves, uint8_t *turns);
