/* Lists every shortest solution of each record, in move order. */
#pragma once

#include "query/solve/solver.h"

/* `answer` holds one distance and one solution. */
typedef void SolutionVisitor(void *context, uint32_t record, const Answers *answer);

/* Visits the solutions of records 0 to count - 1, or once with UNSOLVABLE. There must be room to
 * read a whole number of packs. It stops if the table proves damaged. */
void visit_every_solution(const Solver *solver, const uint8_t *records, size_t step, uint32_t count,
                          SolutionVisitor *visit, void *context);
