/* What building a table will take, known before any of it is done. */
#pragma once

#include "lib/puzzle/puzzle.h"

/* A board up to this size gets a table for every cell that a goal's blank may be in. */
enum { MAX_CELLS_FOR_EVERY_GOAL = 10 };

typedef struct {
    long double states;  /* in the index, for one goal */
    long double entries; /* in all the searches */
    long double memory;  /* bytes, without the graph of rows */
    long double disk;    /* bytes */
    long double seconds; /* on two cores */
} Cost;

uint32_t goals_to_build(const Puzzle *puzzle);
Cost estimate_cost(const Puzzle *puzzle);
