#include "lib/group/backtrack.h"

#include <stdlib.h>

#include "lib/base/random.h"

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

/* A piece with fewer twins leaves fewer choices, so its cell comes earlier. */
static void choose_base(const Puzzle *puzzle, uint16_t *base)
{
    uint32_t twins[MAX_CELLS] = {0};
    for (const Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++)
        for (uint32_t cell = set->first; cell < set->first + set->pieces; cell++)
            for (uint32_t other = set->first; other < set->first + set->pieces; other++)
                twins[cell] += (puzzle->solved[other] == puzzle->solved[cell]) &
                               (puzzle->orbit[other] == puzzle->orbit[cell]);
    for (uint32_t count = 1, used = 0; used < puzzle->cells; count++)
        for (uint32_t cell = 0; cell < puzzle->cells; cell++) {
            if (twins[cell] != count)
                continue;
            const Set *set = puzzle_set_of(puzzle, cell);
            base[used++] = (uint16_t)cell;
            if (set->orientations > 1)
                base[used++] = (uint16_t)(cell + set->pieces);
        }
}

/* No move of the level's group changes which pieces an orbit holds, and so this hash. */
static uint64_t signature(const Group *group, uint32_t level, const uint8_t *state)
{
    const Puzzle *puzzle = group->chain->puzzle;
    const uint16_t *orbit = group->orbits + (size_t)level * puzzle->cells;
    uint64_t sum = 0;
    for (uint32_t cell = 0; cell < puzzle->cells; cell++)
        sum += puzzle->modulus[cell] ? 0 : mix_word((uint64_t)orbit[cell] << 8 | state[cell]);
    return sum;
}

bool group_create(Group *group, const Puzzle *puzzle)
{
    const uint32_t cells = puzzle->cells;
    uint16_t base[MAX_CELLS];
    choose_base(puzzle, base);
    *group = (Group){.chain = chain_create(puzzle, base)};
    if (!group->chain || puzzle->distinct)
        return group->chain != NULL;
    group->orbits = calloc((size_t)(cells + 1) * cells, sizeof(uint16_t));
    group->signatures = calloc(cells + 1, sizeof(uint64_t));
    if (!group->orbits || !group->signatures)
        return false;
    for (uint32_t number = cells + 1; number-- > 0;) {
        uint16_t *orbit = group->orbits + (size_t)number * cells;
        for (uint32_t cell = 0; cell < cells; cell++)
            orbit[cell] = number < cells ? orbit[cells + cell] : (uint16_t)cell;
        const Level *level = &group->chain->levels[number];
        for (uint32_t key = 0; number < cells && key < level->range; key++)
            for (uint32_t cell = 0; level->reducers[key] && cell < cells; cell++)
                orbits_join(orbit, cells, cell, level->reducers[key][cell].source);
        group->signatures[number] = signature(group, number, puzzle->solved);
    }
    return true;
}

void group_free(Group *group)
{
    chain_free(group->chain);
    free(group->orbits);
    free(group->signatures);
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
    if ((value ^ puzzle->solved[cell]) & puzzle->goals->mask[cell])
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
    for (uint32_t number = first; number < cells;) {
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
    uint8_t *states = malloc((cells + 1) * cells);
    int64_t budget = REACH_BUDGET;
    const Reach reach =
        states ? search_from(group, 0, memcpy(states, state, cells), &budget) : REACH_UNKNOWN;
    free(states);
    return reach;
}

/* The states are the cosets of the subgroup that keeps the goal. That subgroup has a chain with the
 * same base, whose keys are those from which the goal can be restored. */
long double group_count_states(const Group *group)
{
    const Puzzle *puzzle = group->chain->puzzle;
    const size_t cells = puzzle->cells;
    uint8_t *states = malloc((cells + 1) * cells);
    long double count = states ? 1 : 0;
    int64_t budget = COUNT_BUDGET;
    for (uint32_t number = 0; states && count > 0 && number < cells; number++) {
        const Level *level = &group->chain->levels[number];
        uint32_t keeping = 1;
        for (uint32_t key = 0; key < level->range; key++)
            keeping += key != level->home &&
                       reduce(group, number, key, puzzle->solved, states + (number + 1) * cells,
                              &budget) &&
                       search_from(group, number + 1, states, &budget) == REACH_YES;
        count = budget < 0 ? 0 : count * level->size / keeping;
    }
    free(states);
    return count;
}
