#include "lib/index/tiles.h"

static const uint32_t factorial[] = {1, 1, 2, 6, 24, 120, 720, 5040, 40320};

bool partition_applies(const Puzzle *puzzle)
{
    bool applies = puzzle->has_compass && puzzle->distinct && puzzle->exact_goal &&
                   puzzle->cells <= MAX_PATTERN_CELLS;
    return applies && puzzle->sets->largest + 1U == puzzle->cells;
}

static uint32_t all_cells(const TileNumbering *numbering)
{
    return (1U << numbering->puzzle->cells) - 1;
}

static uint32_t region_around(const TileNumbering *numbering, uint32_t taken, uint32_t blank)
{
    const uint32_t columns = numbering->puzzle->columns;
    const uint32_t free_cells = all_cells(numbering) & ~taken;
    uint32_t region = 0;
    for (uint32_t grown = 1U << blank; grown != region;) {
        region = grown;
        grown |= (region & numbering->has_left) >> 1 | (region & numbering->has_right) << 1 |
                 region >> columns | region << columns;
        grown &= free_cells;
    }
    return region;
}

/* The regions are numbered by their lowest cells. Sets with a single region share the zeros at the
 * start of `region_of`. */
static void number_regions(TileNumbering *numbering, uint32_t taken, CellSet *set, uint32_t *used)
{
    *set = (CellSet){.first_row = numbering->rows};
    for (uint32_t left = all_cells(numbering) & ~taken; left; numbering->rows++) {
        uint32_t region = region_around(numbering, taken, lowest_bit(left));
        left ^= region;
        if (left && !set->regions)
            set->regions = *used += numbering->puzzle->cells;
        for (; numbering->rows > set->first_row && region; region &= region - 1)
            numbering->region_of[set->regions + lowest_bit(region)] =
                (uint8_t)(numbering->rows - set->first_row);
    }
}

/* The sets of cells are numbered in ascending order of their bits. */
static bool number_rows(TileNumbering *numbering, Arena *arena)
{
    const uint32_t cells = numbering->puzzle->cells;
    const size_t count = (size_t)(ways_to_choose(cells, numbering->tiles) + 0.5L);
    const uint32_t low_bits = numbering->low_bits = (cells + 1) / 2;
    numbering->low_rank = arena_allocate(arena, (size_t)1 << low_bits, sizeof(uint32_t));
    numbering->high_rank = arena_allocate(arena, (size_t)1 << low_bits, sizeof(uint32_t));
    numbering->sets = arena_allocate(arena, count, sizeof(CellSet));
    numbering->region_of = arena_allocate(arena, count + 1, cells);
    if (!numbering->low_rank || !numbering->high_rank || !numbering->sets || !numbering->region_of)
        return false;
    uint32_t taken = (1U << numbering->tiles) - 1;
    for (uint32_t rank = 0, high = 0, used = 0; rank < count; rank++) {
        if (taken >> low_bits != high) {
            high = taken >> low_bits;
            numbering->high_rank[high] = rank;
        }
        numbering->low_rank[taken & ((1U << low_bits) - 1)] = rank - numbering->high_rank[high];
        number_regions(numbering, taken, &numbering->sets[rank], &used);
        taken = (uint32_t)next_combination(taken);
    }
    numbering->stride = (uint32_t)round_up(numbering->rows, 8);
    return true;
}

/* A column is the order's Lehmer code. A digit counts the smaller labels that come later, which in
 * the front half are those that did not come earlier, so each half is ranked alone. */
static void number_columns(TileNumbering *numbering)
{
    const uint32_t tiles = numbering->tiles;
    numbering->columns = factorial[tiles];
    for (uint32_t half = 0; half < 1U << HALF_ORDER_BITS; half++) {
        uint32_t front = 0;
        uint32_t back = 0;
        for (uint32_t i = 0; i < 4 && i < tiles; i++) {
            const uint32_t label = half >> LABEL_BITS * i & 7;
            uint32_t smaller_earlier = 0;
            uint32_t smaller_later = 0;
            for (uint32_t j = 0; j < 4; j++) {
                const bool smaller = (half >> LABEL_BITS * j & 7) < label;
                smaller_earlier += smaller & (j < i);
                smaller_later += smaller & (j > i) & (4 + j < tiles);
            }
            front += (label - smaller_earlier) * factorial[tiles - 1 - i];
            back += 4 + i < tiles ? smaller_later * factorial[tiles - 5 - i] : 0;
        }
        numbering->front_rank[half] = (uint16_t)front;
        numbering->back_rank[half] = (uint16_t)back;
    }
}

