/* Chooses which digits of the numbering by orbits make the column. Wide rows spread the cost of a
 * move over many states, but the maps that shuffle them must stay few and small enough for the
 * cache.
 *
 * A whole orbit in the column, or an orbit's twists, needs one map for each move. One orbit may
 * also be split: the row then says which slots its last kinds fill, and the column in which order.
 * A move needs a map for each way in which it can reorder the pieces in those slots.
 *
 * Twists that are taken by piece change by amounts that depend on where the pieces are. If that is
 * in the row, a move needs a map for each amount. If it is in the column, they must be there too.
 */
#include <stdlib.h>

#include "lib/index/orbits.h"
#include "lib/puzzle/rules.h"

enum {
    MIN_ROWS = 64,     /* fewer can't keep the threads busy */
    WIDE_ENOUGH = 512, /* for an edge's cost not to matter */
    MAX_SPLIT_COLUMNS = 8192,
    MAX_SPLIT_SLOTS = 14, /* a map's key has four bits for each */
    AMOUNT_SLOTS = 4,     /* or fewer by this many, if it has an amount of twist too */
    MAX_MAP_ENTRIES = 1 << 20,
    MAX_MAPS = 1 << 21,
    TOO_NARROW = 16, /* edges would take most of the time and memory */
    MAX_COUNTED = 1 << 24,
    HASH_BITS = 24,
    UNTAGGED = 0x80,
};

/* What the layout in hand amounts to. */
typedef struct {
    const Orbit *split;     /* the orbit that is only partly in the column, or NULL */
    uint32_t splits;        /* how many such orbits there are; only one can be searched */
    uint32_t split_slots;   /* how many slots its column kinds fill */
    long double placements; /* the ways to choose those slots */
    bool by_move;           /* each move needs maps of its own */
    long double amounts;    /* by which a move may change the column's twists, as the row has it */
    long double columns;
    long double maps; /* at most */
} Shape;

static long double most_reorderings(const Puzzle *puzzle, const Shape *shape)
{
    const uint32_t slots = shape->split_slots;
    long double orders = 1;
    for (uint32_t i = 1; i <= slots; i++)
        orders *= i;
    /* A slide of one step carries one tile past some others. */
    bool one_tile = puzzle->has_blank;
    for (uint32_t move = 0; move < puzzle->move_count; move++)
        one_tile &= puzzle->moves[move].steps == 1;
    const uint32_t blanks = puzzle->has_blank ? puzzle->cells : 1;
    return MIN(orders, one_tile ? slots * slots : shape->placements * blanks * puzzle->move_count);
}

static bool has_amounts(const Orbit *orbit)
{
    return orbit->cared_pieces && orbit->layout.column_twists && orbit->layout.column_kinds == 0;
}

static bool needs_map_by_move(const Orbit *orbit)
{
    return (orbit->layout.column_twists && !has_amounts(orbit)) ||
           orbit->layout.column_kinds >= orbit->kind_count;
}

static Shape shape_of(const Orbits *orbits)
{
    const Puzzle *puzzle = orbits->numbering.puzzle;
    Shape shape = {.amounts = 1, .columns = 1, .maps = 1};
    for (const Orbit *orbit = orbits->orbits; orbit < orbits->orbits + orbits->orbit_count;
         orbit++) {
        const uint32_t kinds = MIN(orbit->layout.column_kinds, orbit->kind_count);
        uint32_t slots = 0;
        for (uint32_t kind = orbit->kind_count - kinds; kind < orbit->kind_count; kind++) {
            shape.columns *= orbit->kinds[kind].digit.radix;
            slots += orbit->kinds[kind].count;
        }
        shape.columns *= orbit->layout.column_twists ? orbit->twists.radix : 1;
        shape.by_move |= needs_map_by_move(orbit);
        shape.amounts *= has_amounts(orbit) ? orbit->twists.radix : 1;
        if (kinds > 0 && kinds < orbit->kind_count) {
            shape.split = orbit;
            shape.splits++;
            shape.split_slots = slots;
            shape.placements = ways_to_choose(orbit->size, slots);
            shape.maps = most_reorderings(puzzle, &shape);
        }
    }
    shape.maps *= shape.amounts * (shape.by_move ? puzzle->move_count : 1);
    return shape;
}

