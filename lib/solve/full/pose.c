/* Turns any question about a start and a goal into one about the table's own goal.
 *
 * Renaming the pieces does most of it. A blank can't be renamed, so a small board's table has a
 * goal for every home, and a large board is mirrored until its goal's blank is where the table has
 * it; if only the start's blank can get there, the question is asked backwards. What is left over
 * is beyond the table, and is searched. */
#include "lib/solve/full/full.h"

static void find_flips(Reading *reading, const Puzzle *puzzle)
{
    memset(reading->flips_home, FLIPS, puzzle->cells);
    for (uint8_t flips = puzzle->has_compass ? FLIPS : 1; flips-- > 0;)
        reading->flips_home[mirrored_cell(puzzle, state_blank(puzzle->solved), flips)] = flips;
}

uint32_t reading_run(const Reading *reading)
{
    const Solver *solver = &reading->full->solver;
    const uint8_t *fixed = reading->question->fixed;
    return solver->every_home ? state_blank(fixed ? fixed : solver->puzzle->solved) : 0;
}

void reading_start(Reading *reading, Full *full, const Question *question, Pack *packs)
{
    const Puzzle *puzzle = full->solver.puzzle;
    reading->full = full;
    reading->question = question;
    reading->packing = solver_packing(&full->solver, question);
    reading->renames = question->given != GIVEN_STARTS || question->fixed;
    reading->mirrors = reading->renames && puzzle->has_blank && !full->solver.every_home;
    reading->reverses = reading->mirrors && puzzle->has_compass;
    reading->runs = question->given == GIVEN_STARTS ? 1U << reading_run(reading)
                                                    : (1U << full->numbering->runs) - 1;
    reading->distances_loaded = reading->moves_loaded = reading->contradicted = false;
    reading->solved = packs;
    reading->fixed = pack_at(puzzle, packs, 1);
    reading->scratch = pack_at(puzzle, packs, 2);
    if (reading->mirrors)
        find_flips(reading, puzzle);
    if (reading->renames)
        pack_fill(puzzle, reading->solved, puzzle->solved);
    if (question->fixed)
        pack_fill(puzzle, reading->fixed, question->fixed);
}

INLINE void mirror_body(const Puzzle *puzzle, const Pack *before, const Lanes flips, Pack *after)
{
    pack_copy(puzzle, after, before);
    for (uint8_t flip = 1; flip < (uint8_t)FLIPS; flip++)
        for (uint32_t cell = 0; memchr(flips, flip, LANES) && cell < puzzle->cells; cell++) {
            const uint8_t *source = before[mirrored_cell(puzzle, cell, flip)].lane;
            EACH_LANE (l)
                after[cell].lane[l] ^= flag(flips[l] == flip) & (after[cell].lane[l] ^ source[l]);
        }
}
VECTORIZED(static, mirror,
           (const Puzzle *puzzle, const Pack *before, const Lanes flips, Pack *after),
           (puzzle, before, flips, after))

static void pose_mirrored(const Reading *reading, const Pack *starts, const Pack *goals,
                          Posed *posed)
{
    const Puzzle *puzzle = reading->full->puzzle;
    Lanes start_blank;
    Lanes goal_blank;
    pack_find_blank(puzzle, starts, start_blank);
    pack_find_blank(puzzle, goals, goal_blank);
    for (size_t l = 0; l < LANES; l++) {
        const bool reversed = reading->reverses && reading->flips_home[goal_blank[l]] == FLIPS;
        const uint8_t flips = reading->flips_home[reversed ? start_blank[l] : goal_blank[l]];
        posed->beyond[l] = flag(flips == FLIPS);
        posed->reversed[l] = flag(reversed && flips != FLIPS);
        posed->flips[l] = flips % FLIPS;
    }
    Pack *from = pack_at(puzzle, reading->scratch, 2);
    Pack *to = pack_at(puzzle, reading->scratch, 3);
    pack_copy(puzzle, posed->states, starts);
    pack_blend(puzzle, posed->states, goals, posed->reversed);
    mirror(puzzle, posed->states, posed->flips, from);
    pack_copy(puzzle, posed->states, goals);
    pack_blend(puzzle, posed->states, starts, posed->reversed);
    mirror(puzzle, posed->states, posed->flips, to);
    pack_rename(puzzle, from, to, reading->solved, posed->states);
    pack_blend(puzzle, posed->states, reading->solved, posed->beyond);
}

