/* Numbers the states of a puzzle.
 *
 * The moves split each set's slots into orbits, which never exchange pieces. In an orbit, each kind
 * of piece in turn gives one digit: which of the slots still free it takes. Each twist gives one
 * more. A digit that the others determine is dropped, and checked when a state is ranked:
 *   - the order of an orbit's last two pieces, where parity fixes it;
 *   - the last twist, where the moves keep the sum, or all twists, where no move changes them.
 *
 * Some digits make a state's column and the rest its row, chosen so that a move takes a whole row
 * to one other row and only shuffles the columns. gen's speed rests on that. A small sliding board
 * has a separate run of rows for each cell that the goal's blank may be in. */
#pragma once

#include "lib/puzzle/pack.h"

enum { MAX_COLUMNS = UINT16_MAX - 7, MAX_PARITIES = 64, ROW = 0, COLUMN = 1 };

typedef struct {
    uint32_t weight;
    uint32_t radix;
    uint8_t axis; /* ROW or COLUMN */
} Digit;

typedef struct {
    Digit digit;
    uint8_t piece;
    uint8_t count;
} Kind;

typedef struct {
    const uint8_t *slots; /* cells, ascending */
    Kind *kinds;          /* the repeated kinds come first; on a sliding board, the blank */
    uint32_t size, kind_count, repeated_count;
    long double arrangements;

    uint64_t parity_bit;      /* 0 where pieces repeat */
    uint64_t parity_partners; /* earlier orbits whose parities add up to this one's, if halved */
    bool halved;

    Digit twists; /* all of them, the first slot's least significant */
    uint32_t twist_count;
    uint8_t orientations;
    uint8_t twist_offset; /* from a slot to its twist's cell */
    uint8_t twist_sum;
} Orbit;

/* The choices that shape an index. A table stores them, so gen is free to choose anew. */
typedef struct {
    uint8_t goals; /* 1, or a sliding board's cells */
    struct {
        uint8_t column_kinds;  /* this many of the last kinds are in the column */
        uint8_t column_twists; /* 1 if the twists are */
    } orbits[MAX_CELLS];
} Layout;

typedef struct {
    const Puzzle *puzzle;
    long double states; /* that the index can tell apart, for one goal */
    uint32_t goals, rows_per_goal, rows, columns;
    uint32_t stride; /* entries from one row to the next: whole bytes of a bitmap */
    uint32_t (*choose)[MAX_CELLS + 1]; /* binomials, if pieces repeat */
    uint32_t orbit_count;
    State slots;
    Kind kinds[MAX_CELLS];
    Orbit orbits[MAX_CELLS];
} Index;

typedef struct {
    _Alignas(LANES) uint32_t at[2][LANES]; /* by axis; both 0 where a state has no place */
    Lanes placed;                          /* 0 where a dropped digit proves the state unsolvable */
} Places;

/* Finds the orbits and invariants. Returns NULL when out of memory. */
Index *index_analyse(const Puzzle *puzzle);
void index_free(Index *index);

/* Fixes the digits' weights. False if the layout is not this puzzle's or the index too large. */
bool index_arrange(Index *index, const Layout *layout);

INLINE size_t layout_size(const Index *index)
{
    return 1 + 2 * (size_t)index->orbit_count;
}

INLINE uint64_t index_entries(const Index *index)
{
    return (uint64_t)index->rows * index->stride;
}

INLINE uint64_t index_entry(const Index *index, const Places *places, size_t lane)
{
    return (uint64_t)places->at[ROW][lane] * index->stride + places->at[COLUMN][lane];
}

/* The states must be valid. */
void index_rank(const Index *index, const Pack *states, Places *places);

/* Puts the state at this place, and its goal's blank, in one lane. */
void index_unrank(const Index *index, uint32_t row, uint32_t column, Pack *states, size_t lane);

/* Fills in each lane's goal from its `home`: the solved tiles in their order, around the blank. */
void index_goals(const Puzzle *puzzle, Pack *goals);

/* The entry of one of the index's goals. */
uint64_t index_goal_entry(const Index *index, uint32_t goal);
