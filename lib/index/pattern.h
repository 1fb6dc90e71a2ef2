/* Numbers the placements of one pattern: some of a board's tiles, with the rest left out.
 *
 * Only moves of the pattern's own tiles count, so the blank roams its region of free cells at no
 * cost, and the distances of disjoint patterns add up to a lower bound for the board. A row is the
 * cells taken with one such region; a column is the order in which the tiles fill those cells. */
#pragma once

#include "lib/base/bits.h"
#include "lib/puzzle/puzzle.h"

enum { LABEL_BITS = 3, HALF_ORDER_BITS = 4 * LABEL_BITS, MAX_PATTERN_MOVES = 24 };

typedef struct {
    uint32_t order; /* each tile's label, the lowest cell's in the lowest bits */
    uint16_t taken; /* a bit for each cell */
    uint8_t blank;
} Placement;

/* A tile's move from one cell to the next. */
typedef struct {
    uint8_t from, to;
} Slide;

typedef struct {
    const Puzzle *puzzle;
    uint32_t tiles, rows, columns;
    uint32_t stride;                        /* entries from one column to the next */
    uint8_t label[MAX_PATTERN_CELLS];       /* by tile; MAX_PATTERN_TILES for another pattern's */
    uint16_t high_rank[256], low_rank[256]; /* their sum numbers the sets of cells */
    uint16_t (*row_of)[MAX_PATTERN_CELLS];  /* by that number and the blank's cell */
    Placement *rows_first;                  /* a placement in each row */
    uint16_t front_rank[1 << HALF_ORDER_BITS], back_rank[1 << HALF_ORDER_BITS];
} Pattern;

/* Returns NULL when out of memory. */
Pattern *pattern_create(const Puzzle *puzzle, uint32_t number);
void pattern_free(Pattern *pattern);

Placement pattern_placement(const Pattern *pattern, const uint8_t *state);

/* The order that a column stands for. */
uint32_t pattern_order(const Pattern *pattern, uint32_t column);

/* Lists the moves of the pattern's tiles into the blank's region, and returns how many. */
uint32_t pattern_slides(const Pattern *pattern, Placement placement, Slide *slides);

INLINE uint32_t pattern_row(const Pattern *pattern, Placement placement)
{
    const uint32_t cells =
        pattern->high_rank[placement.taken >> 8] + pattern->low_rank[placement.taken & 0xFF];
    return pattern->row_of[cells][placement.blank];
}

INLINE uint32_t pattern_column(const Pattern *pattern, uint32_t order)
{
    return pattern->front_rank[order % (1U << HALF_ORDER_BITS)] +
           pattern->back_rank[order >> HALF_ORDER_BITS];
}

/* A table keeps each column together: most moves keep the order, and so stay near in memory. */
INLINE uint64_t pattern_entry(const Pattern *pattern, Placement placement)
{
    return (uint64_t)pattern_column(pattern, placement.order) * pattern->stride +
           pattern_row(pattern, placement);
}

INLINE uint64_t pattern_entries(const Pattern *pattern)
{
    return (uint64_t)pattern->columns * pattern->stride;
}

/* How many of the cells taken lie before `cell`. */
INLINE uint32_t tiles_before(uint32_t taken, uint32_t cell)
{
    return count_bits(taken & ((1U << cell) - 1));
}

/* Takes the label at one position of an order and puts it back at another. */
INLINE uint32_t order_shift(uint32_t order, uint32_t from, uint32_t to)
{
    const uint32_t below_from = (1U << LABEL_BITS * from) - 1;
    const uint32_t below_to = (1U << LABEL_BITS * to) - 1;
    const uint32_t label = order >> LABEL_BITS * from & 7;
    const uint32_t rest = (order & below_from) | (order >> LABEL_BITS & ~below_from);
    return (rest & below_to) | label << LABEL_BITS * to | (rest & ~below_to) << LABEL_BITS;
}

INLINE Placement placement_after(Placement before, Slide slide)
{
    const uint32_t taken = before.taken ^ 1U << slide.from ^ 1U << slide.to;
    return (Placement){
        .order = order_shift(before.order, tiles_before(before.taken, slide.from),
                             tiles_before(taken, slide.to)),
        .taken = (uint16_t)taken,
        .blank = slide.from,
    };
}
