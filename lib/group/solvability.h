/* Which states can reach a puzzle's goals, found with no table and no search through the states.
 *
 * Each goal becomes a target, with a stabiliser chain of its own (backtrack.h), and a state is
 * solvable if it reaches any target. On a graph the chain is that of the blank's loops (loops.h),
 * which depend on where the blank ends, so a goal that leaves the blank open becomes one target for
 * each cell that it may end in. A rectangle needs no target, as parity settles it.
 *
 * Blocks and illegal placements are ignored, so with those only the answer "no" is certain. */
#pragma once

#include "lib/group/backtrack.h"

typedef struct {
    Puzzle *loops; /* NULL unless the puzzle is a board */
    Group group;
    long double states; /* that reach it, once they are counted */
} Target;

typedef struct {
    const Puzzle *puzzle;
    uint32_t count;
    bool complete; /* every goal has its targets */
    bool closed;   /* and all of those are closed, as a Group may be */
    bool overlaps; /* some state may reach two of them */
    Target targets[MAX_GOALS];
} Solvability;

/* `goal` is a state to reach, or NULL for the puzzle's own goals. Returns NULL when out of memory.
 */
Solvability *solvability_create(const Puzzle *puzzle, const uint8_t *goal);
void solvability_free(Solvability *solvability);

Reach solvability_test(const Solvability *solvability, const uint8_t *state);

/* The rest need complete targets. This one counts each target's states, and returns their sum, in
 * which a state may occur several times; or 0 if some count is only a guess. */
long double solvability_count(Solvability *solvability);

/* Draws a state that reaches a target, which is chosen by its count, and returns whether the state
 * reaches an earlier target too. The others are uniform if the targets are closed, and their share
 * is that of the sum which is no repeat (Karp and Luby 1983). */
Reach solvability_draw(const Solvability *solvability, uint64_t *seed, uint8_t *state);
