/* Writes solutions a byte of packed moves at a time, from a table of every byte's text. */
#pragma once

#include "lib/puzzle/puzzle.h"
#include "query/read/moves.h"
#include "query/solve/answers.h"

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
    uint32_t slot_size;      /* of an entry in `texts`: 4 if every move is one byte */
    char *texts;
    uint16_t sizes[256];
} Spelling;

void spelling_start(Spelling *spelling, const Puzzle *puzzle, Packing packing, Manner manner);
void spelling_free(Spelling *spelling);

/* The most that `spell` may write, spill included. */
size_t spelling_room(const Spelling *spelling);

char *spell_any(const Spelling *spelling, char *out, const uint8_t *start, const uint64_t *solution,
                uint32_t length);

/* Writes one move made from `start`, with no separator and no spill past a word. */
char *spell_move(const Spelling *spelling, char *out, const uint8_t *start, uint32_t move);

/* `start` is the state that the solution leads from. */
INLINE char *spell(const Spelling *spelling, char *out, const uint8_t *start,
                   const uint64_t *solution, uint32_t length)
{
    if (spelling->slot_size != 4)
        return spell_any(spelling, out, start, solution, length);
    const char *texts = spelling->texts;
    const uint8_t *bytes = (const uint8_t *)solution;
    size_t done = 0;
    do {
#pragma GCC unroll 8
        for (size_t i = 0; i < 8; i++)
            memcpy(out + done + 4 * i, texts + (size_t)4 * bytes[i], 4);
        bytes += 8;
        done += 32;
    } while (done < length);
    return out + length;
}
