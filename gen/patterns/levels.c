#include "gen/patterns/levels.h"

#include "lib/base/pages.h"
#include "lib/base/threads.h"
#include "lib/cli/report.h"

/* The depths that hold less than this share of the states, at the far end, get no level. */
enum { RARE = 500, WORDS_PER_TASK = 1 << 14 };

/* Nearly all pruning happens at the last few depths, where nearly all states lie, so those each get
 * a level. The other levels lie ever further apart below; only nodes beside a solution come there.
 */
void choose_levels(Pattern *pattern, const Search *search)
{
    const uint32_t count = (1U << pattern->width) - search->has_gaps;
    uint64_t states = 0;
    for (uint32_t depth = 0; depth < search->depths; depth++)
        states += search->counts[depth];
    uint32_t top = search->depths - 1;
    for (uint64_t beyond = search->counts[top]; top > 0 && beyond < states / RARE;)
        beyond += search->counts[--top];
    const uint32_t dense = MIN(count * 5 / 8, top + 1);
    const uint32_t sparse = count - dense;
    const uint32_t lowest_dense = top + 1 - dense;
    for (uint32_t value = 0; value < count; value++) {
        const uint32_t below = sparse - MIN(value, sparse);
        const uint32_t level =
            below ? lowest_dense - MAX(below, lowest_dense * below * below / sparse / sparse)
                  : lowest_dense + value - sparse;
        pattern->levels[value] = (uint16_t)(top < count ? MIN(value, top) : level);
    }
    if (search->has_gaps)
        pattern->levels[count] = NO_BOUND;
}

uint32_t level_of(const Pattern *pattern, uint32_t distance)
{
    uint32_t value = (1U << pattern->width) - 1;
    while (pattern->levels[value] > distance)
        value--;
    return value;
}

typedef struct {
    const Pattern *pattern;
    Search *search;
    uint32_t bits; /* of a distance */
} Rounding;

/* Compares 64 distances at a time with each level, bit by bit. */
static void round_run(void *context, uint64_t task)
{
    const Rounding *rounding = context;
    const Pattern *pattern = rounding->pattern;
    uint8_t *const *slices = rounding->search->distance.bit;
    const uint64_t end = MIN((task + 1) * WORDS_PER_TASK, rounding->search->size / 8);
    for (uint64_t word = task * WORDS_PER_TASK; word < end; word++) {
        uint64_t values[4] = {0};
        for (uint32_t value = 1; value < 1U << pattern->width; value++) {
            const uint32_t level = pattern->levels[value];
            uint64_t at_least = level == NO_BOUND ? 0 : UINT64_MAX;
            for (uint32_t bit = 0; bit < rounding->bits && level != NO_BOUND; bit++)
                at_least = level >> bit & 1 ? at_least & load_word(slices[bit] + 8 * word)
                                            : at_least | load_word(slices[bit] + 8 * word);
            /* The levels ascend, so whatever reaches this one had the value before. */
            for (uint32_t changed = value ^ (value - 1), bit = 0; changed >> bit; bit++)
                values[bit] ^= at_least;
        }
        for (uint32_t bit = 0; bit < pattern->width; bit++)
            store_word(slices[bit] + 8 * word, values[bit]);
    }
}

void distances_to_levels(const Pattern *pattern, Search *search, uint32_t jobs)
{
    Rounding rounding = {pattern, search,
                         MAX(highest_bit((search->depths - 1) | 1) + 1, pattern->width)};
    for (uint32_t bit = 0; bit < rounding.bits; bit++)
        if (!search->distance.bit[bit])
            search->distance.bit[bit] = allocated(pages_allocate(search->size));
    run_tasks(jobs, divide_up(search->size / 8, WORDS_PER_TASK), round_run, &rounding);
}
