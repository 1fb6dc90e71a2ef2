/* Distances and solutions for a run of records. */
#pragma once

#include "lib/base/bits.h"

enum { UNSOLVABLE = -1 };

/* A solution is its moves' numbers, packed from the lowest bits up, and then zeros. */
typedef struct {
    uint32_t bits;  /* for a move: 2, 4 or 8 */
    uint32_t words; /* for a solution */
    uint32_t max_length;
} Packing;

typedef struct {
    Packing packing;
    int32_t *distances;
    uint64_t *solutions; /* NULL if only distances are wanted */
} Answers;

INLINE Answers answers_from(const Answers *answers, size_t first)
{
    return (Answers){answers->packing, answers->distances + first,
                     answers->solutions ? answers->solutions + first * answers->packing.words
                                        : NULL};
}

INLINE uint8_t solution_move(Packing packing, const uint64_t *solution, uint32_t step)
{
    const uint32_t bit = step * packing.bits;
    return (uint8_t)(solution[bit / 64] >> bit % 64 & ((1U << packing.bits) - 1));
}

/* The step must still be zero. */
INLINE void solution_set_move(Packing packing, uint64_t *solution, uint32_t step, uint64_t move)
{
    const uint32_t bit = step * packing.bits;
    solution[bit / 64] |= move << bit % 64;
}
