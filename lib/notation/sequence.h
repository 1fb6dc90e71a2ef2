/* Reads a sequence of moves, as a scramble or as somebody's answer, and makes them. */
#pragma once

#include "lib/base/vector.h"
#include "lib/notation/plain_names.h"
#include "lib/notation/scrambler.h"

typedef enum { NOTATION_BLANK, NOTATION_TILE, NOTATION_NUMBER } Notation;

typedef struct {
    const Puzzle *puzzle;
    Notation notation;
    const uint8_t *origin; /* where scrambles start: the solved state, unless the caller sets it */
    const Scrambler *scrambler; /* NULL, unless the caller sets it to read many scrambles */
    PlainNames plain;
    MoveNames names;
} MoveReader;

typedef struct {
    ReplayEnd end;
    uint32_t length; /* moves made */
    Text culprit;
} Replay;

/* Letter case is forgiven only if `either_case` asks for it, and no two names differ by it alone.
 */
void move_reader_start(MoveReader *reader, const Puzzle *puzzle, Notation notation,
                       bool either_case);

/* Makes a scramble, which may use any listed move, alias, rotation or shorthand. `state` has a
 * State's room, and is valid afterwards even on failure. A word may be read past the end of `text`.
 */
bool scramble_play(const MoveReader *reader, Text text, uint8_t *state, Error *error);

/* The same for an answer, which may use only the moves that are kept. */
Replay replay_answer(const MoveReader *reader, Text text, uint8_t *state);

/* A puzzle with partial goals, or several, is only ever asked about those. Both are rows. */
INLINE bool state_reaches(const Puzzle *puzzle, const uint8_t *state, const uint8_t *goal)
{
    if (!puzzle->exact_goal)
        return state_is_goal(puzzle, state);
    return puzzle->cells <= VECTOR_SIZE
               ? vector_first((Vector)(vector_load(state) != vector_load(goal))) >= puzzle->cells
               : memcmp(state, goal, puzzle->cells) == 0;
}

/* Whether the answer leads from the row `state` to `goal` once each direction is taken the other
 * way. */
bool answer_works_reversed(const MoveReader *reader, Text text, const uint8_t *state,
                           const uint8_t *goal);

/* What to append to a message when the moves would work that way. */
const char *reversal_hint(const MoveReader *reader);
