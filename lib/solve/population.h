/* The solvable states at some range of depths, to be listed or drawn. Each method that knows how
 * deep its states lie has its own ways to do that; lib/solve/survey.h puts them to use. */
#pragma once

#include "lib/solve/solver.h"

/* States come in parts of up to this many, so that threads can share the work. */
enum { PART_SIZE = 4096 };

/* Which states are wanted. */
typedef struct {
    int32_t min_depth, max_depth; /* both UNSOLVABLE for unsolvable states */
    bool every;                   /* else `count` of them are drawn */
    bool unique;
    uint64_t count, seed;
} Selection;

typedef struct Population Population;

/* The functions write rows of the solver's puzzle, and may write up to a whole pack. They need
 * POPULATION_PACKS of scratch. */
struct Population {
    uint64_t size;
    uint64_t parts;     /* of the list */
    bool sequential;    /* calls must come one at a time, and the parts in order */
    atomic_bool failed; /* memory ran out */

    /* Writes one part of the list, and returns how many states it has. */
    uint32_t (*list)(Population *population, uint64_t part, uint8_t *rows, Pack *scratch);

    /* Draws up to LANES states uniformly, and returns how many; that may be none. */
    uint32_t (*draw)(Population *population, uint64_t *seed, uint8_t *rows, Pack *scratch);

    void (*free)(Population *population);
};

enum { POPULATION_PACKS = 10 };
