/* Goals that leave pieces or twists open with `?`. */
#pragma once

#include "lib/puzzle/pack.h"

/* Whether there is some piece for whose twist no goal cares. */
bool ignores_twists(const Puzzle *puzzle);

/* States that differ only in twists that no goal cares for count as one. These set them to 0. */
void state_drop_twists(const Puzzle *puzzle, uint8_t *state);
void pack_drop_twists(const Puzzle *puzzle, Pack *states);

/* Whether every goal state has the same pieces as `solved` in the orbit of this slot. */
bool orbit_is_settled(const Puzzle *puzzle, uint32_t slot);

/* Returns false to end the visit. */
typedef bool StateVisitor(void *context, const uint8_t *state);

/* Visits every legal state that is a goal once, with 0 for the twists that no goal cares for.
 * False if the visitor ended it. */
bool visit_goal_states(const Puzzle *puzzle, StateVisitor *visit, void *context);
