/* Numbers the placements of an additive pattern: some of a board's tiles, with the rest left out.
 *
 * Only moves of the pattern's own tiles count, so the blank roams its region of free cells at no
 * cost, and the distances of disjoint patterns add up to a lower bound for the board. A row is the
 * cells taken, with one such region (Clausecker and Reinefeld 2019); a column is the order in which
 * the tiles fill those cells. All patterns with as many tiles share one numbering. */
#pragma once

#include "lib/base/bits.h"
#include "lib/puzzle/puzzle.h"

enum {
    MAX_PATTERN_CELLS = 25,
    MAX_PATTERN_TILES = 8,
    MAX_SLIDES = DIRECTIONS * MAX_PATTERN_TILES,
    NO_LABEL = MAX_PATTERN_TILES,
    LABEL_BITS = 3,
    HALF_ORDER_BITS = 4 * LABEL_BITS,
};

typedef struct {
    uint32_t order; /* each tile's label, the lowest cell's in the lowest bits */
    uint32_t taken; /* a bit for each cell */
    uint8_t blank;
} Placement;

/* A tile's move from one cell to the next. */
typedef struct {
    uint8_t from, to;
} Slide;

/* The rows of one set of cells. */
typedef struct {
    uint32_t first_row;
    uint32_t regions; /* where, in `region_of`, the numbers of its cells' regions are */
} CellSet;

typedef struct {
    const Puzzle *puzzle;
    uint32_t tiles, rows, columns;
    uint32_t stride;                /* entries from one column to the next */
    uint32_t has_left, has_right;   /* the cells that have such a neighbour */
    uint32_t low_bits;              /* the cells are split in two halves ... */
    uint32_t *low_rank, *high_rank; /* ... whose ranks add up to the number of their set */
    CellSet *sets;                  /* by that number */
    uint8_t *region_of;
    uint16_t front_rank[1 << HALF_ORDER_BITS], back_rank[1 << HALF_ORDER_BITS];
} TileNumbering;

typedef struct {
    const TileNumbering *numbering;
    uint8_t label[MAX_PATTERN_CELLS]; /* by tile; NO_LABEL for another pattern's */
} TilePattern;

/* A board's tiles, shared out among patterns. */
typedef struct {
    Arena arena;
    uint32_t count;
    uint8_t pattern_of[MAX_PATTERN_CELLS]; /* by tile */
    TilePattern patterns[MAX_PATTERNS];
} Partition;

/* Whether the puzzle is a board that additive patterns can serve. */
bool partition_applies(const Puzzle *puzzle);

/* Needs `count` and `pattern_of`, with 1 to MAX_PATTERN_TILES tiles in each pattern. False when out
 * of memory. Free the partition's arena in any case. */
bool partition_finish(Partition *partition, const Puzzle *puzzle);

Placement pattern_placement(const TilePattern *pattern, const uint8_t *state);

/* Writes a placement for each row, with the order left 0. */
void tiles_list_rows(const TileNumbering *numbering, Placement *placements);

/* The order that a column stands for. */
uint32_t tiles_order(const TileNumbering *numbering, uint32_t column);

/* Lists the moves of the pattern's tiles into the blank's region, and returns how many. */
uint32_t tiles_slides(const TileNumbering *numbering, Placement placement, Slide *slides);

INLINE const CellSet *tiles_set(const TileNumbering *numbering, uint32_t taken)
{
    const uint32_t low = taken & ((1U << numbering->low_bits) - 1);
    return &numbering->sets[numbering->high_rank[taken >> numbering->low_bits] +
                            numbering->low_rank[low]];
}

INLINE uint32_t tiles_row(const TileNumbering *numbering, Placement placement)
{
    const CellSet set = *tiles_set(numbering, placement.taken);
    return set.first_row + numbering->region_of[set.regions + placement.blank];
}

INLINE uint32_t tiles_column(const TileNumbering *numbering, uint32_t order)
{
    return numbering->front_rank[order % (1U << HALF_ORDER_BITS)] +
           numbering->back_rank[order >> HALF_ORDER_BITS];
}

/* A table keeps each column together: most moves keep the order, and so stay near in memory. */
INLINE uint64_t tiles_entry_in(const TileNumbering *numbering, CellSet set, uint32_t order,
                               uint32_t blank)
{
    return (uint64_t)tiles_column(numbering, order) * numbering->stride + set.first_row +
           numbering->region_of[set.regions + blank];
}

INLINE uint64_t tiles_entry(const TileNumbering *numbering, Placement placement)
{
    return tiles_entry_in(numbering, *tiles_set(numbering, placement.taken), placement.order,
                          placement.blank);
}

INLINE uint64_t tiles_entries(const TileNumbering *numbering)
{
    return (uint64_t)numbering->columns * numbering->stride;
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
        .taken = taken,
        .blank = slide.from,
    };
}
