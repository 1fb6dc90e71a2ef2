/* Tests a distance for each entry of a numbering against the entry's successors. */
#pragma once

#include "gen/verify/verify.h"

typedef struct {
    const Numbering *numbering;
    Plane *distances;
    Plane *moves; /* each must be the first that gets closer */
    uint32_t depths;
    const uint64_t *counts; /* for each run, for each depth */
    const char *title;
    uint32_t jobs;
} Claim;

bool verify_distances(const Claim *claim, Error *error);
