#include "query/solve/frame.h"

#include <stdlib.h>

#include "lib/cli/report.h"

static uint32_t mirrored_cell(const Puzzle *puzzle, uint32_t cell, uint32_t flips)
{
    const uint32_t row = cell / puzzle->columns;
    const uint32_t column = cell % puzzle->columns;
    return (flips & FLIP_ROWS ? puzzle->rows - 1 - row : row) * puzzle->columns +
           (flips & FLIP_COLUMNS ? puzzle->columns - 1 - column : column);
}

static Pack *new_pack(const Puzzle *puzzle, const uint8_t *state)
{
    Pack *pack = allocated(aligned_alloc(_Alignof(Pack), sizeof *pack));
    pack_fill(puzzle, pack, state);
    return pack;
}

static void find_flips(Frame *frame)
{
    const Puzzle *puzzle = frame->puzzle;
    memset(frame->flip_for, NO_FLIP_WILL_DO, sizeof frame->flip_for);
    for (uint8_t flips = NO_FLIP_WILL_DO; flips-- > 0;)
        frame->flip_for[mirrored_cell(puzzle, state_blank(puzzle->solved), flips)] = flips;
    frame->may_refuse = frame->given == GIVEN_PAIRS ||
                        frame->flip_for[state_blank(frame->fixed)] == NO_FLIP_WILL_DO;
}

bool frame_start(Frame *frame, const Table *table, Given given, const uint8_t *fixed, Error *error)
{
    const Puzzle *puzzle = table->puzzle;
    *frame = (Frame){.puzzle = puzzle, .given = given};
    memcpy(frame->fixed, given == GIVEN_PAIRS ? puzzle->solved : fixed, puzzle->cells);
    frame->renames = given != GIVEN_STARTS || memcmp(fixed, puzzle->solved, puzzle->cells) != 0;
    if (frame->renames && !puzzle->distinct)
        return FAIL(error,
                    "this puzzle has identical pieces, so its table serves only its own goal; "
                    "for another, copy the definition and put that goal under Solved");
    frame->mirrors = frame->renames && puzzle->sliding && table->index->goals == 1;
    if (frame->mirrors)
        find_flips(frame);
    memcpy(frame->placeholder, frame->may_refuse ? puzzle->solved : frame->fixed, puzzle->cells);
    frame->solved_pack = new_pack(puzzle, puzzle->solved);
    frame->fixed_pack = frame->renames ? new_pack(puzzle, frame->fixed) : NULL;
    return true;
}

void frame_free(Frame *frame)
{
    free(frame->solved_pack);
    free(frame->fixed_pack);
}

void frame_explain_reach(const Frame *frame, Error *error)
{
    const Puzzle *puzzle = frame->puzzle;
    error_set(
        error,
        "this table needs the blank of the start or the goal %s; for another goal, "
        "build a definition with the lines 'Slide %u %u', 'Solved', the goal, and 'End'%s",
        frame->flip_for[0] != NO_FLIP_WILL_DO ? "in a corner"
                                              : "where its own goal has it, or at a mirror image",
        puzzle->rows, puzzle->columns, puzzle->pattern_count ? ", and its Pattern lines" : "");
}

static void mirror(const Puzzle *puzzle, const Pack *before, const Lanes flips, Pack *after)
{
    for (uint32_t cell = 0; cell < puzzle->cells; cell++) {
        memset(after->cell[cell], 0, LANES);
        for (uint32_t flip = 0; flip < NO_FLIP_WILL_DO; flip++) {
            const uint8_t *source = before->cell[mirrored_cell(puzzle, cell, flip)];
            EACH_LANE (l)
                after->cell[cell][l] |= flag(flips[l] == (uint8_t)flip) & source[l];
        }
    }
}

static void choose(const Puzzle *puzzle, const Lanes which, const Pack *set, const Pack *clear,
                   Pack *chosen)
{
    for (uint32_t cell = 0; cell < puzzle->cells; cell++)
        EACH_LANE (l)
            chosen->cell[cell][l] =
                (which[l] & set->cell[cell][l]) | (uint8_t)(~which[l] & clear->cell[cell][l]);
}

