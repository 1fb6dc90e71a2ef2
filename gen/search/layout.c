#include "gen/search/layout.h"

#include <stdlib.h>

#include "lib/cli/cost.h"
#include "lib/cli/report.h"

enum {
    MIN_ROWS = 64,     /* fewer can't keep the threads busy */
    WIDE_ENOUGH = 512, /* for an edge's cost not to matter */
    MAX_SPLIT_COLUMNS = 8192,
    MAX_MAP_ENTRIES = 1 << 20,
    MAX_MAPS = 1 << 21,
    TOO_NARROW = 16, /* edges would take most of the time and memory */
    MAX_COUNTED = 1 << 24,
    HASH_BITS = 24,
};

/* At most how many ways the moves have to reorder the pieces in the split slots. */
static long double reorderings(const Puzzle *puzzle, const ColumnShape *shape)
{
    const uint32_t slots = shape->split_slots;
    long double orders = 1;
    for (uint32_t i = 1; i <= slots; i++)
        orders *= i;
    /* A slide carries one tile past some others. */
    return MIN(orders, puzzle->sliding ? slots * slots : shape->placements * puzzle->move_count);
}

ColumnShape column_shape(const Index *index, const Layout *layout)
{
    ColumnShape shape = {.columns = 1, .maps = 1};
    for (uint32_t number = 0; number < index->orbit_count; number++) {
        const Orbit *orbit = &index->orbits[number];
        const uint32_t kinds = layout->orbits[number].column_kinds;
        const bool twists = layout->orbits[number].column_twists;
        uint32_t slots = 0;
        for (uint32_t kind = orbit->kind_count - kinds; kind < orbit->kind_count; kind++) {
            shape.columns *= orbit->kinds[kind].digit.radix;
            slots += orbit->kinds[kind].count;
        }
        shape.columns *= twists ? orbit->twists.radix : 1;
        shape.by_move |= twists || kinds == orbit->kind_count;
        if (kinds > 0 && kinds < orbit->kind_count) {
            shape.split = orbit;
            shape.split_kinds = kinds;
            shape.split_slots = slots;
            shape.placements = ways_to_choose(orbit->size, slots);
            shape.maps = reorderings(index->puzzle, &shape);
        }
    }
    shape.maps *= shape.by_move ? index->puzzle->move_count : 1;
    return shape;
}

/* Counts the reorderings that the moves really make, but for a few that share a hash. */
static uint32_t count_maps(const Puzzle *puzzle, const ColumnShape *shape)
{
    const Orbit *orbit = shape->split;
    uint8_t *seen = allocated(calloc(1 << HASH_BITS, 1));
    uint32_t count = 0;
    State position;
    for (uint32_t i = 0; i < orbit->size; i++)
        position[orbit->slots[i]] = (uint8_t)i;
    for (uint64_t taken = (1U << shape->split_slots) - 1; !(taken >> orbit->size);
         taken = next_combination(taken))
        for (uint32_t move = 0; move < puzzle->move_count; move++) {
            uint64_t key = shape->by_move ? move : 0;
            for (uint32_t i = 0; i < orbit->size; i++) {
                const uint64_t from = (uint64_t)1
                                      << position[puzzle->moves[move].source[orbit->slots[i]]];
                key = taken & from ? key << 4 | count_bits(taken & (from - 1)) : key;
            }
            count += !seen[hash_word(key, HASH_BITS)];
            seen[hash_word(key, HASH_BITS)] = true;
        }
    free(seen);
    return count;
}

/* With `anything`, maps may outgrow the cache, and are counted where their bound is too loose. */
static bool is_practical(const Index *index, const Layout *layout, const ColumnShape *shape,
                         bool anything)
{
    const long double entries = index->states * layout->goals;
    if (shape->columns > MAX_COLUMNS || shape->columns * MIN_ROWS > entries)
        return false;
    if (!shape->split)
        return true;
    if (shape->split_slots > MAX_SPLIT_SLOTS || shape->columns > MAX_SPLIT_COLUMNS ||
        shape->maps > MAX_MAPS)
        return false;
    if (shape->maps * shape->columns <=
        (anything ? entries / 4 : MIN(MAX_MAP_ENTRIES, entries / 4)))
        return true;
    return anything && !index->puzzle->sliding && shape->split->size < 64 &&
           shape->placements * index->puzzle->move_count <= MAX_COUNTED &&
           count_maps(index->puzzle, shape) * shape->columns <= entries;
}

/* Takes `trial` if it is practical and wider than `best`. */
static void consider(const Index *index, const Layout *trial, bool anything, Layout *best)
{
    const ColumnShape shape = column_shape(index, trial);
    if (shape.columns > column_shape(index, best).columns &&
        is_practical(index, trial, &shape, anything))
        *best = *trial;
}

static Layout with_one_more_whole(const Index *index, const Layout *layout)
{
    Layout best = *layout;
    for (uint32_t number = 0; number < index->orbit_count && !index->puzzle->sliding; number++) {
        Layout trial = *layout;
        trial.orbits[number].column_kinds = (uint8_t)index->orbits[number].kind_count;
        consider(index, &trial, false, &best);
        trial = *layout;
        trial.orbits[number].column_twists = 1;
        consider(index, &trial, false, &best);
    }
    return best;
}

static Layout with_split_orbit(const Index *index, const Layout *layout, bool anything)
{
    Layout best = *layout;
    for (uint32_t number = 0; number < index->orbit_count; number++) {
        Layout trial = *layout;
        uint8_t *kinds = &trial.orbits[number].column_kinds;
        while (++*kinds < index->orbits[number].kind_count)
            consider(index, &trial, anything, &best);
    }
    return best;
}

Layout choose_layout(const Index *index)
{
    const Layout none = {.goals = (uint8_t)goals_to_build(index->puzzle)};
    Layout whole = none;
    for (long double before = 0; before < column_shape(index, &whole).columns;) {
        before = column_shape(index, &whole).columns;
        whole = with_one_more_whole(index, &whole);
    }
    if (column_shape(index, &whole).columns >= WIDE_ENOUGH)
        return whole;
    const Layout split_alone = with_split_orbit(index, &none, false);
    Layout layout = with_split_orbit(index, &whole, false);
    consider(index, &split_alone, false, &layout);
    const long double columns = column_shape(index, &layout).columns;
    if (columns >= TOO_NARROW)
        return layout;
    const Layout wider = with_split_orbit(index, &whole, true);
    return column_shape(index, &wider).columns > columns ? wider : layout;
}
