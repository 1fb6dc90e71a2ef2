#include "lib/group/solvability.h"

#include <stdlib.h>

#include "lib/base/random.h"
#include "lib/group/loops.h"
#include "lib/puzzle/goals.h"
#include "lib/puzzle/rules.h"

/* Chains take long to make for many cells, so targets times cells squared stay within this. */
enum { MAX_WORK = 1 << 20 };

/* Tests the targets before `end`. */
static Reach reaches_any(const Solvability *solvability, const Target *end, const uint8_t *state)
{
    const Puzzle *puzzle = solvability->puzzle;
    Reach any = REACH_NO;
    for (const Target *target = solvability->targets; target < end && any != REACH_YES; target++) {
        State homed;
        memcpy(homed, state, puzzle->cells);
        if (target->loops && !slide_blank_to(puzzle, state_blank(target->group.goal.cells), homed))
            continue;
        const Reach reach = group_reaches_goal(&target->group, homed);
        any = reach == REACH_NO ? any : reach;
    }
    return any;
}

/* An exact goal is reached from the same states as an earlier target, or else from none of them. */
static bool add_target(Solvability *solvability, const Goal *goal)
{
    const Puzzle *puzzle = solvability->puzzle;
    Target *target = &solvability->targets[solvability->count];
    State cells;
    goal_first_state(puzzle, goal, cells);
    const Reach repeats = solvability->count > 0 && memchr(goal->mask, 0, puzzle->cells)
                              ? REACH_UNKNOWN
                              : reaches_any(solvability, target, cells);
    if (repeats == REACH_YES)
        return true;
    solvability->complete &= solvability->count < MAX_GOALS &&
                             solvability->count * puzzle->cells * puzzle->cells < MAX_WORK;
    if (!solvability->complete)
        return true;
    solvability->count++;
    if (puzzle->has_blank && !(target->loops = loops_create(puzzle, state_blank(cells))))
        return false;
    const bool created = group_create(&target->group, target->loops ? target->loops : puzzle,
                                      &(Goal){cells, goal->mask});
    solvability->overlaps |= repeats == REACH_UNKNOWN;
    solvability->closed &= target->group.closed;
    return created;
}

/* Names the blank in each cell in turn where the goal may have it. */
static bool add_homes(Solvability *solvability, const Goal *goal)
{
    const Puzzle *puzzle = solvability->puzzle;
    uint8_t unnamed[256];
    goal_unnamed(puzzle, goal, puzzle->sets, unnamed);
    bool added = unnamed[0] > 0 || add_target(solvability, goal);
    for (uint32_t home = 0; added && unnamed[0] > 0 && home < puzzle->cells; home++) {
        State cells;
        State mask;
        memcpy(cells, goal->cells, puzzle->cells);
        memcpy(mask, goal->mask, puzzle->cells);
        cells[home] = 0;
        mask[home] = 0xFF;
        added = goal->mask[home] || add_target(solvability, &(Goal){cells, mask});
    }
    return added;
}

Solvability *solvability_create(const Puzzle *puzzle, const uint8_t *goal)
{
    Solvability *solvability = calloc(1, sizeof *solvability);
    if (!solvability)
        return NULL;
    solvability->puzzle = puzzle;
    if (puzzle->has_blank && !loops_apply(puzzle))
        return solvability;
    State everything;
    const Goal exact = {goal, memset(everything, 0xFF, puzzle->cells)};
    bool added = solvability->complete = solvability->closed = true;
    for (uint32_t number = 0; added && number < (goal ? 1 : puzzle->goal_count); number++)
        added = (puzzle->has_blank ? add_homes : add_target)(
            solvability, goal ? &exact : &puzzle->goals[number]);
    if (added)
        return solvability;
    solvability_free(solvability);
    return NULL;
}

void solvability_free(Solvability *solvability)
{
    for (uint32_t number = 0; solvability && number < solvability->count; number++) {
        group_free(&solvability->targets[number].group);
        puzzle_free(solvability->targets[number].loops);
    }
    free(solvability);
}

Reach solvability_test(const Solvability *solvability, const uint8_t *state)
{
    const Puzzle *puzzle = solvability->puzzle;
    if (!state_is_legal(puzzle, state) || (puzzle->has_blank && !slides_may_solve(puzzle, state)))
        return REACH_NO;
    if (solvability->count == 0)
        return parity_decides(puzzle) ? REACH_YES : REACH_UNKNOWN;
    const Reach reach = reaches_any(solvability, solvability->targets + solvability->count, state);
    const bool certain =
        reach == REACH_YES ? puzzle->rules == puzzle->rules->relaxed : solvability->complete;
    return certain ? reach : REACH_UNKNOWN;
}

long double solvability_count(Solvability *solvability)
{
    const Puzzle *puzzle = solvability->puzzle;
    long double sum = 0;
    bool counted = solvability->closed;
    for (uint32_t number = 0; number < solvability->count; number++) {
        Target *target = &solvability->targets[number];
        const Goal *goal = &target->group.goal;
        const long double images = group_count_images(&target->group);
        uint16_t blanks[MAX_PIECES];
        counted &= images > 0;
        target->states =
            (images > 0 ? images : target->group.chain->order) * goal_count_states(puzzle, goal) *
            (target->loops ? orbit_slots(puzzle, state_blank(goal->cells), blanks) : 1);
        sum += target->states;
    }
    return counted ? sum : 0;
}

/* Each target in turn replaces the choice so far, with the chance that is its share so far. */
static const Target *choose_target(const Solvability *solvability, uint64_t *seed)
{
    const Target *chosen = solvability->targets;
    long double sum = chosen->states;
    for (uint32_t number = 1; number < solvability->count; number++) {
        const Target *target = &solvability->targets[number];
        sum += target->states;
        if ((double)random_below(seed, UINT32_MAX) < (double)(target->states / sum) * UINT32_MAX)
            chosen = target;
    }
    return chosen;
}

Reach solvability_draw(const Solvability *solvability, uint64_t *seed, uint8_t *state)
{
    const Puzzle *puzzle = solvability->puzzle;
    const Target *target = choose_target(solvability, seed);
    const Goal *goal = &target->group.goal;
    state_shuffle(puzzle, goal->mask, seed, memcpy(state, goal->cells, puzzle->cells));
    chain_scramble(target->group.chain, seed, state);
    for (bool moved = !target->loops; !moved;)
        moved = slide_blank_to(puzzle, (uint32_t)random_below(seed, puzzle->cells), state);
    return solvability->overlaps ? reaches_any(solvability, target, state) : REACH_NO;
}