static void pose_mirrored(const Frame *frame, const Pack *starts, const Pack *goals, Posed *posed)
{
    const Puzzle *puzzle = frame->puzzle;
    Lanes start_blank;
    Lanes goal_blank;
    pack_find_blank(puzzle, starts, start_blank);
    pack_find_blank(puzzle, goals, goal_blank);
    for (size_t l = 0; l < LANES; l++) {
        posed->reversed[l] = flag(frame->flip_for[goal_blank[l]] == NO_FLIP_WILL_DO);
        posed->flips[l] = frame->flip_for[posed->reversed[l] ? start_blank[l] : goal_blank[l]];
    }
    Pack chosen;
    Pack from;
    Pack to;
    choose(puzzle, posed->reversed, goals, starts, &chosen);
    mirror(puzzle, &chosen, posed->flips, &from);
    choose(puzzle, posed->reversed, starts, goals, &chosen);
    mirror(puzzle, &chosen, posed->flips, &to);
    pack_rename(puzzle, &from, &to, frame->solved_pack, &posed->states);
}

static void pose_renamed(const Frame *frame, const Pack *starts, const Pack *goals, Posed *posed)
{
    Pack table_goals;
    if (frame->puzzle->sliding) {
        pack_find_blank(frame->puzzle, goals, table_goals.home);
        index_goals(frame->puzzle, &table_goals);
    }
    pack_rename(frame->puzzle, starts, goals,
                frame->puzzle->sliding ? &table_goals : frame->solved_pack, &posed->states);
}

void frame_pose(const Frame *frame, const uint8_t *records, size_t step, Posed *posed)
{
    const Puzzle *puzzle = frame->puzzle;
    memset(posed->flips, 0, LANES);
    memset(posed->reversed, 0, LANES);
    if (!frame->renames) {
        pack_load(puzzle, &posed->states, records, step);
        memcpy(posed->states.home, frame->solved_pack->home, LANES);
        return;
    }
    Pack starts;
    Pack goals;
    if (frame->given != GIVEN_GOALS)
        pack_load(puzzle, &starts, records, step);
    if (frame->given != GIVEN_STARTS)
        pack_load(puzzle, &goals, frame_goal_of(frame, records), step);
    (frame->mirrors ? pose_mirrored : pose_renamed)(
        frame, frame->given == GIVEN_GOALS ? frame->fixed_pack : &starts,
        frame->given == GIVEN_STARTS ? frame->fixed_pack : &goals, posed);
}

uint32_t frame_home(const Frame *frame)
{
    const Puzzle *puzzle = frame->puzzle;
    return puzzle->sliding ? state_blank(frame->mirrors ? puzzle->solved : frame->fixed) : 0;
}

void frame_unpose(const Frame *frame, const Pack *states, Pack *given)
{
    const Puzzle *puzzle = frame->puzzle;
    if (!frame->renames) {
        memcpy(given->cell, states->cell, (size_t)puzzle->cells * LANES);
    } else if (!puzzle->sliding && frame->given == GIVEN_GOALS) {
        pack_rename(puzzle, frame->solved_pack, states, frame->fixed_pack, given);
    } else if (!puzzle->sliding) {
        pack_rename(puzzle, states, frame->solved_pack, frame->fixed_pack, given);
    } else {
        /* Slides can be undone, so it does not matter which end is fixed. */
        Pack table_goals;
        Pack goals;
        Pack mirrored;
        Lanes flips;
        memset(flips, frame->flip_for[state_blank(frame->fixed)], LANES);
        memset(table_goals.home, (int)frame_home(frame), LANES);
        index_goals(puzzle, &table_goals);
        mirror(puzzle, frame->fixed_pack, flips, &goals);
        memcpy(goals.home, table_goals.home, LANES);
        pack_rename(puzzle, states, &table_goals, &goals, &mirrored);
        mirror(puzzle, &mirrored, flips, given);
    }
}