/* Counts the reorderings that the moves really make, but for a few that share a hash. */
static uint32_t count_maps(const Puzzle *puzzle, const Shape *shape)
{
    const Orbit *orbit = shape->split;
    uint8_t *seen = calloc(1 << HASH_BITS, 1);
    uint32_t count = seen ? 0 : UINT32_MAX;
    State position;
    for (uint32_t i = 0; i < orbit->size; i++)
        position[orbit->slots[i]] = (uint8_t)i;
    for (uint64_t taken = (1U << shape->split_slots) - 1; seen && !(taken >> orbit->size);
         taken = next_combination(taken))
        for (uint32_t move = 0; move < puzzle->move_count; move++) {
            const Image *permutation = puzzle->moves[move].permutation;
            uint64_t key = shape->by_move ? move : 0;
            for (uint32_t i = 0; i < orbit->size; i++) {
                const uint64_t from = (uint64_t)1 << position[permutation[orbit->slots[i]].source];
                key = taken & from ? key << 4 | count_bits(taken & (from - 1)) : key;
            }
            count += !seen[hash_word(key, HASH_BITS)];
            seen[hash_word(key, HASH_BITS)] = true;
        }
    free(seen);
    return count;
}

/* How many maps to put up with. Counting them is slow, but their bound is often too loose. */
typedef enum { MAPS_CACHED, MAPS_MANY, MAPS_COUNTED } Tolerance;

static bool is_practical(const Orbits *orbits, const Shape *shape, Tolerance tolerance)
{
    const Puzzle *puzzle = orbits->numbering.puzzle;
    const long double entries = orbits->size * orbits->numbering.runs;
    if (shape->columns > MAX_COLUMNS || shape->columns * MIN_ROWS > entries)
        return false;
    if (!shape->split)
        return shape->amounts == 1 || shape->maps * shape->columns <= entries / 4;
    if (shape->split_slots + (shape->amounts > 1 ? AMOUNT_SLOTS : 0) > MAX_SPLIT_SLOTS ||
        shape->columns > MAX_SPLIT_COLUMNS || shape->maps > MAX_MAPS)
        return false;
    if (shape->maps * shape->columns <=
        (tolerance > MAPS_CACHED ? entries / 4 : MIN(MAX_MAP_ENTRIES, entries / 4)))
        return true;
    return tolerance == MAPS_COUNTED && puzzle->is_group && shape->split->size < 64 &&
           shape->placements * puzzle->move_count <= MAX_COUNTED &&
           count_maps(puzzle, shape) * shape->amounts * shape->columns <= entries / 4;
}

/* A change to one orbit's layout, and the columns that it gives. */
typedef struct {
    Orbit *orbit;
    OrbitLayout layout;
    long double columns;
} Change;

/* Makes the trial `*best` if it is practical and wider. */
static void consider(const Orbits *orbits, Orbit *orbit, OrbitLayout trial, Tolerance tolerance,
                     Change *best)
{
    const OrbitLayout kept = orbit->layout;
    orbit->layout = trial;
    const Shape shape = shape_of(orbits);
    if (shape.columns > best->columns && is_practical(orbits, &shape, tolerance))
        *best = (Change){orbit, trial, shape.columns};
    orbit->layout = kept;
}

static void apply(Change change)
{
    if (change.orbit)
        change.orbit->layout = change.layout;
}

static Change best_whole(const Orbits *orbits)
{
    Change best = {.columns = shape_of(orbits).columns};
    for (Orbit *orbit = orbits->orbits;
         orbits->numbering.puzzle->is_group && orbit < orbits->orbits + orbits->orbit_count;
         orbit++) {
        consider(orbits, orbit,
                 (OrbitLayout){(uint8_t)orbit->kind_count,
                               orbit->layout.column_twists || orbit->cared_pieces},
                 MAPS_CACHED, &best);
        consider(orbits, orbit, (OrbitLayout){orbit->layout.column_kinds, 1}, MAPS_CACHED, &best);
    }
    return best;
}

static Change best_split(const Orbits *orbits, Tolerance tolerance)
{
    Change best = {.columns = shape_of(orbits).columns};
    for (Orbit *orbit = orbits->orbits; orbit < orbits->orbits + orbits->orbit_count; orbit++)
        for (uint32_t kinds = orbit->layout.column_kinds + 1U;
             !orbit->cared_pieces && kinds < orbit->kind_count; kinds++)
            consider(orbits, orbit, (OrbitLayout){(uint8_t)kinds, orbit->layout.column_twists},
                     tolerance, &best);
    return best;
}

static void weigh(Digit *digit, bool in_column, uint64_t *sizes)
{
    digit->axis = in_column ? COLUMN : ROW;
    digit->weight = (uint32_t)sizes[digit->axis];
    sizes[digit->axis] = MIN(sizes[digit->axis] * digit->radix, UINT32_MAX);
}

bool orbits_arrange(Orbits *orbits, uint32_t runs, bool padded)
{
    Numbering *numbering = &orbits->numbering;
    uint64_t sizes[2] = {1, 1};
    for (Orbit *orbit = orbits->orbits + orbits->orbit_count; orbit-- > orbits->orbits;) {
        weigh(&orbit->twists, orbit->layout.column_twists, sizes);
        for (uint32_t back = 1; back <= orbit->kind_count; back++)
            weigh(&orbit->kinds[orbit->kind_count - back].digit, back <= orbit->layout.column_kinds,
                  sizes);
    }
    numbering->runs = runs;
    numbering->rows_per_run = (uint32_t)sizes[ROW];
    numbering->columns = (uint32_t)sizes[COLUMN];
    numbering->stride = (uint32_t)round_up(numbering->columns, padded ? 8 : 1);
    return sizes[COLUMN] <= MAX_COLUMNS && sizes[ROW] * runs < UINT32_MAX;
}

