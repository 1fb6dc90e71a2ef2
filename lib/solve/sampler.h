/* Draws states from the puzzle itself, where the table has no quick way to pick one.
 *
 * Unsolvable states come from shuffling the pieces, and so do the solvable states of a rectangle.
 * With no rules, the solvable states of other puzzles come from their groups (solvability.h). All
 * of those are uniform, unless a goal is not closed and few states reach it. Any other puzzle gets
 * long random walks, each from a goal state of its own, which are only nearly so. */
#pragma once

#include "lib/solve/method.h"

/* Returns NULL on failure. */
Population *sampler_create(Solver *solver, const Question *question, bool solvable, Error *error);
