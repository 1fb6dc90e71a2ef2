#include "query/solve/descent.h"

INLINE void moves_closer_body(const Solver *solver, const Posed *posed, const int32_t *distances,
                              const Lanes wanted, uint8_t move, Lanes closer)
{
    const uint8_t mirrored = mirrored_move(move, FLIP_COLUMNS | FLIP_ROWS);
    const uint8_t turning = mirrored_move(move, FLIP_COLUMNS) == move ? FLIP_ROWS : FLIP_COLUMNS;
    Lanes moves;
    Pack moved;
    int32_t after[LANES];
    EACH_LANE (l)
        moves[l] = (uint8_t)((posed->flips[l] & turning ? mirrored : move) | ~wanted[l]);
    pack_move(solver->table->puzzle, &posed->states, moves, &moved);
    solver_distances(solver, &moved, after);
    EACH_LANE (l)
        closer[l] = wanted[l] & flag(after[l] == distances[l] - 1);
}
VECTORIZED(extern, moves_closer,
           (const Solver *solver, const Posed *posed, const int32_t *distances, const Lanes wanted,
            uint8_t move, Lanes closer),
           (solver, posed, distances, wanted, move, closer))

/* Returns false if no lane has a move left to make. */
static bool choose_moves(const Solver *solver, const Posed *posed, const int32_t *left, Lanes moves)
{
    Lanes undecided;
    EACH_LANE (l)
        undecided[l] = flag(left[l] > 0);
    if (!any_lane(undecided))
        return false;
    /* Some move gets closer, so the last needs no test; the caller checks where they all led. */
    const uint8_t last = (uint8_t)(solver->table->puzzle->move_count - 1);
    EACH_LANE (l)
        moves[l] = (uint8_t)(last | ~undecided[l]);
    for (uint8_t move = 0; move < last && any_lane(undecided); move++) {
        Lanes closer;
        moves_closer(solver, posed, left, undecided, move, closer);
        EACH_LANE (l) {
            moves[l] = closer[l] ? move : moves[l];
            undecided[l] &= (uint8_t)~closer[l];
        }
    }
    EACH_LANE (l)
        moves[l] = moves[l] == NO_MOVE ? NO_MOVE : mirrored_move(moves[l], posed->flips[l]);
    return true;
}

void descend(const Solver *solver, Posed *posed, const Answers *answers)
{
    const Puzzle *puzzle = solver->table->puzzle;
    int32_t left[LANES];
    Lanes moves;
    solver_distances(solver, &posed->states, answers->distances);
    memcpy(left, answers->distances, sizeof left);
    memset(answers->solutions, 0, (size_t)LANES * answers->packing.words * sizeof(uint64_t));
    for (uint32_t step = 0; choose_moves(solver, posed, left, moves); step++) {
        Pack moved;
        pack_move(puzzle, &posed->states, moves, &moved);
        memcpy(posed->states.cell, moved.cell, (size_t)puzzle->cells * LANES);
        for (size_t l = 0; l < LANES; l++) {
            const bool moving = left[l] > 0;
            solution_set_move(answers->packing, answers_from(answers, l).solutions, step,
                              moving ? moves[l] : 0);
            left[l] -= moving;
        }
    }
    int32_t final[LANES];
    solver_distances(solver, &posed->states, final);
    if (memcmp(final, left, sizeof left) != 0)
        solver->table->planes[PLANE_DISTANCE].damaged = true;
}