static void clear_layout(const Orbits *orbits)
{
    for (uint32_t number = 0; number < orbits->orbit_count; number++)
        orbits->orbits[number].layout = (OrbitLayout){0};
}

bool orbits_lay_out(Orbits *orbits, uint32_t runs, bool thorough)
{
    orbits->numbering.runs = runs;
    clear_layout(orbits);
    const Change split_alone = best_split(orbits, MAPS_CACHED);
    for (Change whole; (whole = best_whole(orbits)).orbit;)
        apply(whole);
    if (shape_of(orbits).columns < WIDE_ENOUGH) {
        Change split = best_split(orbits, MAPS_CACHED);
        if (MAX(split.columns, split_alone.columns) < TOO_NARROW)
            split = best_split(orbits, thorough ? MAPS_COUNTED : MAPS_MANY);
        if (split_alone.columns > split.columns) {
            clear_layout(orbits);
            split = split_alone;
        }
        apply(split);
    }
    const bool fits = orbits_arrange(orbits, runs, shape_of(orbits).columns >= TOO_NARROW);
    orbits_count_maps(orbits);
    return fits;
}

void orbits_count_maps(Orbits *orbits)
{
    const Shape shape = shape_of(orbits);
    const bool has_rows = orbits->numbering.stride % 8 == 0 && shape.splits <= 1 &&
                          shape.split_slots <= MAX_SPLIT_SLOTS && shape.maps <= MAX_MAPS &&
                          !(shape.by_move && orbits->numbering.puzzle->has_blank);
    orbits->numbering.map_count = has_rows ? (uint32_t)shape.maps : 0;
}

/* Replaces the split orbit's column pieces by 1, 2, ... in slot order. The blank stays. */
INLINE void tag_pieces(const Puzzle *puzzle, const Orbit *orbit, const Pack *states, Pack *tags)
{
    Lanes count = {0};
    pack_copy(puzzle, tags, states);
    for (uint32_t i = 0; i < orbit->size; i++) {
        uint8_t *cell = tags[orbit->slots[i]].lane;
        Lanes tagged = {0};
        for (uint32_t back = 1; back <= orbit->layout.column_kinds; back++) {
            const uint8_t piece = orbit->kinds[orbit->kind_count - back].piece;
            EACH_LANE (l)
                tagged[l] |= flag(cell[l] == piece);
        }
        EACH_LANE (l) {
            count[l] -= tagged[l];
            cell[l] = (uint8_t)((tagged[l] & count[l]) | (~tagged[l] & flag(cell[l]) & UNTAGGED));
        }
    }
}

/* The key is the move and the amount of twist, where those matter, and the order in which the move
 * leaves the tagged pieces. The amount is told by the column to which it takes column 0. */
INLINE void orbits_map_keys_body(const Numbering *numbering, const Pack *states, uint32_t move,
                                 const Places *moved, uint64_t *keys, Pack *scratch)
{
    const Orbits *orbits = (const Orbits *)numbering;
    const Puzzle *puzzle = numbering->puzzle;
    const Orbit *split = NULL;
    bool by_move = false;
    bool by_amount = false;
    for (const Orbit *orbit = orbits->orbits; orbit < orbits->orbits + orbits->orbit_count;
         orbit++) {
        const uint32_t kinds = orbit->layout.column_kinds;
        by_move |= needs_map_by_move(orbit);
        by_amount |= has_amounts(orbit);
        split = kinds > 0 && kinds < orbit->kind_count ? orbit : split;
    }
    EACH_LANE (l)
        keys[l] = by_move ? move + 1 : 1;
    for (size_t l = 0; by_amount && l < LANES; l++)
        keys[l] = keys[l] << 4 * AMOUNT_SLOTS | moved->at[COLUMN][l];
    if (!split)
        return;
    Pack *tags = pack_at(puzzle, scratch, 1);
    tag_pieces(puzzle, split, states, scratch);
    puzzle->rules->move_all(puzzle, scratch, move, tags);
    for (uint32_t i = 0; i < split->size; i++)
        EACH_LANE (l) {
            const uint64_t tag = tags[split->slots[i]].lane[l];
            keys[l] = tag - 1 < MAX_SPLIT_SLOTS ? keys[l] << 4 | tag : keys[l];
        }
}
VECTORIZED(extern, orbits_map_keys,
           (const Numbering *numbering, const Pack *states, uint32_t move, const Places *moved,
            uint64_t *keys, Pack *scratch),
           (numbering, states, move, moved, keys, scratch))
