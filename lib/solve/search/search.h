/* Iterative-deepening A* (Korf 1985), with the solver's heuristic: rounds of depth-first search,
 * each with a longer limit, until one finds a solution. */
#pragma once

#include "lib/solve/solver.h"

/* The most moves that a search with patterns tries. */
enum { MAX_SEARCH_DEPTH = 1000 };

/* As solver_solve. It spreads the records over the question's threads, and a hard record too. */
bool search_records(Solver *solver, const Question *question, Records records,
                    const Answers *answers, const Listener *listener, Error *error);

/* As solver_list. */
bool search_list(Solver *solver, const Question *question, const uint8_t *record,
                 SolutionVisitor *visit, const Listener *listener, Error *error);
