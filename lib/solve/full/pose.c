/* Turns any question about a start and a goal into one about the table's own goal.
 *
 * Renaming the pieces does most of it. A blank can't be renamed, so a small board's table has a
 * goal for every home, and a large board is mirrored until its goal's blank is where the table has
 * it; if only the start's blank can get there, the question is asked backwards. What is left over
 * is beyond the table, and is searched. */
#include "lib/solve/full/full.h"

static void find_flips(Inquiry *inquiry, const Puzzle *puzzle)
{
    memset(inquiry->flips_home, FLIPS, puzzle->cells);
    for (uint8_t flips = puzzle->has_compass ? FLIPS : 1; flips-- > 0;)
        inquiry->flips_home[mirrored_cell(puzzle, state_blank(puzzle->solved), flips)] = flips;
}

uint32_t inquiry_run(const Inquiry *inquiry)
{
    const Solver *solver = &inquiry->full->solver;
    const uint8_t *fixed = inquiry->question->fixed;
    return solver->every_home ? state_blank(fixed ? fixed : solver->puzzle->solved) : 0;
}

void inquiry_start(Inquiry *inquiry, Full *full, const Question *question, Pack *packs)
{
    const Puzzle *puzzle = full->solver.puzzle;
    inquiry->full = full;
    inquiry->question = question;
    inquiry->packing = solver_packing(&full->solver, question);
    inquiry->renames = question->given != GIVEN_STARTS || question->fixed;
    inquiry->mirrors = inquiry->renames && puzzle->has_blank && !full->solver.every_home;
    inquiry->reverses = inquiry->mirrors && puzzle->has_compass;
    inquiry->runs = question->given == GIVEN_STARTS ? 1U << inquiry_run(inquiry)
                                                    : (1U << full->numbering->runs) - 1;
    inquiry->is_batch = inquiry->distances_loaded = inquiry->moves_loaded = false;
    inquiry->swaps_ends = inquiry->counts_steps = inquiry->contradicted = false;
    inquiry->most_steps = full->solver.max_length;
    inquiry->solved = packs;
    inquiry->fixed = pack_at(puzzle, packs, 1);
    inquiry->scratch = pack_at(puzzle, packs, 2);
    if (inquiry->mirrors)
        find_flips(inquiry, puzzle);
    if (inquiry->renames)
        pack_fill(puzzle, inquiry->solved, puzzle->solved);
    if (question->fixed)
        pack_fill(puzzle, inquiry->fixed, question->fixed);
}

