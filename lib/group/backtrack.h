/* Which states a group can take to one goal, and how many there are, when pieces may be identical
 * and the goal may be partial.
 *
 * With distinct pieces each level of the chain has one reducer that solves its cell. With identical
 * pieces any of them will do there, but the choice may spoil a later cell, so the choices are
 * searched depth first. That is quick for the puzzles that people build, but not for all, so each
 * search has a budget. The cells that the goal leaves open end the base, and need no search. */
#pragma once

#include "lib/group/chain.h"

typedef struct {
    Chain *chain;    /* its arena holds the other arrays */
    Goal goal;       /* its cells are a valid state */
    uint32_t levels; /* of the chain, up to the last whose cell the goal names */
    bool closed;     /* as goal_is_closed says */

    /* These rule choices out early. They are NULL if distinct pieces and an exact goal leave none.
     */
    uint16_t *orbits;     /* for each level, the orbits of the group that is left there */
    uint64_t *signatures; /* for each level, a hash of the pieces that the goal has in each orbit */
    uint8_t (*unnamed)[256]; /* by set, as goal_unnamed gives them */
    uint8_t *sum_moduli;     /* by an orbit's first twist: the moves keep its sum modulo this */
} Group;

typedef enum { REACH_NO, REACH_YES, REACH_UNKNOWN } Reach;

/* Whether the moves are a group, and the goal is a single state, but for twists that it does not
 * care for. */
bool group_applies(const Puzzle *puzzle);

/* The goal's cells must be a valid state. False when out of memory. Free the group even then. */
bool group_create(Group *group, const Puzzle *puzzle, const Goal *goal);
void group_free(Group *group);

/* Whether some sequence of moves takes the state to the goal. */
Reach group_reaches_goal(const Group *group, const uint8_t *state);

/* How many different things the moves make of a closed goal, with its open cells left unseen; 0 if
 * that could not be worked out. For any other goal it is a guess. */
long double group_count_images(const Group *group);
