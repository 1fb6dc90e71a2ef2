/* Tests a distance for each entry of a numbering against the entry's successors. */
#pragma once

#include "gen/verify/verify.h"

typedef struct {
    const Numbering *numbering;
    Plane *distances;
    Plane *moves; /* NULL, or each must be the first that gets closer */
    uint32_t depths;
    const uint64_t *counts; /* for each run, for each depth */
    const char *title;
    uint32_t jobs;
} Claim;

bool verify_distances(const Claim *claim, Error *error);

/* The search's distances as a plane in memory, to plane_close(). */
void plane_of_search(Plane *plane, const Search *search, uint32_t width, uint32_t jobs);
