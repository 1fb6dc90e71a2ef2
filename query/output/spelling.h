/* Writes solutions a byte of packed moves at a time, from a table of every byte's text. */
#pragma once

#include "lib/notation/sequence.h"
#include "lib/puzzle/puzzle.h"
#include "lib/solve/answers.h"

enum { LETTERS_PER_WORD = 32 };

typedef struct {
    Notation notation;
    bool lower_case, json;
} Manner;

typedef struct {
    const Puzzle *puzzle;
    Manner manner;
    Packing packing;
    uint32_t separator_size; /* after each move; the last is taken back */
    uint32_t zero_size;      /* of move 0, which pads a solution */
    uint32_t longest;        /* of one move */
    uint32_t slot_size;      /* of an entry in `texts` */
    char *texts;
    uint16_t sizes[256];
} Spelling;

void spelling_start(Spelling *spelling, const Puzzle *puzzle, Packing packing, Manner manner);

/* The most that `spell` may write, spill included. */
size_t spelling_room(const Spelling *spelling);

/* `start` is the state that the solution leads from. */
char *spell(const Spelling *spelling, char *out, const uint8_t *start, const uint64_t *solution,
            uint32_t length);

/* Writes one move made from `start`, with no separator and no spill past a word. */
char *spell_move(const Spelling *spelling, char *out, const uint8_t *start, uint32_t move);

/* Where each move is one of four letters: writes all LETTERS_PER_WORD of each of LANES words. */
void spell_letters(const Spelling *spelling, const uint64_t *words, char *out);
