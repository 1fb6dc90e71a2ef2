#include "lib/group/backtrack.h"

#include <stdlib.h>

#include "lib/base/random.h"
#include "lib/puzzle/goals.h"
#include "lib/puzzle/power.h"

/* Budgets count cells, each about a nanosecond's work. */
enum { REACH_BUDGET = 1 << 22, COUNT_BUDGET = 1 << 28 };

bool group_applies(const Puzzle *puzzle)
{
    bool applies = puzzle->is_group && puzzle->goal_count == 1;
    const Goal *goal = puzzle->goals;
    for (uint32_t cell = 0; applies && cell < puzzle->cells; cell++) {
        if (goal->mask[cell])
            continue;
        const Set *set = puzzle_set_of(puzzle, cell);
        applies =
            puzzle->modulus[cell] && set->cares && !set->cares[goal->cells[cell - set->pieces]];
    }
    return applies;
}

/* A piece with fewer twins leaves fewer choices, so its cell comes earlier. The open slots follow,
 * and then the open twists. Returns how many cells there are up to the last that is not open. */
static uint32_t choose_base(const Puzzle *puzzle, const Goal *goal, uint16_t *base)
{
    enum { OPEN_SLOT = MAX_PIECES + 1, OPEN_TWIST };
    uint32_t twins[MAX_CELLS] = {0};
    for (const Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++)
        for (uint32_t cell = set->first; cell < set->first + set->pieces; cell++) {
            for (uint32_t other = set->first; other < set->first + set->pieces; other++)
                twins[cell] += (goal->cells[other] == goal->cells[cell]) &
                               (puzzle->orbit[other] == puzzle->orbit[cell]);
            twins[cell] = goal->mask[cell] ? twins[cell] : OPEN_SLOT;
            if (set->orientations > 1)
                twins[cell + set->pieces] = goal->mask[cell + set->pieces] ? 0 : OPEN_TWIST;
        }
    uint32_t used = 0;
    for (uint32_t count = 1; used < puzzle->cells; count++)
        for (uint32_t cell = 0; cell < puzzle->cells; cell++) {
            if (twins[cell] != count)
                continue;
            const Set *set = puzzle_set_of(puzzle, cell);
            base[used++] = (uint16_t)cell;
            if (count < OPEN_TWIST && set->orientations > 1 && goal->mask[cell + set->pieces])
                base[used++] = (uint16_t)(cell + set->pieces);
        }
    while (used > 0 && !goal->mask[base[used - 1]])
        used--;
    return used;
}

/* No move of the level's group changes which pieces an orbit holds, and so this hash. It leaves out
 * the pieces that an open slot may have, as the goal does not say which orbit holds those. */
static uint64_t signature(const Group *group, uint32_t level, const uint8_t *state)
{
    const Puzzle *puzzle = group->chain->puzzle;
    const uint16_t *orbit = group->orbits + (size_t)level * puzzle->cells;
    uint64_t sum = 0;
    for (uint32_t number = 0; number < puzzle->set_count; number++) {
        const Set set = puzzle->sets[number];
        for (uint32_t cell = set.first; cell < set.first + set.pieces; cell++)
            if (!group->unnamed[number][state[cell]])
                sum += mix_word((uint64_t)orbit[cell] << 8 | state[cell]);
    }
    return sum;
}

static void find_signatures(Group *group)
{
    const uint32_t cells = group->chain->puzzle->cells;
    for (uint32_t number = cells + 1; number-- > 0;) {
        uint16_t *orbit = group->orbits + (size_t)number * cells;
        for (uint32_t cell = 0; cell < cells; cell++)
            orbit[cell] = number < cells ? orbit[cells + cell] : (uint16_t)cell;
        const Level *level = &group->chain->levels[number];
        for (uint32_t key = 0; number < cells && key < level->range; key++)
            for (uint32_t cell = 0; level->reducers[key] && cell < cells; cell++)
                orbits_join(orbit, cells, cell, level->reducers[key][cell].source);
        group->signatures[number] = signature(group, number, group->goal.cells);
    }
}

/* A wrong sum of twists would show only at an orbit's last cell, after every order of its identical
 * pieces had been tried. An open twist can make up for any sum, as if a move added 1. */
static void find_sum_moduli(Group *group)
{
    const Puzzle *puzzle = group->chain->puzzle;
    uint8_t *moduli = memcpy(group->sum_moduli, puzzle->modulus, puzzle->cells);
    for (const Move *move = puzzle->moves; move < puzzle->moves + puzzle->move_count; move++) {
        uint32_t sums[MAX_CELLS] = {0};
        for (uint32_t cell = puzzle->cells; cell-- > 0;) {
            const uint32_t first = puzzle->orbit[cell];
            sums[first] += move->permutation[cell].twist;
            if (first == cell || !group->goal.mask[cell])
                moduli[first] = (uint8_t)common_divisor(moduli[first],
                                                        group->goal.mask[cell] ? sums[first] : 1);
        }
    }
}

