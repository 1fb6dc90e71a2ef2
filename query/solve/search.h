/* Solves boards too large for a full table, by IDA* over the table's patterns. */
#pragma once

#include "query/solve/solver.h"

/* No board of 16 cells needs more moves: the worst, 2x8, needs 140. */
enum { MAX_SEARCH_DEPTH = 160 };

/* As solver_solve. It spreads the boards over the solver's threads itself. */
void search_boards(const Solver *solver, const uint8_t *records, size_t step, uint32_t count,
                   const Answers *answers);
