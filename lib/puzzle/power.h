/* Powers of permutations, and the moves that are made from the powers of listed moves. */
#pragma once

#include "lib/puzzle/permutation.h"

enum {
    MAX_TURNS = 9999999, /* as many digits as a Move's name has room for */
    HUGE_ORDER = INT32_MAX,
};

static inline uint64_t common_divisor(uint64_t one, uint64_t other)
{
    while (other != 0) {
        const uint64_t rest = one % other;
        one = other;
        other = rest;
    }
    return one;
}

/* The least power that changes nothing, or HUGE_ORDER if that is smaller. */
int32_t permutation_order(const Puzzle *puzzle, const Image *permutation);

/* The permutation made `turns` times, backwards if negative. `power` may not be `permutation`. */
void permutation_power(const Puzzle *puzzle, const Image *permutation, int32_t turns, Image *power);

/* A power of a listed move, named as cubers name it. It points to `permutation` and, if the puzzle
 * has blocks, to `touched`; each needs room for the puzzle's cells. */
Move move_power(const Puzzle *puzzle, uint32_t listed, int32_t turns, Image *permutation,
                uint8_t *touched);

/* The same, with its arrays in the puzzle's arena. False when out of memory. */
bool move_allocate_power(Puzzle *puzzle, uint32_t listed, int32_t turns, Move *move);

/* Whether two moves are legal in the same states and do the same there. */
bool move_same_effect(const Puzzle *puzzle, const Move *one, const Move *other);