static bool has_wrong_sum(const Group *group, const uint8_t *state)
{
    const Puzzle *puzzle = group->chain->puzzle;
    int32_t sums[MAX_CELLS] = {0};
    bool wrong = false;
    for (uint32_t cell = puzzle->cells; cell-- > 0;) {
        sums[puzzle->orbit[cell]] += state[cell] - group->goal.cells[cell];
        wrong |= group->sum_moduli[cell] > 1 && sums[cell] % group->sum_moduli[cell] != 0;
    }
    return wrong;
}

bool group_create(Group *group, const Puzzle *puzzle, const Goal *goal)
{
    const size_t cells = puzzle->cells;
    uint16_t base[MAX_CELLS];
    *group =
        (Group){.levels = choose_base(puzzle, goal, base), .closed = goal_is_closed(puzzle, goal)};
    group->chain = chain_create(puzzle, base);
    Arena *arena = group->chain ? &group->chain->arena : NULL;
    uint8_t *copy = arena ? arena_allocate(arena, 2, cells) : NULL;
    if (!copy)
        return false;
    group->goal = (Goal){memcpy(copy, goal->cells, cells), memcpy(copy + cells, goal->mask, cells)};
    if (puzzle->distinct && !memchr(goal->mask, 0, cells))
        return true;
    group->orbits = arena_allocate(arena, (cells + 1) * cells, sizeof(uint16_t));
    group->signatures = arena_allocate(arena, cells + 1, sizeof(uint64_t));
    group->unnamed = arena_allocate(arena, puzzle->set_count, sizeof *group->unnamed);
    group->sum_moduli = arena_allocate(arena, cells, 1);
    if (!group->orbits || !group->signatures || !group->unnamed || !group->sum_moduli)
        return false;
    for (uint32_t set = 0; set < puzzle->set_count; set++)
        goal_unnamed(puzzle, goal, &puzzle->sets[set], group->unnamed[set]);
    find_signatures(group);
    find_sum_moduli(group);
    return true;
}

void group_free(Group *group)
{
    chain_free(group->chain);
    *group = (Group){0};
}

/* Writes the state after the key's reducer, if that solves the level's cell and may solve the rest.
 */
static bool reduce(const Group *group, uint32_t number, uint32_t key, const uint8_t *state,
                   uint8_t *after, int64_t *budget)
{
    const Puzzle *puzzle = group->chain->puzzle;
    const Level *level = &group->chain->levels[number];
    const Image *reducer = level->reducers[key];
    if (!reducer)
        return false;
    const uint32_t cell = level->cell;
    const uint8_t value =
        wrap((uint8_t)(state[reducer[cell].source] + reducer[cell].twist), puzzle->modulus[cell]);
    if ((value ^ group->goal.cells[cell]) & group->goal.mask[cell])
        return false;
    memcpy(after, state, puzzle->cells);
    if (level->size == 1)
        return true;
    *budget -= 2 * (int64_t)puzzle->cells;
    state_permute(puzzle, reducer, after);
    return !group->orbits || signature(group, number + 1, after) == group->signatures[number + 1];
}

/* `states` has a state for each level, of which that of level `first` is given. */
static Reach search_from(const Group *group, uint32_t first, uint8_t *states, int64_t *budget)
{
    const uint32_t cells = group->chain->puzzle->cells;
    uint8_t tried[MAX_CELLS + 1];
    tried[first] = 0;
    for (uint32_t number = first; number < group->levels;) {
        const Level *level = &group->chain->levels[number];
        uint8_t *state = states + (size_t)number * cells;
        if (*budget < 0)
            return REACH_UNKNOWN;
        if (tried[number] == level->range) {
            if (number-- == first)
                return REACH_NO;
        } else if (reduce(group, number, (uint32_t)(level->home + tried[number]++) % level->range,
                          state, state + cells, budget)) {
            tried[++number] = 0;
        }
    }
    return REACH_YES;
}

Reach group_reaches_goal(const Group *group, const uint8_t *state)
{
    const size_t cells = group->chain->puzzle->cells;
    if (group->sum_moduli && has_wrong_sum(group, state))
        return REACH_NO;
    uint8_t *states = malloc((cells + 1) * cells);
    int64_t budget = REACH_BUDGET;
    const Reach reach =
        states ? search_from(group, 0, memcpy(states, state, cells), &budget) : REACH_UNKNOWN;
    free(states);
    return reach;
}

/* The images are the cosets of the subgroup that keeps the goal. That subgroup has a chain with the
 * same base, whose keys are those from which the goal can be restored. */
long double group_count_images(const Group *group)
{
    const Puzzle *puzzle = group->chain->puzzle;
    const size_t cells = puzzle->cells;
    uint8_t *states = malloc((cells + 1) * cells);
    long double count = states ? 1 : 0;
    int64_t budget = COUNT_BUDGET;
    for (uint32_t number = 0; states && count > 0 && number < group->levels; number++) {
        const Level *level = &group->chain->levels[number];
        uint32_t keeping = 1;
        for (uint32_t key = 0; key < level->range; key++)
            keeping += key != level->home &&
                       reduce(group, number, key, group->goal.cells, states + (number + 1) * cells,
                              &budget) &&
                       search_from(group, number + 1, states, &budget) == REACH_YES;
        count = budget < 0 ? 0 : count * level->size / keeping;
    }
    free(states);
    return count;
}
