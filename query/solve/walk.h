/* Follows the stored moves from a pack of states to their goals, all lanes in step. */
#pragma once

#include "query/solve/solver.h"

/* Uses up `states`. */
void walk(const Solver *solver, Pack *states, const Answers *answers);
