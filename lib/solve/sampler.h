/* Draws states from the puzzle itself, where the table has no quick way to pick one.
 *
 * Unsolvable states come from shuffling the pieces, and so do the solvable states of a rectangle.
 * In a group, solvable states come from its chain. All of those are uniform. Any other puzzle gets
 * a long random walk from its goal, which is only nearly so. */
#pragma once

#include "lib/solve/method.h"

/* Returns NULL on failure. */
Population *sampler_create(Solver *solver, const Question *question, bool solvable, Error *error);
