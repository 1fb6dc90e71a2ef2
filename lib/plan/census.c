/* The states are counted in the first of these ways that works.
 *
 *   1. A rectangle's parity gives the exact count.
 *   2. With no rules, each goal's group counts the states that reach it (solvability.h). Where some
 *      reach several goals, or a count is missing, a sample gives an estimate.
 *   3. A short search outwards from the goals may meet every state.
 *   4. Otherwise the states that it met are marked, like fish in a lake, and the share of random
 *      walks that are on a marked state gives the count of all. */
#include "lib/plan/census.h"

#include <stdlib.h>

#include "lib/base/random.h"
#include "lib/group/solvability.h"
#include "lib/index/orbits.h"
#include "lib/puzzle/goals.h"
#include "lib/puzzle/rules.h"

enum {
    MAX_MARKED = 1 << 17,
    SLOTS = 2 * MAX_MARKED,
    WORK = 1 << 21, /* cells of packs to move, in the search and in each stretch of the walks */
    STEPS_A_SAMPLE = 12,
    MAX_DRAWS = 1 << 16,
    ENOUGH_HITS = 200, /* for an error of 7% */
    FEWEST_HITS = 8,
};

/* Swapping two tiles changes the parity, so it tells whether the goals have both. */
static long double count_on_rectangle(const Puzzle *puzzle)
{
    State swapped;
    const uint32_t first = state_blank(puzzle->solved) < 2 ? 2 : 0;
    memcpy(swapped, puzzle->solved, puzzle->cells);
    swapped[first] = puzzle->solved[first + 1];
    swapped[first + 1] = puzzle->solved[first];
    return puzzle_arrangements(puzzle) / (slides_may_solve(puzzle, swapped) ? 1 : 2);
}

/* With the targets' sum, it finds the share of that which is no repeat. Without, it finds the share
 * of all arrangements that is solvable. */
static void estimate_share(const Solvability *solvability, long double sum, Census *census)
{
    const Puzzle *puzzle = solvability->puzzle;
    State state;
    uint32_t hits = 0;
    uint32_t draws = 0;
    memcpy(state, puzzle->solved, puzzle->cells);
    for (uint64_t seed = 0; hits < 10 * ENOUGH_HITS && draws < MAX_DRAWS; draws++) {
        state_shuffle(puzzle, NULL, &seed, state);
        const Reach reach = sum > 0 ? solvability_draw(solvability, &seed, state)
                                    : solvability_test(solvability, state);
        if (reach == REACH_UNKNOWN)
            return;
        hits += reach == (sum > 0 ? REACH_NO : REACH_YES);
    }
    const long double states = (sum > 0 ? sum : puzzle_arrangements(puzzle)) * hits / draws;
    if (hits >= ENOUGH_HITS)
        *census = (Census){MIN(states, census->states), COUNT_ABOUT};
}

static bool count_by_groups(const Puzzle *puzzle, Census *census)
{
    Solvability *solvability = solvability_create(puzzle, NULL);
    const bool created = solvability != NULL;
    if (created && solvability->complete) {
        const long double sum = solvability_count(solvability);
        /* If every arrangement reaches the first target, the others add none. */
        const bool is_all = solvability->targets->states > census->states * (1 - 1e-12L);
        if (sum > 0 && (is_all || !solvability->overlaps))
            *census = (Census){MIN(sum, census->states), COUNT_EXACT};
        else if (sum > 0 || !solvability->closed)
            estimate_share(solvability, sum, census);
    }
    solvability_free(solvability);
    return created;
}

/* The marked states: their rows in the order of the search, and a table of their hashes. */
typedef struct {
    const Puzzle *puzzle;
    uint8_t *rows;
    uint64_t *slots;
    uint32_t count, most;
    Pack *packs;
} Marked;

enum { STATES, BEFORE, ROWS, PACKS };

/* Returns the slot that has the state's hash, or else the free one where it would go. */
static uint64_t *find_slot(const Marked *marked, const uint8_t *state, uint64_t *hash)
{
    State row;
    store_word(row + (size_t)marked->puzzle->cells / 8 * 8, 0);
    state_drop_twists(marked->puzzle, memcpy(row, state, marked->puzzle->cells));
    *hash = hash_words(row, divide_up(marked->puzzle->cells, 8), 1) | 1;
    size_t slot = (*hash >> 32) % SLOTS;
    while (marked->slots[slot] != 0 && marked->slots[slot] != *hash)
        slot = (slot + 1) % SLOTS;
    return &marked->slots[slot];
}

/* False once there is no more room. */
static bool mark(void *context, const uint8_t *state)
{
    Marked *marked = context;
    uint64_t hash;
    uint64_t *slot = find_slot(marked, state, &hash);
    if (*slot == 0 && marked->count < marked->most) {
        *slot = hash;
        memcpy(marked->rows + marked->count++ * row_size(marked->puzzle), state,
               marked->puzzle->cells);
    }
    return marked->count < marked->most;
}

