/* The group that a puzzle's moves generate, as a stabiliser chain (Sims 1970).
 *
 * Think of solving the puzzle one cell at a time, in a fixed order, the base. Each cell has a
 * level. Once the earlier cells are solved, the level's piece can only be in certain slots, or have
 * certain twists; each of those is a key. For each key the level has a reducer: a sequence of
 * moves, kept as one permutation, that solves the cell from that key and leaves the earlier cells
 * alone.
 *
 * Every element of the group is undone by exactly one reducer from each level in turn. So the
 * product of the levels' sizes is the group's order, a state that runs out of reducers can't be
 * solved, and the choice of reducers numbers the states with no gaps. */
#pragma once

#include "lib/puzzle/permutation.h"

typedef struct {
    uint16_t cell;
    uint16_t first;   /* of the cell's set; a slot's key counts from there */
    uint8_t home;     /* the key of a solved cell */
    uint8_t range;    /* the keys lie below this */
    uint32_t size;    /* how many of them have a reducer */
    Image **reducers; /* by key; NULL where the key can't occur */
} Level;

typedef struct {
    Arena arena;
    const Puzzle *puzzle;
    long double order;
    Level *levels; /* one for each cell */
} Chain;

/* The base lists every cell, each slot before its twist. Returns NULL when out of memory. */
Chain *chain_create(const Puzzle *puzzle, const uint16_t *base);
void chain_free(Chain *chain);

/* Where the element has the level's piece, or how it has twisted it. */
uint8_t level_key(const Puzzle *puzzle, const Level *level, const Image *element);

/* Makes an element of the group, drawn uniformly, on the state. */
void chain_scramble(const Chain *chain, uint64_t *seed, uint8_t *state);
