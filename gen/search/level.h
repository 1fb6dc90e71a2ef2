/* One level of the search. Each row finds its own new states, so threads never share a write and
 * the result does not depend on them. */
#pragma once

#include "gen/search/search.h"

/* The states at one depth. A row's bits mean nothing while its count is 0. */
typedef struct {
    uint8_t *bits;
    uint16_t *counts;
} Frontier;

typedef struct {
    const SearchPlan *plan;
    Search *search;
    uint32_t depth;
    Frontier previous, current;
    uint16_t *seen_counts;
} Level;

void level_expand(const Level *level, uint32_t first_row, uint32_t end_row);
