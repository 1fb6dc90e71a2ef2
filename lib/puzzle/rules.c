#include "lib/puzzle/rules.h"

#include "lib/base/random.h"

INLINE void pack_wander_body(const Puzzle *puzzle, Pack *states, uint64_t *seed, Pack *spare)
{
    Lanes moves;
    Lanes coins;
    puzzle->rules->undo(puzzle, states, (uint32_t)random_below(seed, puzzle->move_count), spare,
                        moves);
    for (size_t l = 0; l < LANES; l += 8)
        store_word(coins + l, random_word(seed));
    EACH_LANE (l)
        coins[l] = flag(coins[l] & 1) & flag(moves[l] != NO_MOVE);
    pack_blend(puzzle, states, spare, coins);
}
VECTORIZED(extern, pack_wander, (const Puzzle *puzzle, Pack *states, uint64_t *seed, Pack *spare),
           (puzzle, states, seed, spare))
