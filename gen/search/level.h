/* One level of the search, in its two forms. In both, an entry keeps the first of its moves that
 * leads into the level before. So one-way moves work, and the result does not depend on the
 * threads.
 */
#pragma once

#include "gen/search/search.h"

/* The states at one depth. */
typedef struct {
    uint8_t *bits;
    uint16_t *counts; /* by row, with a graph; a row's bits mean nothing while its count is 0 */
} Frontier;

typedef struct {
    const SearchPlan *plan;
    const Graph *graph;         /* NULL where the rows are not worth using */
    const Numbering *numbering; /* NULL for tiles */
    Search *search;
    uint32_t depth;
    uint64_t last_count, open_count; /* of the states in `previous`, and of those not seen */
    Frontier previous, current;
    uint16_t *seen_counts; /* by row, with a graph */
    uint8_t *offers;       /* by entry, with no graph, if moves are kept */
} Level;

/* These fill in the current frontier, and add it to the search. */
void expand_by_rows(Level *level);
void expand_by_states(Level *level);
