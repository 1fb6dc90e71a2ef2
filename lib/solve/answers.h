/* Distances and solutions for a run of records. */
#pragma once

#include <stdbool.h>

#include "lib/base/bits.h"

enum { UNSOLVABLE = -1 };

/* A distance below UNSOLVABLE says that a limit stopped the search, and how far it had got: no
 * solution has `depth` moves or fewer. The function is its own inverse. */
INLINE int32_t more_than(int32_t depth)
{
    return -2 - depth;
}

/* A solution is its moves' numbers, packed from the lowest bits up, and then zeros. */
typedef struct {
    uint32_t bits;  /* for a move: 2, 4 or 8 */
    uint32_t words; /* for a solution */
    uint32_t max_length;
} Packing;

/* A bit for each move. */
typedef struct {
    uint64_t words[4];
} MoveSet;

/* What a search took. Both are 0 where the table held the answer. */
typedef struct {
    uint64_t nodes;
    double seconds;
} Effort;

/* Each array has an item for each record. All but the distances may be NULL, if not wanted. */
typedef struct {
    Packing packing;
    int32_t *distances;
    uint64_t *solutions;
    MoveSet *best_moves; /* those that begin a shortest solution */
    Effort *efforts;
} Answers;

INLINE Answers answers_from(const Answers *answers, size_t first)
{
    return (Answers){answers->packing, answers->distances + first,
                     answers->solutions ? answers->solutions + first * answers->packing.words
                                        : NULL,
                     answers->best_moves ? answers->best_moves + first : NULL,
                     answers->efforts ? answers->efforts + first : NULL};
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
