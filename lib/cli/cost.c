#include "lib/cli/cost.h"

#include "lib/cli/report.h"
#include "lib/index/index.h"
#include "lib/index/pattern.h"

/* The search holds three bitmaps beside its results. The depth is not known in advance; few puzzles
 * need more than six bits for it, which compress to about three; moves compress to half. */
enum { SEARCH_BITS = 3, DISTANCE_BITS = 6, STORED_DISTANCE_BITS = 3 };

uint32_t goals_to_build(const Puzzle *puzzle)
{
    return puzzle->sliding && puzzle->cells <= MAX_CELLS_FOR_EVERY_GOAL ? puzzle->cells : 1;
}

Cost estimate_cost(const Puzzle *puzzle)
{
    Index *index = allocated(index_analyse(puzzle));
    Cost cost = {.states = index->states};
    index_free(index);
    for (uint32_t number = 0; number < puzzle->pattern_count; number++) {
        Pattern *pattern = allocated(pattern_create(puzzle, number));
        const long double entries = pattern_entries(pattern);
        pattern_free(pattern);
        cost.entries += entries;
        cost.memory = MAX(cost.memory, entries * (SEARCH_BITS + 1) / 8);
        cost.disk += entries / 8;
        cost.seconds += entries * 4e-9L;
    }
    if (puzzle->pattern_count > 0)
        return cost;
    const uint32_t move_bits = highest_bit(puzzle->move_count - puzzle->sliding) + 1;
    cost.entries = cost.states * goals_to_build(puzzle);
    cost.memory = cost.entries * (SEARCH_BITS + DISTANCE_BITS + move_bits) / 8;
    cost.disk = cost.entries * (STORED_DISTANCE_BITS + move_bits / 2.0L) / 8;
    cost.seconds = cost.entries * 1e-8L;
    return cost;
}
