/* Breadth-first search from the goals, over inverse moves, with a bit for each entry. */
#pragma once

#include "gen/search/graph.h"
#include "lib/base/error.h"

/* A number for each entry, as one bitmap for each of its bits; NULL where that bit is always 0. */
typedef struct {
    uint8_t *bit[16];
} Slices;

typedef struct {
    const char *title;      /* for the progress line */
    uint32_t distance_mask; /* the bits of each distance to keep */
    bool with_moves;
    uint32_t jobs;
} SearchPlan;

typedef struct {
    size_t size; /* of each bitmap, in whole words */
    uint8_t *seen;
    Slices distance;
    Slices move; /* the first in move order that gets closer */
    uint32_t move_bits;
    uint32_t runs, depths;
    uint64_t *counts; /* for each depth, for each run */
    bool has_gaps;    /* some entry, other than padding, can't reach the goal */
} Search;

/* These fail only if the states lie deeper than a table can say. Free the search even then. */
bool search_numbering(Search *search, const Numbering *numbering, const SearchPlan *plan,
                      Error *error);

/* Its bitmaps go row by row, with the columns padded to whole bytes, unlike the table's. */
bool search_tiles(Search *search, const TilePattern *pattern, const SearchPlan *plan, Error *error);

void search_free(Search *search);

/* The distance of one entry, or UINT16_MAX if it has none. */
uint16_t search_distance(const Search *search, uint64_t entry);

#define TOO_DEEP "%s: some states need more than %d moves, the most that a table holds"