void inquiry_swap_ends(Inquiry *inquiry)
{
    const Puzzle *puzzle = inquiry->full->puzzle;
    const Question *question = inquiry->question;
    if (!inquiry->renames) {
        pack_fill(puzzle, inquiry->solved, puzzle->solved);
        pack_fill(puzzle, inquiry->fixed, puzzle->solved);
    }
    inquiry->swaps_ends = true;
    inquiry->renames = question->given != GIVEN_GOALS ||
                       memcmp(question->fixed, puzzle->solved, puzzle->cells) != 0;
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

static void pose_mirrored(const Inquiry *inquiry, const Pack *starts, const Pack *goals,
                          Posed *posed)
{
    const Puzzle *puzzle = inquiry->full->puzzle;
    Lanes start_blank;
    Lanes goal_blank;
    pack_find_blank(puzzle, starts, start_blank);
    pack_find_blank(puzzle, goals, goal_blank);
    for (size_t l = 0; l < LANES; l++) {
        const bool reversed = inquiry->reverses && inquiry->flips_home[goal_blank[l]] == FLIPS;
        const uint8_t flips = inquiry->flips_home[reversed ? start_blank[l] : goal_blank[l]];
        posed->beyond[l] = flag(flips == FLIPS);
        posed->reversed[l] = flag(reversed && flips != FLIPS);
        posed->flips[l] = flips % FLIPS;
    }
    Pack *from = pack_at(puzzle, inquiry->scratch, 2);
    Pack *to = pack_at(puzzle, inquiry->scratch, 3);
    pack_copy(puzzle, posed->states, starts);
    pack_blend(puzzle, posed->states, goals, posed->reversed);
    mirror(puzzle, posed->states, posed->flips, from);
    pack_copy(puzzle, posed->states, goals);
    pack_blend(puzzle, posed->states, starts, posed->reversed);
    mirror(puzzle, posed->states, posed->flips, to);
    pack_rename(puzzle, from, to, inquiry->solved, posed->states);
    pack_blend(puzzle, posed->states, inquiry->solved, posed->beyond);
}

static void pose_renamed(const Inquiry *inquiry, const Pack *starts, const Pack *goals,
                         Posed *posed)
{
    const Puzzle *puzzle = inquiry->full->puzzle;
    const Pack *table_goals = inquiry->solved;
    if (puzzle->has_blank) {
        Pack *homed = pack_at(puzzle, inquiry->scratch, 2);
        pack_find_blank(puzzle, goals, posed->homes);
        goals_at_homes(puzzle, posed->homes, homed);
        table_goals = homed;
    }
    pack_rename(puzzle, starts, goals, table_goals, posed->states);
}

void pose(const Inquiry *inquiry, const uint8_t *rows, size_t pitch, Posed *posed)
{
    const Solver *solver = &inquiry->full->solver;
    const Puzzle *puzzle = solver->puzzle;
    const Given given = inquiry->question->given;
    memset(posed->homes, puzzle->has_blank ? (int)state_blank(puzzle->solved) : 0, LANES);
    memset(posed->flips, 0, LANES);
    memset(posed->reversed, 0, LANES);
    memset(posed->beyond, 0, LANES);
    if (!inquiry->renames) {
        pack_load(puzzle->cells, solver->quotient ? inquiry->scratch : posed->states, rows, pitch);
        if (solver->quotient)
            view_pack(&solver->goal_view, inquiry->scratch, posed->states);
        return;
    }
    Pack *starts = given == GIVEN_GOALS ? inquiry->fixed : inquiry->scratch;
    Pack *goals = given == GIVEN_STARTS ? inquiry->fixed : pack_at(puzzle, inquiry->scratch, 1);
    if (given != GIVEN_GOALS)
        pack_load(puzzle->cells, starts, rows, pitch);
    if (given != GIVEN_STARTS)
        pack_load(puzzle->cells, goals, question_goal(inquiry->question, puzzle, rows), pitch);
    (inquiry->mirrors ? pose_mirrored : pose_renamed)(inquiry, inquiry->swaps_ends ? goals : starts,
                                                      inquiry->swaps_ends ? starts : goals, posed);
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
static void unpose_boards(const Inquiry *inquiry, const Pack *states, Pack *given)
{
    const Puzzle *puzzle = inquiry->full->puzzle;
    const uint32_t blank = state_blank(inquiry->question->fixed);
    Pack *table_goals = pack_at(puzzle, inquiry->scratch, 1);
    Pack *goals = pack_at(puzzle, inquiry->scratch, 2);
    Pack *mirrored = pack_at(puzzle, inquiry->scratch, 3);
    Lanes flips;
    Lanes homes;
    memset(flips, inquiry->mirrors ? inquiry->flips_home[blank] : 0, LANES);
    memset(homes, (int)(inquiry->mirrors ? state_blank(puzzle->solved) : blank), LANES);
    goals_at_homes(puzzle, homes, table_goals);
    mirror(puzzle, inquiry->fixed, flips, goals);
    pack_rename(puzzle, states, table_goals, goals, mirrored);
    mirror(puzzle, mirrored, flips, given);
}

void unpose_states(const Inquiry *inquiry, const Pack *states, uint8_t *rows)
{
    const Solver *solver = &inquiry->full->solver;
    const Puzzle *puzzle = solver->puzzle;
    Pack *given = inquiry->scratch;
    if (solver->quotient) {
        for (size_t l = 0; l < LANES; l++) {
            State seen;
            pack_get(solver->quotient, states, l, seen);
            view_lift(&solver->goal_view, puzzle, seen, rows + l * row_size(puzzle));
        }
        return;
    }
    if (inquiry->renames && puzzle->has_blank)
        unpose_boards(inquiry, states, given);
    else if (inquiry->question->given == GIVEN_GOALS)
        pack_rename(puzzle, inquiry->solved, states, inquiry->fixed, given);
    else if (inquiry->renames)
        pack_rename(puzzle, states, inquiry->solved, inquiry->fixed, given);
    pack_store(puzzle->cells, inquiry->renames ? given : states, rows, row_size(puzzle));
}
