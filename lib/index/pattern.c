#include "lib/index/pattern.h"

#include <stdlib.h>

static const uint32_t factorial[] = {1, 1, 2, 6, 24, 120, 720, 5040, 40320};

/* The cells from which the blank can go in each direction. */
typedef struct {
    uint32_t columns, all, has_left, has_right;
} Edges;

static Edges edges_of(const Puzzle *puzzle)
{
    Edges edges = {.columns = puzzle->columns, .all = (1U << puzzle->cells) - 1};
    uint32_t first_column = 0;
    for (uint32_t cell = 0; cell < puzzle->cells; cell += puzzle->columns)
        first_column |= 1U << cell;
    edges.has_left = ~first_column;
    edges.has_right = ~(first_column << (puzzle->columns - 1));
    return edges;
}

static uint32_t region_around(const Edges *edges, uint32_t taken, uint32_t blank)
{
    const uint32_t free_cells = edges->all & ~taken;
    uint32_t region = 0;
    for (uint32_t grown = 1U << blank; grown != region;) {
        region = grown;
        grown |= (region & edges->has_left) >> 1 | (region & edges->has_right) << 1 |
                 region >> edges->columns | region << edges->columns;
        grown &= free_cells;
    }
    return region;
}

static void add_rows(Pattern *pattern, const Edges *edges, uint32_t taken, uint16_t *row_of)
{
    for (uint32_t left = edges->all & ~taken; left; pattern->rows++) {
        const uint32_t blank = lowest_bit(left);
        uint32_t region = region_around(edges, taken, blank);
        pattern->rows_first[pattern->rows] =
            (Placement){.taken = (uint16_t)taken, .blank = (uint8_t)blank};
        for (left ^= region; region; region &= region - 1)
            row_of[lowest_bit(region)] = (uint16_t)pattern->rows;
    }
}

static void number_rows(Pattern *pattern)
{
    const Edges edges = edges_of(pattern->puzzle);
    uint16_t rank = 0;
    uint32_t high = 0;
    for (uint32_t taken = (1U << pattern->tiles) - 1; taken <= edges.all;
         taken = (uint32_t)next_combination(taken), rank++) {
        if (taken >> 8 != high) {
            high = taken >> 8;
            pattern->high_rank[high] = rank;
        }
        pattern->low_rank[taken & 0xFF] = (uint16_t)(rank - pattern->high_rank[high]);
        add_rows(pattern, &edges, taken, pattern->row_of[rank]);
    }
    pattern->stride = (uint32_t)round_up(pattern->rows, 8);
}

/* A column is the order's Lehmer code. A digit counts the smaller labels that come later, which in
 * the front half are those that did not come earlier, so each half is ranked alone. */
static void number_columns(Pattern *pattern)
{
    const uint32_t tiles = pattern->tiles;
    pattern->columns = factorial[tiles];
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
        pattern->front_rank[half] = (uint16_t)front;
        pattern->back_rank[half] = (uint16_t)back;
    }
}

Pattern *pattern_create(const Puzzle *puzzle, uint32_t number)
{
    enum { MAX_CELL_SETS = 12870 /* 16 choose 8 */ };
    Pattern *pattern = calloc(1, sizeof *pattern);
    if (!pattern)
        return NULL;
    pattern->puzzle = puzzle;
    pattern->row_of = calloc(MAX_CELL_SETS, sizeof *pattern->row_of);
    pattern->rows_first = calloc(UINT16_MAX, sizeof *pattern->rows_first);
    if (!pattern->row_of || !pattern->rows_first) {
        pattern_free(pattern);
        return NULL;
    }
    for (uint32_t tile = 0; tile < puzzle->cells; tile++)
        pattern->label[tile] =
            puzzle->pattern_of[tile] == number ? (uint8_t)pattern->tiles++ : MAX_PATTERN_TILES;
    number_rows(pattern);
    number_columns(pattern);
    return pattern;
}

void pattern_free(Pattern *pattern)
{
    if (!pattern)
        return;
    free(pattern->row_of);
    free(pattern->rows_first);
    free(pattern);
}

Placement pattern_placement(const Pattern *pattern, const uint8_t *state)
{
    Placement placement = {.blank = (uint8_t)state_blank(state)};
    for (uint32_t cell = pattern->puzzle->cells; cell-- > 0;)
        if (pattern->label[state[cell]] != MAX_PATTERN_TILES) {
            placement.order = placement.order << LABEL_BITS | pattern->label[state[cell]];
            placement.taken |= (uint16_t)(1U << cell);
        }
    return placement;
}

uint32_t pattern_order(const Pattern *pattern, uint32_t column)
{
    uint32_t order = 076543210U & ((1U << LABEL_BITS * pattern->tiles) - 1);
    for (uint32_t i = 0; i < pattern->tiles; i++) {
        const uint32_t weight = factorial[pattern->tiles - 1 - i];
        order = order_shift(order, i + column / weight, i);
        column %= weight;
    }
    return order;
}

uint32_t pattern_slides(const Pattern *pattern, Placement placement, Slide *slides)
{
    const Edges edges = edges_of(pattern->puzzle);
    const uint32_t taken = placement.taken;
    const uint32_t region = region_around(&edges, taken, placement.blank);
    const uint32_t targets[DIRECTIONS] = {
        region & taken >> edges.columns, region & edges.has_left & taken << 1,
        region & edges.has_right & taken >> 1, region & taken << edges.columns};
    const uint32_t offsets[DIRECTIONS] = {edges.columns, -1U, 1, -edges.columns};
    uint32_t count = 0;
    for (uint32_t direction = 0; direction < DIRECTIONS; direction++)
        for (uint32_t left = targets[direction]; left; left &= left - 1)
            slides[count++] = (Slide){.from = (uint8_t)(lowest_bit(left) + offsets[direction]),
                                      .to = (uint8_t)lowest_bit(left)};
    return count;
}
