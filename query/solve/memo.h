/* A small puzzle's whole solution fits one word. A large batch keeps each that it has walked, and
 * so soon stops walking. */
#pragma once

#include "query/solve/solver.h"

/* Does nothing if the puzzle is not small enough, or memory is short. */
void memo_create(Solver *solver);
void memo_free(Solver *solver);

void memo_solve(const Solver *solver, const uint8_t *records, size_t step, uint32_t count,
                const Answers *answers);
