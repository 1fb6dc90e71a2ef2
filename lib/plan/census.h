/* How many states can reach a puzzle's goal, worked out without visiting them. */
#pragma once

#include "lib/puzzle/puzzle.h"
#include "lib/table/format.h"

typedef struct {
    long double states;
    Certainty certainty;
} Census;

/* States that count as one must be one already, but for their twists. False when out of memory. */
bool take_census(const Puzzle *puzzle, Census *census);
