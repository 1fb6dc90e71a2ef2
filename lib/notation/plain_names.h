/* The quick way to read moves that are written just as query prints them. */
#pragma once

#include "lib/notation/text.h"
#include "lib/puzzle/puzzle.h"

enum { MAX_PLAIN_MOVES = 1024, NAME_HASH_BITS = 12 };

typedef struct {
    bool letters;     /* each name is one character, and they may run together */
    bool either_case; /* of those letters */
    bool inverted;    /* a name stands for its move's inverse */
} PlainStyle;

/* The kept move for each letter, or else for the hash of each short name. */
typedef struct {
    bool letters;
    uint64_t multiplier;
    uint8_t lettered[256];
    uint8_t hashed[1 << NAME_HASH_BITS];
    uint8_t name_size[MAX_MOVES];
    uint64_t key[MAX_MOVES]; /* a name of up to eight bytes, as a word */
} PlainNames;

void plain_names_start(PlainNames *names, const Puzzle *puzzle, PlainStyle style);

/* Returns how many moves it wrote, or MAX_PLAIN_MOVES if the text has anything else. A word may be
 * read past the end of the text. */
uint32_t plain_names_read(const PlainNames *names, Text text, uint8_t *moves);

/* Where the move of this number is, in a text that has been read. */
Text plain_names_find(const PlainNames *names, Text text, uint32_t number);
