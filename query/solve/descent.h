/* Finds moves by the distances of a state's successors, for when the one stored will not do. */
#pragma once

#include "query/solve/solver.h"

/* Flags the lanes among `wanted` that `move`, as the user sees it, takes one step closer. */
void moves_closer(const Solver *solver, const Posed *posed, const int32_t *distances,
                  const Lanes wanted, uint8_t move, Lanes closer);

/* Gives the first solution in the user's move order, in the table's frame. Uses up the states. */
void descend(const Solver *solver, Posed *posed, const Answers *answers);
