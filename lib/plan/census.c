/* A group's chain gives the exact count, and so does a rectangle's parity. Any other puzzle is
 * sampled by random walks: the fewer states there are, the sooner two walks meet. */
#include "lib/plan/census.h"

#include <stdlib.h>

#include "lib/base/random.h"
#include "lib/group/backtrack.h"
#include "lib/index/listed.h"
#include "lib/index/orbits.h"
#include "lib/puzzle/rules.h"

enum {
    WARM_UP_STEPS_A_CELL = 200,
    STEPS_A_SAMPLE = 12,
    MAX_SAMPLES = 1 << 19,
    SLOTS = 2 * MAX_SAMPLES,
    ENOUGH_MEETINGS = 600,
    FEWEST_MEETINGS = 8,
    MAX_WALKED_CELLS = 256,
};

/* Counts the earlier samples of other lanes that have this hash, and adds it. A slot holds the hash
 * with the lane in its lowest bits. */
static uint32_t count_meetings(uint64_t *slots, uint64_t hash, uint64_t lane)
{
    const uint64_t mine = (hash | LANES) / LANES * LANES + lane;
    uint32_t meetings = 0;
    size_t slot = (hash >> 32) % SLOTS;
    for (; slots[slot] != 0; slot = (slot + 1) % SLOTS)
        meetings += slots[slot] != mine && (slots[slot] ^ mine) < LANES;
    slots[slot] = mine;
    return meetings;
}

/* Leaves the census as it is if the walks hardly ever meet. */
static bool estimate_by_walking(const Puzzle *puzzle, Census *census)
{
    Listed *keys = listed_create(puzzle);
    Pack *states = packs_allocate(puzzle, 3);
    uint64_t *slots = calloc(SLOTS, sizeof *slots);
    const bool ready = keys && states && slots;
    uint64_t seed = 0;
    long double samples = 0;
    long double meetings = 0;
    if (ready)
        pack_fill(puzzle, states, puzzle->solved);
    for (uint32_t steps = WARM_UP_STEPS_A_CELL * puzzle->cells;
         ready && samples < MAX_SAMPLES && meetings < ENOUGH_MEETINGS; steps = STEPS_A_SAMPLE) {
        uint8_t *rows = (uint8_t *)pack_at(puzzle, states, 2);
        while (steps-- > 0)
            pack_wander(puzzle, states, &seed, pack_at(puzzle, states, 1));
        listed_keys(keys, states, rows, pack_at(puzzle, states, 1));
        for (size_t l = 0; l < LANES; l++)
            meetings += count_meetings(slots, key_first_hash(keys, rows + l * keys->key_pitch), l);
        samples += LANES;
    }
    if (meetings >= FEWEST_MEETINGS)
        *census = (Census){MIN(samples * samples / 2 / meetings, census->states), COUNT_ABOUT};
    numbering_free(keys ? &keys->numbering : NULL);
    free(states);
    free(slots);
    return ready;
}

bool take_census(const Puzzle *puzzle, Census *census)
{
    *census = (Census){puzzle_arrangements(puzzle), COUNT_AT_MOST};
    if (orbits_apply(puzzle)) {
        Orbits *orbits = orbits_analyse(puzzle);
        if (!orbits)
            return false;
        census->states = orbits->size;
        numbering_free(&orbits->numbering);
        /* On a rectangle only parity divides the states, and identical tiles undo that, but on 2x2.
         */
        if (is_rectangle(puzzle) && (puzzle->distinct ? puzzle->exact_goal : puzzle->cells > 4))
            census->certainty = COUNT_EXACT;
    }
    if (group_applies(puzzle)) {
        Group group;
        const bool created = group_create(&group, puzzle);
        const long double states = created ? group_count_states(&group) : 0;
        group_free(&group);
        if (!created)
            return false;
        *census = states > 0 ? (Census){states, COUNT_EXACT} : *census;
    }
    return census->certainty == COUNT_EXACT || puzzle->cells > MAX_WALKED_CELLS ||
           estimate_by_walking(puzzle, census);
}
