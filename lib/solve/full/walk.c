/* Reads a full table for a pack of states: their distances, or their moves, all lanes in step. */
#include "lib/solve/full/full.h"

/* Stops the lanes that are at their goal. `goals` is NULL for the puzzle's own. */
INLINE void stop_arrived(const Puzzle *puzzle, const Pack *states, const Pack *goals, Lanes walking)
{
    Lanes arrived;
    if (goals) {
        Lanes differs = {0};
        for (uint32_t cell = 0; cell < puzzle->cells; cell++)
            EACH_LANE (l)
                differs[l] |= states[cell].lane[l] ^ goals[cell].lane[l];
        EACH_LANE (l)
            arrived[l] = flag(differs[l] == 0);
    } else {
        pack_find_goals(puzzle, states, arrived);
    }
    EACH_LANE (l)
        walking[l] &= (uint8_t)~arrived[l];
}

INLINE void store_words(Packing packing, uint64_t *solutions, uint32_t number, uint64_t *words)
{
    for (size_t l = 0; solutions && l < LANES; l++)
        solutions[l * packing.words + number] = words[l];
    memset(words, 0, LANES * sizeof *words);
}

INLINE void walk_body(Inquiry *inquiry, Pack *states, const Lanes homes, int32_t *distances,
                      uint64_t *solutions)
{
    const Full *full = inquiry->full;
    const Puzzle *puzzle = full->puzzle;
    const Packing packing = inquiry->packing;
    const uint16_t move_count = (uint16_t)puzzle->move_count;
    Pack *next = inquiry->scratch;
    Pack *goals = full->solver.every_home ? pack_at(puzzle, inquiry->scratch, 1) : NULL;
    Pack *ranking = pack_at(puzzle, inquiry->scratch, 2);
    if (goals)
        goals_at_homes(puzzle, homes, goals);
    uint64_t entries[LANES];
    Lanes solvable;
    Lanes walking;
    numbering_rank(full->numbering, states, homes, entries, solvable, ranking);
    memcpy(walking, solvable, LANES);
    uint16_t lengths[LANES] = {0};
    uint64_t words[LANES] = {0};
    uint32_t bit = 0;
    while (stop_arrived(puzzle, states, goals, walking), any_lane(walking)) {
        if (bit == inquiry->most_steps * packing.bits)
            break;
        uint16_t stored[LANES];
        Lanes moves;
        if (bit > 0)
            numbering_rank(full->numbering, states, homes, entries, NULL, ranking);
        plane_gather(full->moves.plane, inquiry->moves_loaded, entries, stored);
        /* Where no move is stored, none can reach the goal. */
        EACH_LANE (l) {
            const uint8_t stuck = walking[l] & flag(stored[l] >= move_count);
            solvable[l] &= (uint8_t)~stuck;
            walking[l] &= (uint8_t)~stuck;
            moves[l] = (uint8_t)(stored[l] | ~walking[l]);
            lengths[l] = (uint16_t)(lengths[l] + (walking[l] & 1));
        }
        EACH_LANE (l)
            words[l] |= (uint64_t)(moves[l] & walking[l]) << bit % 64;
        bit += packing.bits;
        if (bit % 64 == 0)
            store_words(packing, solutions, bit / 64 - 1, words);
        puzzle->rules->move(puzzle, states, moves, next);
        Pack *const old = states;
        states = next;
        next = old;
    }
    for (uint32_t number = bit / 64; number < packing.words; number++)
        store_words(packing, solutions, number, words);
    /* Only a state that borrowed another's entry may still be walking. */
    inquiry->contradicted |= bit > 0 && any_lane(walking) && full->distances.plane;
    EACH_LANE (l)
        distances[l] = solvable[l] & ~walking[l] ? lengths[l] : UNSOLVABLE;
    for (size_t l = 0; solutions && !full->distances.plane && l < LANES; l++)
        if (distances[l] == UNSOLVABLE)
            memset(solutions + l * packing.words, 0, packing.words * sizeof *solutions);
}
VECTORIZED(extern, walk,
           (Inquiry * inquiry, Pack *states, const Lanes homes, int32_t *distances,
            uint64_t *solutions),
           (inquiry, states, homes, distances, solutions))

INLINE void look_up_distances_body(Inquiry *inquiry, Pack *states, const Lanes homes,
                                   int32_t *distances)
{
    const Full *full = inquiry->full;
    if (!full->distances.plane || inquiry->counts_steps) {
        walk(inquiry, states, homes, distances, NULL);
        return;
    }
    uint64_t entries[LANES];
    uint16_t values[LANES];
    Lanes placed;
    numbering_rank(full->numbering, states, homes, entries, placed, inquiry->scratch);
    plane_gather(full->distances.plane, inquiry->distances_loaded, entries, values);
    const uint32_t deepest = full->solver.max_length;
    EACH_LANE (l) {
        const uint16_t value = values[l] | (uint16_t) ~(int8_t)placed[l];
        distances[l] = value > deepest ? UNSOLVABLE : value;
    }
}
VECTORIZED(extern, look_up_distances,
           (Inquiry * inquiry, Pack *states, const Lanes homes, int32_t *distances),
           (inquiry, states, homes, distances))
