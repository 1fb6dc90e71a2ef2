/* A pattern's entries have too few bits for every distance, so each holds one of a few levels. */
#pragma once

#include "gen/search/search.h"
#include "lib/solve/patterns.h"

void choose_levels(Pattern *pattern, const Search *search);

/* The value of an entry at this distance. */
uint32_t level_of(const Pattern *pattern, uint32_t distance);

/* Replaces each of the search's distances by that value. */
void distances_to_levels(const Pattern *pattern, Search *search, uint32_t jobs);
