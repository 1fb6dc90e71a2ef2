/* Breadth-first search from the goals, over inverse moves. */
#pragma once

#include "gen/search/graph.h"
#include "lib/base/error.h"

/* A number for each entry, as one bitmap for each of its bits; NULL where that bit is always 0. */
typedef struct {
    uint8_t *bit[16];
} Slices;

typedef struct {
    const char *title; /* for the progress line */
    const Graph *graph;
    const uint64_t *goals; /* entries; goal g's states lie in the g-th equal run of rows */
    uint32_t goal_count;
    uint32_t distance_mask; /* the bits of each distance to keep */
    uint32_t move_bits;
    uint32_t jobs;
} SearchPlan;

typedef struct {
    size_t size; /* of each bitmap */
    uint8_t *seen;
    Slices distance;
    Slices move; /* the first in move order that gets closer */
    uint32_t depths;
    uint64_t *counts; /* for each depth, for each goal */
} Search;

/* Free the search even after a failure. */
bool search_run(Search *search, const SearchPlan *plan, Error *error);
void search_free(Search *search);
