#include "gen/search/layout.h"

#include "lib/cli/cost.h"

enum {
    MIN_ROWS = 64,     /* fewer can't keep the threads busy */
    WIDE_ENOUGH = 512, /* for an edge's cost not to matter */
    MAX_SPLIT_COLUMNS = 8192,
    MAX_MAP_ENTRIES = 1 << 20,
};

/* The ways in which the moves can reorder the pieces in `slots` of an orbit's slots. */
static long double reorderings(const Puzzle *puzzle, const Orbit *orbit, uint32_t slots)
{
    long double orders = 1;
    long double choices = puzzle->move_count;
    for (uint32_t i = 1; i <= slots; i++) {
        orders *= i;
        choices = choices * (orbit->size + 1 - i) / i;
    }
    /* A slide carries one tile past some others. */
    return MIN(orders, puzzle->sliding ? slots * slots : choices);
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
            shape.maps = reorderings(index->puzzle, orbit, slots);
        }
    }
    shape.maps *= shape.by_move ? index->puzzle->move_count : 1;
    return shape;
}

static bool is_practical(const Index *index, const Layout *layout, const ColumnShape *shape)
{
    const long double entries = index->states * layout->goals;
    if (shape->columns > MAX_COLUMNS || shape->columns * MIN_ROWS > entries)
        return false;
    return !shape->split ||
           (shape->split_slots <= MAX_SPLIT_SLOTS && shape->columns <= MAX_SPLIT_COLUMNS &&
            shape->maps * shape->columns <= MIN(MAX_MAP_ENTRIES, entries / 4));
}

/* Takes `trial` if it is practical and wider than `best`. */
static void consider(const Index *index, const Layout *trial, Layout *best)
{
    const ColumnShape shape = column_shape(index, trial);
    if (is_practical(index, trial, &shape) && shape.columns > column_shape(index, best).columns)
        *best = *trial;
}

static Layout with_one_more_whole(const Index *index, const Layout *layout)
{
    Layout best = *layout;
    for (uint32_t number = 0; number < index->orbit_count && !index->puzzle->sliding; number++) {
        Layout trial = *layout;
        trial.orbits[number].column_kinds = (uint8_t)index->orbits[number].kind_count;
        consider(index, &trial, &best);
        trial = *layout;
        trial.orbits[number].column_twists = 1;
        consider(index, &trial, &best);
    }
    return best;
}

static Layout with_split_orbit(const Index *index, const Layout *layout)
{
    Layout best = *layout;
    for (uint32_t number = 0; number < index->orbit_count; number++) {
        Layout trial = *layout;
        uint8_t *kinds = &trial.orbits[number].column_kinds;
        while (++*kinds < index->orbits[number].kind_count)
            consider(index, &trial, &best);
    }
    return best;
}

Layout choose_layout(const Index *index)
{
    Layout layout = {.goals = (uint8_t)goals_to_build(index->puzzle)};
    const Layout split_alone = with_split_orbit(index, &layout);
    for (long double columns = 0; columns < column_shape(index, &layout).columns;) {
        columns = column_shape(index, &layout).columns;
        layout = with_one_more_whole(index, &layout);
    }
    if (column_shape(index, &layout).columns < WIDE_ENOUGH) {
        layout = with_split_orbit(index, &layout);
        consider(index, &split_alone, &layout);
    }
    return layout;
}
