/* What the methods share. */
#include "lib/solve/method.h"

Plane *expect_plane(Table *table, Role role, uint32_t part, uint64_t entries, uint32_t width,
                    Decoder *bytes)
{
    Plane *plane = table_plane(table, role, part);
    bytes->failed |=
        !plane || plane->entry.entries != entries || (width && plane->entry.width != width);
    return bytes->failed ? NULL : plane;
}

Packing solver_packing(const Solver *solver, const Question *question)
{
    const Puzzle *puzzle = solver->puzzle;
    const bool own_goal = question->given == GIVEN_STARTS && !question->fixed;
    /* A goal whose blank is not at home lies at most this far from one whose blank is. */
    const uint32_t detour = own_goal || !puzzle->has_blank || solver->every_home ? 0
                            : puzzle->has_compass ? puzzle->rows / 2 + puzzle->columns / 2
                                                  : puzzle->cells;
    const uint32_t length = MIN(solver->max_length + detour + question->slack, MAX_DEPTH);
    const uint32_t bits = MAX(width_for(puzzle->move_count - 1), 2);
    return (Packing){bits, (uint32_t)divide_up((uint64_t)MAX(length, 1) * bits, 64), length};
}
