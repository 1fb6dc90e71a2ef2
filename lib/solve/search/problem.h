/* One start and goal, renamed so that the table's bounds apply.
 *
 * Renaming the pieces turns any goal into the table's own, but for the blank, which can't be
 * renamed. A rectangle may be mirrored to bring the goal's blank nearer to its home in the table.
 * If it is still `detour` cells away, the table gives bounds for the goal with its blank slid home,
 * and those less the detour are bounds for the goal itself. */
#pragma once

#include "lib/solve/solver.h"

enum { FLIP_COLUMNS = 1, FLIP_ROWS = 2, FLIPS = 4 };

typedef struct {
    State start;
    State goal; /* matters only if `renamed` */
    bool renamed;
    uint8_t home;  /* of the blank, in the goal that the table measures from */
    uint8_t flips; /* of the board */
    uint8_t detour;
} Problem;

/* `goal` is NULL for the puzzle's own. False when out of memory. */
bool problem_pose(Problem *problem, const Solver *solver, const uint8_t *start,
                  const uint8_t *goal);

INLINE bool problem_is_solved(const Problem *problem, const Puzzle *puzzle, const uint8_t *state)
{
    return problem->renamed ? memcmp(state, problem->goal, puzzle->cells) == 0
                            : state_is_goal(puzzle, state);
}

INLINE uint32_t mirrored_cell(const Puzzle *puzzle, uint32_t cell, uint32_t flips)
{
    if (flips == 0)
        return cell;
    const uint32_t row = cell / puzzle->columns;
    const uint32_t column = cell % puzzle->columns;
    return (flips & FLIP_ROWS ? puzzle->rows - 1 - row : row) * puzzle->columns +
           (flips & FLIP_COLUMNS ? puzzle->columns - 1 - column : column);
}

/* A move as seen in the mirror. Only a board with a compass is ever mirrored. */
INLINE uint8_t mirrored_move(uint8_t move, uint8_t flips)
{
    const uint8_t flip = move == LEFT || move == RIGHT ? FLIP_COLUMNS : FLIP_ROWS;
    return flips & flip ? move ^ OPPOSITE : move;
}
