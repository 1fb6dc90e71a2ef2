/* Reads a sequence of moves, as a scramble or as somebody's answer, and makes them. */
#pragma once

#include "lib/base/error.h"
#include "lib/notation/text.h"
#include "lib/puzzle/puzzle.h"

typedef enum { NOTATION_BLANK, NOTATION_TILE, NOTATION_NUMBER } Notation;

enum { NAME_HASH_BITS = 12 };

typedef struct {
    const Puzzle *puzzle;
    Notation notation;
    bool either_case;
    uint8_t name_size[MAX_MOVES];
    uint8_t inverse[MAX_MOVES]; /* NO_MOVE where there is none */
    /* The moves whose names start alike, ignoring case: the first by that byte, then the next. */
    uint8_t first_named[256], next_named[MAX_MOVES];
    /* For plain text: the names of up to eight bytes, each as a word, and a hash table of them. */
    bool letters;
    uint64_t key[MAX_MOVES];
    uint8_t hashed[1 << NAME_HASH_BITS];
} MoveReader;

typedef enum { REPLAY_DONE, REPLAY_UNKNOWN, REPLAY_ILLEGAL } ReplayEnd;

typedef struct {
    ReplayEnd end;
    uint32_t length; /* moves made */
    Text culprit;
} Replay;

/* Whether every name is one character, so that moves need no spaces between them. */
bool names_are_letters(const Puzzle *puzzle);

void move_reader_start(MoveReader *reader, const Puzzle *puzzle, Notation notation,
                       bool either_case);

/* Cuts the next word off the front of `text`; it is empty if none is left. */
Text next_word(Text *text);

/* A word may be read past the end of `text`. */
Replay replay_moves(const MoveReader *reader, Text text, uint8_t *state);

/* Says why a scramble failed. */
void replay_describe(const MoveReader *reader, const Replay *replay, Error *cause);