static TileNumbering *numbering_of(const Puzzle *puzzle, uint32_t tiles, Arena *arena)
{
    TileNumbering *numbering = arena_allocate(arena, 1, sizeof *numbering);
    if (!numbering)
        return NULL;
    numbering->puzzle = puzzle;
    numbering->tiles = tiles;
    for (uint32_t cell = 0; cell < puzzle->cells; cell++) {
        numbering->has_left |= (uint32_t)(cell % puzzle->columns > 0) << cell;
        numbering->has_right |= (uint32_t)((cell + 1) % puzzle->columns > 0) << cell;
    }
    number_columns(numbering);
    return number_rows(numbering, arena) ? numbering : NULL;
}

bool partition_finish(Partition *partition, const Puzzle *puzzle)
{
    const TileNumbering *by_tiles[MAX_PATTERN_TILES + 1] = {NULL};
    for (uint32_t number = 0; number < partition->count; number++) {
        TilePattern *pattern = &partition->patterns[number];
        uint8_t tiles = 0;
        for (uint32_t tile = 0; tile < puzzle->cells; tile++)
            pattern->label[tile] =
                tile > 0 && partition->pattern_of[tile] == number ? tiles++ : NO_LABEL;
        if (!by_tiles[tiles])
            by_tiles[tiles] = numbering_of(puzzle, tiles, &partition->arena);
        pattern->numbering = by_tiles[tiles];
        if (!pattern->numbering)
            return false;
    }
    return true;
}

Placement pattern_placement(const TilePattern *pattern, const uint8_t *state)
{
    Placement placement = {.blank = (uint8_t)state_blank(state)};
    for (uint32_t cell = pattern->numbering->puzzle->cells; cell-- > 0;)
        if (pattern->label[state[cell]] != NO_LABEL) {
            placement.order = placement.order << LABEL_BITS | pattern->label[state[cell]];
            placement.taken |= 1U << cell;
        }
    return placement;
}

void tiles_list_rows(const TileNumbering *numbering, Placement *placements)
{
    for (uint32_t taken = (1U << numbering->tiles) - 1; taken <= all_cells(numbering);
         taken = (uint32_t)next_combination(taken))
        for (uint32_t left = all_cells(numbering) & ~taken; left; left &= left - 1) {
            const Placement placement = {.taken = taken, .blank = (uint8_t)lowest_bit(left)};
            placements[tiles_row(numbering, placement)] = placement;
        }
}

uint32_t tiles_order(const TileNumbering *numbering, uint32_t column)
{
    uint32_t order = 076543210U & ((1U << LABEL_BITS * numbering->tiles) - 1);
    for (uint32_t i = 0; i < numbering->tiles; i++) {
        const uint32_t weight = factorial[numbering->tiles - 1 - i];
        order = order_shift(order, i + column / weight, i);
        column %= weight;
    }
    return order;
}

uint32_t tiles_slides(const TileNumbering *numbering, Placement placement, Slide *slides)
{
    const uint32_t columns = numbering->puzzle->columns;
    const uint32_t taken = placement.taken;
    const uint32_t region = region_around(numbering, taken, placement.blank);
    const uint32_t targets[DIRECTIONS] = {
        region & taken >> columns, region & numbering->has_left & taken << 1,
        region & numbering->has_right & taken >> 1, region & taken << columns};
    const uint32_t offsets[DIRECTIONS] = {columns, -1U, 1, -columns};
    uint32_t count = 0;
    for (uint32_t direction = 0; direction < DIRECTIONS; direction++)
        for (uint32_t left = targets[direction]; left; left &= left - 1)
            slides[count++] = (Slide){.from = (uint8_t)(lowest_bit(left) + offsets[direction]),
                                      .to = (uint8_t)lowest_bit(left)};
    return count;
}