/* Returns whether every solvable state was marked. */
static bool mark_nearest(Marked *marked)
{
    const Puzzle *puzzle = marked->puzzle;
    const size_t size = row_size(puzzle);
    Pack *before = pack_at(puzzle, marked->packs, BEFORE);
    uint8_t *rows = (uint8_t *)pack_at(puzzle, marked->packs, ROWS);
    bool has_room = visit_goal_states(puzzle, mark, marked);
    uint32_t done = 0;
    for (uint32_t work = 0; has_room && done < marked->count && work < WORK;) {
        const uint32_t count = MIN(marked->count - done, LANES);
        uint16_t list[LANES];
        for (size_t l = 0; l < LANES; l++)
            list[l] = l < count ? (uint16_t)l : 0;
        pack_gather(all_vectors(puzzle->cells), marked->packs, marked->rows + done * size, size,
                    list);
        for (uint32_t way = 0; way < puzzle->move_count; way++, work += puzzle->cells) {
            Lanes moves;
            puzzle->rules->undo(puzzle, marked->packs, way, before, moves);
            pack_store(puzzle->cells, before, rows, size);
            for (size_t l = 0; l < count; l++)
                has_room &= moves[l] == NO_MOVE || mark(marked, rows + l * size);
        }
        done += count;
    }
    return has_room && done == marked->count;
}

/* Walks on for a stretch, and returns how many of its samples are marked. */
static uint32_t count_hits(const Marked *marked, uint32_t samples, uint64_t *seed)
{
    const Puzzle *puzzle = marked->puzzle;
    uint8_t *rows = (uint8_t *)pack_at(puzzle, marked->packs, ROWS);
    uint32_t hits = 0;
    for (; samples > 0; samples -= LANES) {
        for (uint32_t step = 0; step < STEPS_A_SAMPLE; step++)
            pack_wander(puzzle, marked->packs, seed, pack_at(puzzle, marked->packs, BEFORE));
        pack_store(puzzle->cells, marked->packs, rows, row_size(puzzle));
        for (size_t l = 0; l < LANES; l++)
            hits += *find_slot(marked, rows + l * row_size(puzzle), &(uint64_t){0}) != 0;
    }
    return hits;
}

/* Walks are a fair sample only if they start from the one goal state, can go back wherever they go,
 * and have spread over all the states. While they are still spreading, they are on the marked
 * states most of the time, or ever less often. Any other guess is only good enough to plan with. */
static long double guess_by_walking(const Marked *marked, Census *census)
{
    const Puzzle *puzzle = marked->puzzle;
    const uint32_t samples = MIN(WORK / STEPS_A_SAMPLE / puzzle->cells, 4096) * LANES;
    uint64_t seed = 0;
    pack_draw_goals(puzzle, &seed, marked->packs);
    count_hits(marked, samples / 2 / LANES * LANES, &seed);
    const uint32_t early = count_hits(marked, samples, &seed);
    const uint32_t late = count_hits(marked, samples, &seed);
    if (late < FEWEST_HITS)
        return census->states;
    const long double states = MIN((long double)marked->count * samples / late, census->states);
    if (late >= ENOUGH_HITS && late < samples / 2 && 5 * early < 6 * late && puzzle->reversible &&
        has_one_goal_state(puzzle))
        *census = (Census){states, COUNT_ABOUT};
    return states;
}

static bool count_by_marking(const Puzzle *puzzle, Census *census, long double *likely)
{
    const uint32_t most = MIN(MAX_MARKED, 8 * WORK / (uint32_t)row_size(puzzle));
    Marked marked = {puzzle, calloc(most, row_size(puzzle)), calloc(SLOTS, sizeof(uint64_t)), 0,
                     most,   packs_allocate(puzzle, PACKS)};
    const bool ready = marked.rows && marked.slots && marked.packs;
    if (ready && mark_nearest(&marked))
        *census = (Census){marked.count, COUNT_EXACT};
    *likely = ready && census->certainty == COUNT_AT_MOST ? guess_by_walking(&marked, census)
                                                          : census->states;
    free(marked.rows);
    free(marked.slots);
    free(marked.packs);
    return ready;
}

bool take_census(const Puzzle *puzzle, Census *census, long double *likely)
{
    *census = (Census){puzzle_arrangements(puzzle), COUNT_AT_MOST};
    if (orbits_apply(puzzle)) {
        Orbits *orbits = orbits_analyse(puzzle);
        if (!orbits)
            return false;
        census->states = orbits->size;
        numbering_free(&orbits->numbering);
    }
    if (parity_decides(puzzle))
        *census = (Census){count_on_rectangle(puzzle), COUNT_EXACT};
    else if (puzzle->rules == puzzle->rules->relaxed && !count_by_groups(puzzle, census))
        return false;
    *likely = census->states;
    return census->certainty == COUNT_EXACT ||
           (census->certainty == COUNT_ABOUT && census->states > MAX_MARKED) ||
           count_by_marking(puzzle, census, likely);
}
