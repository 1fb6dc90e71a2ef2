/* Finds moves by the distances of a state's successors, for when the one stored will not do. */
#include "lib/solve/full/full.h"

/* Flags the lanes that `move`, as the question sees it, takes one step closer. */
INLINE void moves_closer_body(Inquiry *inquiry, const Posed *posed, const int32_t *distances,
                              uint8_t move, Lanes closer, Pack *moved)
{
    const Puzzle *puzzle = inquiry->full->puzzle;
    if (any_lane(posed->flips)) {
        Lanes moves;
        EACH_LANE (l)
            moves[l] = mirrored_move(move, posed->flips[l]);
        puzzle->rules->move(puzzle, posed->states, moves, moved);
    } else {
        puzzle->rules->move_all(puzzle, posed->states, move, moved);
    }
    int32_t after[LANES];
    look_up_distances(inquiry, moved, posed->homes, after);
    EACH_LANE (l)
        closer[l] = flag(distances[l] > 0) & flag(after[l] == distances[l] - 1);
}
VECTORIZED(static, moves_closer,
           (Inquiry * inquiry, const Posed *posed, const int32_t *distances, uint8_t move,
            Lanes closer, Pack *moved),
           (inquiry, posed, distances, move, closer, moved))

void find_best_moves(Inquiry *inquiry, const Posed *posed, const Answers *answers, Pack *spare)
{
    const uint32_t count = inquiry->full->puzzle->move_count;
    memset(answers->best_moves, 0, LANES * sizeof(MoveSet));
    for (uint32_t first = 0; first < count; first += 8) {
        Lanes bits = {0};
        for (uint32_t move = first; move < MIN(first + 8, count); move++) {
            Lanes closer;
            moves_closer(inquiry, posed, answers->distances, (uint8_t)move, closer, spare);
            EACH_LANE (l)
                bits[l] |= (uint8_t)(closer[l] & 1U << move % 8);
        }
        for (size_t l = 0; l < LANES; l++)
            ((uint8_t *)answers->best_moves[l].words)[first / 8] = bits[l];
    }
}

/* Returns false if no lane has a move left to make. */
static bool choose_moves(Inquiry *inquiry, const Posed *posed, const int32_t *left, Lanes moves,
                         Pack *spare)
{
    Lanes undecided;
    EACH_LANE (l)
        undecided[l] = flag(left[l] > 0);
    if (!any_lane(undecided))
        return false;
    /* Some move gets closer, so the last needs no test; the caller checks where they all led. */
    const uint8_t last = (uint8_t)(inquiry->full->puzzle->move_count - 1);
    EACH_LANE (l)
        moves[l] = (uint8_t)(last | ~undecided[l]);
    for (uint8_t move = 0; move < last && any_lane(undecided); move++) {
        Lanes closer;
        moves_closer(inquiry, posed, left, move, closer, spare);
        EACH_LANE (l) {
            moves[l] = closer[l] & undecided[l] ? move : moves[l];
            undecided[l] &= (uint8_t)~closer[l];
        }
    }
    EACH_LANE (l)
        moves[l] = moves[l] == NO_MOVE ? NO_MOVE : mirrored_move(moves[l], posed->flips[l]);
    return true;
}

void descend(Inquiry *inquiry, Posed *posed, const Answers *answers, Pack *spare)
{
    const Puzzle *puzzle = inquiry->full->puzzle;
    int32_t left[LANES];
    Lanes moves;
    pack_copy(puzzle, spare, posed->states);
    look_up_distances(inquiry, spare, posed->homes, answers->distances);
    memcpy(left, answers->distances, sizeof left);
    memset(answers->solutions, 0, (size_t)LANES * answers->packing.words * sizeof(uint64_t));
    for (uint32_t step = 0; choose_moves(inquiry, posed, left, moves, spare); step++) {
        puzzle->rules->move(puzzle, posed->states, moves, spare);
        pack_copy(puzzle, posed->states, spare);
        for (size_t l = 0; l < LANES; l++) {
            const bool moving = left[l] > 0;
            solution_set_move(answers->packing, answers->solutions + l * answers->packing.words,
                              step, moving ? moves[l] : 0);
            left[l] -= moving;
        }
    }
    int32_t final[LANES];
    look_up_distances(inquiry, posed->states, posed->homes, final);
    inquiry->contradicted |= memcmp(final, left, sizeof left) != 0;
}
