/* Turns any question about a start and a goal into one about the table's own goal.
 *
 * Renaming the pieces does most of it. A blank can't be renamed, so a small board's table has a
 * goal for every cell, and a large board is mirrored until its goal's blank is where the table has
 * it; if only the start's blank can get there, the question is asked backwards. */
#pragma once

#include "lib/table/table.h"

typedef enum { GIVEN_STARTS, GIVEN_GOALS, GIVEN_PAIRS } Given;

enum { FLIP_COLUMNS = 1, FLIP_ROWS = 2, NO_FLIP_WILL_DO = 4 };

typedef struct {
    const Puzzle *puzzle;
    Given given;
    bool renames;      /* else the states given are the table's own */
    bool mirrors;      /* the table has one goal, and the questions' blanks may end elsewhere */
    bool may_refuse;   /* some records can't be asked at all */
    State fixed;       /* the goal or the start that is not given */
    State placeholder; /* a record that can always be asked */
    State flip_for;    /* by the cell of a goal's blank */
    Pack *fixed_pack, *solved_pack;
} Frame;

/* LANES questions, as the table sees them. */
typedef struct {
    Pack states;
    Lanes flips;
    Lanes reversed;
} Posed;

/* `fixed` is ignored for pairs. The error says which definition would serve instead. */
bool frame_start(Frame *frame, const Table *table, Given given, const uint8_t *fixed, Error *error);
void frame_free(Frame *frame);

/* The two ends of the question that a record's states ask. */
INLINE const uint8_t *frame_start_of(const Frame *frame, const uint8_t *states)
{
    return frame->given == GIVEN_GOALS ? frame->fixed : states;
}

INLINE const uint8_t *frame_goal_of(const Frame *frame, const uint8_t *states)
{
    if (frame->given == GIVEN_PAIRS)
        return states + row_size(frame->puzzle);
    return frame->given == GIVEN_GOALS ? states : frame->fixed;
}

/* Whether a record can be asked. `second` matters only for pairs. */
INLINE bool frame_reaches(const Frame *frame, const uint8_t *first, const uint8_t *second)
{
    return !frame->may_refuse || frame->flip_for[state_blank(first)] != NO_FLIP_WILL_DO ||
           frame->flip_for[state_blank(second)] != NO_FLIP_WILL_DO;
}

void frame_explain_reach(const Frame *frame, Error *error);

/* Poses the LANES records that lie `step` bytes apart. */
void frame_pose(const Frame *frame, const uint8_t *records, size_t step, Posed *posed);

/* The other way, for a frame with a fixed end that needs no reversal: from the table's states to
 * those that a user would give. */
void frame_unpose(const Frame *frame, const Pack *states, Pack *given);

/* The cell of the blank in the table's goal for the fixed end. */
uint32_t frame_home(const Frame *frame);

/* A slide as seen in a mirror. Other moves are never mirrored. */
INLINE uint8_t mirrored_move(uint8_t move, uint8_t flips)
{
    const uint8_t flip = move == LEFT || move == RIGHT ? FLIP_COLUMNS : FLIP_ROWS;
    return flips & flip ? move ^ OPPOSITE : move;
}