static void pose_renamed(const Reading *reading, const Pack *starts, const Pack *goals,
                         Posed *posed)
{
    const Puzzle *puzzle = reading->full->puzzle;
    const Pack *table_goals = reading->solved;
    if (puzzle->has_blank) {
        Pack *homed = pack_at(puzzle, reading->scratch, 2);
        pack_find_blank(puzzle, goals, posed->homes);
        goals_at_homes(puzzle, posed->homes, homed);
        table_goals = homed;
    }
    pack_rename(puzzle, starts, goals, table_goals, posed->states);
}

void pose(const Reading *reading, const uint8_t *rows, size_t pitch, Posed *posed)
{
    const Solver *solver = &reading->full->solver;
    const Puzzle *puzzle = solver->puzzle;
    const Given given = reading->question->given;
    memset(posed->homes, puzzle->has_blank ? (int)state_blank(puzzle->solved) : 0, LANES);
    memset(posed->flips, 0, LANES);
    memset(posed->reversed, 0, LANES);
    memset(posed->beyond, 0, LANES);
    if (!reading->renames) {
        pack_load(puzzle->cells, solver->quotient ? reading->scratch : posed->states, rows, pitch);
        if (solver->quotient)
            view_pack(&solver->goal_view, reading->scratch, posed->states);
        return;
    }
    Pack *starts = given == GIVEN_GOALS ? reading->fixed : reading->scratch;
    Pack *goals = given == GIVEN_STARTS ? reading->fixed : pack_at(puzzle, reading->scratch, 1);
    if (given != GIVEN_GOALS)
        pack_load(puzzle->cells, starts, rows, pitch);
    if (given != GIVEN_STARTS)
        pack_load(puzzle->cells, goals, question_goal(reading->question, puzzle, rows), pitch);
    (reading->mirrors ? pose_mirrored : pose_renamed)(reading, starts, goals, posed);
}

/* Only boards with a compass are turned, and their moves have two bits each. */
void unpose_solution(const Posed *posed, size_t lane, const Answers *answer)
{
    const uint8_t flips = posed->flips[lane];
    const bool reversed = posed->reversed[lane];
    const uint32_t length = (uint32_t)MAX(*answer->distances, 0);
    uint64_t *solution = answer->solutions;
    for (uint32_t step = 0; (flips || reversed) && step < length; step++) {
        const uint32_t partner = reversed ? length - 1 - step : step;
        if (partner < step)
            break;
        const uint8_t turn = reversed ? OPPOSITE : 0;
        const uint8_t here = solution_move(answer->packing, solution, step);
        const uint8_t there = solution_move(answer->packing, solution, partner);
        solution[step / 32] ^= (uint64_t)(here ^ mirrored_move(there, flips) ^ turn)
                               << step % 32 * 2;
        if (partner != step)
            solution[partner / 32] ^= (uint64_t)(there ^ mirrored_move(here, flips) ^ turn)
                                      << partner % 32 * 2;
    }
}

/* Slides can be undone, so it does not matter which end is fixed. */
static void unpose_boards(const Reading *reading, const Pack *states, Pack *given)
{
    const Puzzle *puzzle = reading->full->puzzle;
    const uint32_t blank = state_blank(reading->question->fixed);
    Pack *table_goals = pack_at(puzzle, reading->scratch, 1);
    Pack *goals = pack_at(puzzle, reading->scratch, 2);
    Pack *mirrored = pack_at(puzzle, reading->scratch, 3);
    Lanes flips;
    Lanes homes;
    memset(flips, reading->mirrors ? reading->flips_home[blank] : 0, LANES);
    memset(homes, (int)(reading->mirrors ? state_blank(puzzle->solved) : blank), LANES);
    goals_at_homes(puzzle, homes, table_goals);
    mirror(puzzle, reading->fixed, flips, goals);
    pack_rename(puzzle, states, table_goals, goals, mirrored);
    mirror(puzzle, mirrored, flips, given);
}

void unpose_states(const Reading *reading, const Pack *states, uint8_t *rows)
{
    const Solver *solver = &reading->full->solver;
    const Puzzle *puzzle = solver->puzzle;
    Pack *given = reading->scratch;
    if (solver->quotient) {
        for (size_t l = 0; l < LANES; l++) {
            State seen;
            pack_get(solver->quotient, states, l, seen);
            view_lift(&solver->goal_view, puzzle, seen, rows + l * row_size(puzzle));
        }
        return;
    }
    if (reading->renames && puzzle->has_blank)
        unpose_boards(reading, states, given);
    else if (reading->question->given == GIVEN_GOALS)
        pack_rename(puzzle, reading->solved, states, reading->fixed, given);
    else if (reading->renames)
        pack_rename(puzzle, states, reading->solved, reading->fixed, given);
    pack_store(puzzle->cells, reading->renames ? given : states, rows, row_size(puzzle));
}
