/* Lower bounds for a board from the table's patterns.
 *
 * The patterns' distances add up to one bound. On a square board, the board reflected in its main
 * diagonal is as far from the goal, and gives a second. The table keeps only bit 1 of a distance,
 * which is enough to follow it from move to move. */
#pragma once

#include "lib/table/table.h"

enum { STRAIGHT, REFLECTED, VIEWS };

/* A board, and where its tiles stand in each view's patterns. */
typedef struct {
    _Alignas(64) uint64_t tiles; /* four bits a cell */
    uint64_t path;               /* the search's first 32 moves */
    struct {
        uint32_t order : 24;
        uint32_t distance : 8;
    } patterns[VIEWS][MAX_PATTERNS];
    uint16_t taken[VIEWS][MAX_PATTERNS];
    uint8_t bound[VIEWS];
    uint8_t blank;
    uint8_t depth;
    uint8_t back; /* the move that would undo the last; DIRECTIONS at the root */
} Node;

typedef struct {
    Table *table;
    uint32_t views;
    uint8_t cell_in[VIEWS][MAX_PATTERN_CELLS];
    uint8_t tile_in[VIEWS][MAX_PATTERN_CELLS];
    uint8_t pattern_of[VIEWS][MAX_PATTERN_CELLS]; /* by the tile on the real board */
} Bounds;

void bounds_start(Bounds *bounds, Table *table);

/* Works out a board's distances from nothing. False if the table is damaged. */
bool bounds_root(const Bounds *bounds, const uint8_t *state, Node *node);
