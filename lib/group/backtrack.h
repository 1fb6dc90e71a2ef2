/* Which states a group can solve, and how many there are, when pieces may be identical.
 *
 * With distinct pieces each level of the chain has one reducer that solves its cell. With identical
 * pieces any of them will do there, but the choice may spoil a later cell, so the choices are
 * searched depth first. That is quick for the puzzles that people build, but not for all, so each
 * search has a budget. */
#pragma once

#include "lib/group/chain.h"

typedef struct {
    Chain *chain;
    uint16_t *orbits;     /* for each level, the orbits of the group that is left there */
    uint64_t *signatures; /* for each level, a hash of the pieces that the goal has in each orbit */
} Group;

typedef enum { REACH_NO, REACH_YES, REACH_UNKNOWN } Reach;

/* Whether the functions below apply: the moves are a group, and the goal is a single state, but for
 * twists that it does not care for. */
bool group_applies(const Puzzle *puzzle);

/* False when out of memory. Free the group even then. */
bool group_create(Group *group, const Puzzle *puzzle);
void group_free(Group *group);

/* Whether some sequence of moves solves the state. */
Reach group_reaches_goal(const Group *group, const uint8_t *state);

/* How many states can be solved; 0 if that could not be worked out. */
long double group_count_states(const Group *group);
