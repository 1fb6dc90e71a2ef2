/* The method for boards: additive patterns (lib/index/tiles.h), whose distances add up to a bound.
 *
 * A slide changes one pattern's distance, by exactly one. So the table keeps only bit 1 of each
 * distance, which tells up from down: bit 0 always flips, and bit 1 flips in just one of the two
 * directions. The start's distances are counted by walking each pattern down to its goal, and from
 * then on each node carries its own. */
#pragma once

#include "lib/index/tiles.h"
#include "lib/solve/method.h"

/* A square board, reflected in the diagonal through its home, is as far from the goal, and gives a
 * second bound from the same patterns. */
enum { STRAIGHT, REFLECTED, SIDES };

typedef struct {
    Solver solver;
    Partition partition;
    Plane *planes[MAX_PATTERNS];
    uint32_t sides;
    uint8_t cell_in[SIDES][MAX_PATTERN_CELLS];
    uint8_t tile_in[SIDES][MAX_PATTERN_CELLS];
    uint8_t neighbour[MAX_PATTERN_CELLS][DIRECTIONS];
} Additive;
