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

/* A state at the goal: its open slots have the pieces that are left over, in ascending order, and
 * its open twists are 0. */
void goal_first_state(const Puzzle *puzzle, const Goal *goal, uint8_t *state);

/* Whether the goal is simply one state of a puzzle in which some pieces are painted alike and some
 * have no twist. It is not if a piece is both named and left over, or if pieces that look alike
 * have an open twist in one slot and a set one in another. */
bool goal_is_closed(const Puzzle *puzzle, const Goal *goal);

/* How many states meet the goal, legal or not. Twists that no goal cares for make no difference. */
long double goal_count_states(const Puzzle *puzzle, const Goal *goal);

/* Draws anew the cells whose mask is 0, or all of them if `mask` is NULL. */
void state_shuffle(const Puzzle *puzzle, const uint8_t *mask, uint64_t *seed, uint8_t *state);

/* Gives each lane a legal state of any goal. */
void pack_draw_goals(const Puzzle *puzzle, uint64_t *seed, Pack *states);

/* Returns false to end the visit. */
typedef bool StateVisitor(void *context, const uint8_t *state);

/* Visits every legal state that is a goal once, with 0 for the twists that no goal cares for.
 * False if the visitor ended it. */
bool visit_goal_states(const Puzzle *puzzle, StateVisitor *visit, void *context);

bool has_one_goal_state(const Puzzle *puzzle);
