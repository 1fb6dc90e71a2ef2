/* A permutation of one row, as byte shuffles. Each vector of the new row is put together from those
 * vectors of the old row that any of the puzzle's moves takes its cells from. All moves thus run
 * through the same loop, which the processor can predict. */
#pragma once

#include "lib/puzzle/pack.h"

/* What one vector of the old row gives to one vector of the new. */
typedef struct {
    Vector places, mask;
    Vector twists; /* only in a vector's first part */
    uint16_t from; /* the old vector's first cell */
    bool last;     /* of its new vector */
} ShufflePart;

struct Shuffle {
    const ShufflePart *parts;
};

/* Gives each of the puzzle's moves its shuffle. False when out of memory. */
bool shuffles_plan(Puzzle *puzzle);

/* `after` may not be `before`. */
INLINE void shuffle_row(const Puzzle *puzzle, const Shuffle *shuffle, size_t size,
                        const uint8_t *before, uint8_t *restrict after)
{
    const ShufflePart *part = shuffle->parts;
    for (size_t cell = 0; cell < size; cell += VECTOR_SIZE) {
        Vector cells = part->twists;
        do
            cells += vector_look_up(vector_load(before + part->from), part->places) & part->mask;
        while (!part++->last);
        vector_store(after + cell, vector_wrap(cells, vector_load(puzzle->modulus + cell)));
    }
}
