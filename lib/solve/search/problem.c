#include "lib/solve/search/problem.h"

#include <stdlib.h>

#include "lib/index/numbering.h"
#include "lib/solve/method.h"

/* Mirrors the problem, and writes its goal with the blank slid home. */
static void bring_blank_home(Problem *problem, const Puzzle *puzzle, const uint8_t *start,
                             const uint8_t *goal, uint8_t *homed)
{
    uint8_t steps[MAX_PIECES];
    uint8_t next[MAX_PIECES];
    slides_find_ways_home(puzzle, problem->home, steps, next);
    problem->detour = UINT8_MAX;
    for (uint8_t flips = 0; flips < (uint8_t)(puzzle->has_compass ? FLIPS : 1); flips++) {
        const uint8_t detour = steps[mirrored_cell(puzzle, state_blank(goal), flips)];
        problem->flips = detour < problem->detour ? flips : problem->flips;
        problem->detour = MIN(problem->detour, detour);
    }
    for (uint32_t cell = 0; cell < puzzle->cells; cell++) {
        problem->start[cell] = start[mirrored_cell(puzzle, cell, problem->flips)];
        problem->goal[cell] = homed[cell] = goal[mirrored_cell(puzzle, cell, problem->flips)];
    }
    for (uint32_t blank = state_blank(homed); blank != problem->home; blank = next[blank]) {
        homed[blank] = homed[next[blank]];
        homed[next[blank]] = 0;
    }
}

bool problem_pose(Problem *problem, const Solver *solver, const uint8_t *start, const uint8_t *goal)
{
    const Puzzle *puzzle = solver->puzzle;
    problem->renamed = goal != NULL;
    problem->flips = problem->detour = problem->home = 0;
    if (puzzle->has_blank)
        problem->home = (uint8_t)state_blank(goal && solver->every_home ? goal : puzzle->solved);
    memset(problem->start, 0, row_size(puzzle));
    memcpy(problem->start, start, puzzle->cells);
    if (!goal)
        return true;
    State homed;
    memcpy(problem->goal, memcpy(homed, goal, puzzle->cells), puzzle->cells);
    if (puzzle->has_blank)
        bring_blank_home(problem, puzzle, start, goal, homed);

    Pack *ends = packs_allocate(puzzle, 4);
    if (!ends)
        return false;
    Pack *from = pack_at(puzzle, ends, 1);
    Pack *to = pack_at(puzzle, ends, 2);
    Pack *renamed = pack_at(puzzle, ends, 3);
    Lanes homes;
    pack_fill(puzzle, ends, problem->start);
    pack_set(puzzle, ends, 1, problem->goal);
    pack_fill(puzzle, from, homed);
    pack_fill(puzzle, to, puzzle->solved);
    if (puzzle->has_blank)
        goals_at_homes(puzzle, memset(homes, problem->home, LANES), to);
    pack_rename(puzzle, ends, from, to, renamed);
    pack_get(puzzle, renamed, 0, problem->start);
    pack_get(puzzle, renamed, 1, problem->goal);
    free(ends);
    return true;
}
