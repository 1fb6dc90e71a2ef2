/* The grammar of a sequence of moves, which docs/usage.md describes. It turns text into a flat list
 * of turns, with every group repeated or reversed, and leaves it to the caller to make them. */
#pragma once

#include "lib/base/error.h"
#include "lib/notation/text.h"
#include "lib/puzzle/puzzle.h"

enum { MAX_SEQUENCE_MOVES = 100000, MAX_NESTING = 32 };

typedef enum {
    REPLAY_DONE,
    REPLAY_UNKNOWN,    /* a word or a mark that means nothing */
    REPLAY_MISPLACED,  /* punctuation that means nothing where it stands */
    REPLAY_DASH,       /* one that joins no two moves */
    REPLAY_SEPARATORS, /* a list has several kinds */
    REPLAY_OLD_ROTATION,
    REPLAY_UNCLOSED,
    REPLAY_MIXED, /* an arrow among names may be a move, or stand between two */
    REPLAY_TOO_LONG,
    REPLAY_TOO_DEEP,
    REPLAY_NO_MEMORY,
    /* With the rest, the text was read, but one of its moves could not be made. */
    REPLAY_NOT_KEPT,
    REPLAY_NO_INVERSE,
    REPLAY_ILLEGAL,
    REPLAY_REVERSED, /* illegal, but all would be legal with each direction taken the other way */
} ReplayEnd;

INLINE bool was_read(ReplayEnd end)
{
    return end == REPLAY_DONE || end >= REPLAY_NOT_KEPT;
}

/* A name stands for some turns of a base: a listed move or a shorthand if the puzzle lists any,
 * else a kept move. */
typedef struct {
    const char *text;
    int32_t turns;
    uint16_t next; /* the next name that starts with the same letter, in either case */
    uint8_t size, base;
} MoveName;

typedef struct {
    const Puzzle *puzzle;
    bool letters;             /* moves may run together, even if their names are digits */
    bool either_case;         /* letter case is forgiven */
    bool lists;               /* there are no inverses to speak of, so [A, B] is a list */
    int32_t order[MAX_MOVES]; /* of each listed move */
    uint16_t first[256];      /* by first byte, in lower case; 0 ends a chain */
    uint16_t count;
    MoveName names[2 * MAX_MOVES + 1];
    char numerals[MAX_PIECES + 1][4]; /* the tiles' names, if those are used */
} MoveNames;

typedef struct {
    Text word;
    int32_t turns; /* negative is backwards */
    uint8_t base;
} Turn;

typedef struct {
    Turn *turns; /* `few`, until that is too small */
    uint32_t count, room;
    Text culprit; /* of a sequence that could not be read */
    Turn few[128];
} Sequence;

INLINE uint8_t fold_case(char byte)
{
    return (uint8_t)(byte >= 'A' && byte <= 'Z' ? byte | 0x20 : byte);
}

/* How many listed moves and shorthands there are. */
uint32_t base_count(const Puzzle *puzzle);

/* Counts through the listed moves, the shorthands and then the kept moves. */
const char *move_name_at(const Puzzle *puzzle, uint32_t number);

/* Whether every name is one character, so that moves need no spaces between them. */
bool names_are_letters(const Puzzle *puzzle);

/* Whether two names, kept or not, differ by letter case alone. */
bool names_differ_by_case(const Puzzle *puzzle);

/* Collects the names of the listed moves and of those kept so far. */
void move_names_start(MoveNames *names, const Puzzle *puzzle, bool either_case);

/* Names a board's moves by the tiles that they slide instead, so that a turn's base is a tile. */
void move_names_use_tiles(MoveNames *names);

/* With `is_answer`, a text that is wholly like [D, R] is a list. Free the sequence in any case. */
ReplayEnd sequence_parse(Sequence *sequence, const MoveNames *names, Text text, bool is_answer);
void sequence_free(Sequence *sequence);

/* What is wrong with the culprit, as words that follow it. */
const char *sequence_fault(ReplayEnd end);

/* Appends why a sequence failed, after `made` good moves. */
void sequence_describe(ReplayEnd end, Text culprit, uint32_t made, Error *cause);
