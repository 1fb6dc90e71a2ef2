/* How many states can reach a puzzle's goal, worked out without visiting many. */
#pragma once

#include "lib/puzzle/puzzle.h"
#include "lib/table/format.h"

typedef struct {
    long double states;
    Certainty certainty;
} Census;

/* States that count as one must be one already, but for their twists. An estimate is within a
 * factor of 2; where none can be trusted, the census is an upper bound. `likely` is the best guess
 * in any case. False when out of memory. */
bool take_census(const Puzzle *puzzle, Census *census, long double *likely);
