/* Chooses which digits of an index make the column. Wide rows spread the cost of an edge over many
 * states, but their maps must stay few and small enough for the cache. */
#pragma once

#include "lib/index/index.h"

/* A map's key has four bits for each slot that the column takes from a split orbit. */
enum { MAX_SPLIT_SLOTS = 14 };

typedef struct {
    const Orbit *split;     /* the one orbit that is only partly in the column, or NULL */
    uint32_t split_kinds;   /* its last kinds, which are */
    uint32_t split_slots;   /* that those kinds fill */
    long double placements; /* of those slots in the orbit */
    bool by_move; /* whole orbits or twists are in the column, so each move has its own maps */
    long double columns;
    long double maps; /* at most */
} ColumnShape;

Layout choose_layout(const Index *index);
ColumnShape column_shape(const Index *index, const Layout *layout);
