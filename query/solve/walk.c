#include "query/solve/walk.h"

/* Stops the lanes that are at their goal. */
INLINE void stop_arrived(uint32_t cells, const Pack *states, const Pack *goals, Lanes walking)
{
    Lanes differs = {0};
    for (uint32_t cell = 0; cell < cells; cell++)
        EACH_LANE (l)
            differs[l] |= states->cell[cell][l] ^ goals->cell[cell][l];
    EACH_LANE (l)
        walking[l] &= flag(differs[l] != 0);
}

INLINE void store_words(const Answers *answers, uint32_t number, uint64_t *words)
{
    for (size_t l = 0; l < LANES; l++) {
        answers->solutions[l * answers->packing.words + number] = words[l];
        words[l] = 0;
    }
}

INLINE void walk_body(const Solver *solver, Pack *states, const Answers *answers)
{
    const Index *index = solver->table->index;
    const Puzzle *puzzle = index->puzzle;
    const Packing packing = answers->packing;
    const uint16_t move_count = (uint16_t)puzzle->move_count;
    Plane *plane = &solver->table->planes[PLANE_MOVE];
    Pack own_goals;
    Pack spare;
    if (puzzle->sliding) {
        memcpy(own_goals.home, states->home, LANES);
        index_goals(puzzle, &own_goals);
    }
    const Pack *goals = puzzle->sliding ? &own_goals : solver->frame->solved_pack;
    Places places;
    index_rank(index, states, &places);
    Lanes solvable;
    Lanes walking;
    memcpy(solvable, places.placed, LANES);
    memcpy(walking, places.placed, LANES);
    uint16_t lengths[LANES] = {0};
    uint64_t words[LANES] = {0};
    uint32_t bit = 0;
    for (Pack *next = &spare;
         stop_arrived(puzzle->cells, states, goals, walking), any_lane(walking);) {
        uint16_t stored[LANES];
        Lanes moves;
        plane_gather(plane, index, &places, stored);
        /* No stored move: the moves can't reach the goal from here. */
        EACH_LANE (l) {
            const uint8_t stuck = walking[l] & flag(stored[l] >= move_count);
            solvable[l] &= (uint8_t)~stuck;
            walking[l] &= (uint8_t)~stuck;
            moves[l] = (uint8_t)(stored[l] | ~walking[l]);
            lengths[l] = (uint16_t)(lengths[l] + (walking[l] & 1));
        }
        if (bit == packing.max_length * packing.bits) {
            if (any_lane(walking))
                plane->damaged = true;
            break;
        }
        EACH_LANE (l)
            words[l] |= (uint64_t)(moves[l] & walking[l]) << bit % 64;
        bit += packing.bits;
        if (bit % 64 == 0)
            store_words(answers, bit / 64 - 1, words);
        pack_move(puzzle, states, moves, next);
        Pack *const old = states;
        states = next;
        next = old;
        index_rank(index, states, &places);
    }
    for (uint32_t number = bit / 64; number < packing.words; number++)
        store_words(answers, number, words);
    EACH_LANE (l)
        answers->distances[l] =
            solvable[l] ? MIN(lengths[l], (int32_t)packing.max_length) : UNSOLVABLE;
}
VECTORIZED(extern, walk, (const Solver *solver, Pack *states, const Answers *answers),
           (solver, states, answers))
