/* Writes solutions a byte of packed moves at a time, from a table of every byte's text. */
#pragma once

#include "lib/base/vector.h"
#include "lib/notation/sequence.h"
#include "lib/puzzle/puzzle.h"
#include "lib/solve/answers.h"

enum { COPY_UNIT = 16 };

typedef struct {
    Notation notation;
    bool lower_case, json;
} Manner;

/* Where a move is two bits and one letter: by four bits, the letters of their two moves. */
typedef struct {
    Vector first, second;
} Letters;

typedef struct {
    Letters letters;
    bool is_in_letters; /* and a whole solution is one word */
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

/* For a notation that names the tiles. `start` is the state that the solution leads from. */
char *spell_tiles(const Spelling *spelling, char *out, const uint8_t *start,
                  const uint64_t *solution, uint32_t length);

/* Writes all 32 letters of a word, and returns the end of those that count. */
INLINE char *spell_letters(Letters letters, char *out, uint64_t word, uint32_t length)
{
    const Vector bytes = vector_of_word(word);
    const Vector nibbles = vector_zip_low(bytes, vector_shift_words(bytes, 4));
    const Vector first = vector_look_up(letters.first, nibbles);
    const Vector second = vector_look_up(letters.second, nibbles);
    vector_store(out, vector_zip_low(first, second));
    vector_store(out + VECTOR_SIZE, vector_zip_high(first, second));
    return out + length;
}

INLINE char *spell(const Spelling *spelling, char *out, const uint8_t *start,
                   const uint64_t *solution, uint32_t length)
{
    if (spelling->is_in_letters)
        return spell_letters(spelling->letters, out, *solution, length);
    if (spelling->manner.notation == NOTATION_NUMBER)
        return spell_tiles(spelling, out, start, solution, length);
    /* Padding is spelled too: a loop that stopped at the last move would mispredict. */
    const char *texts = spelling->texts;
    const size_t slot_size = spelling->slot_size;
    const size_t per_word = 64 >> lowest_bit(spelling->packing.bits);
    const uint8_t *bytes = (const uint8_t *)solution;
    size_t spelled = 0;
    for (; spelled < length; spelled += per_word, bytes += 8)
#pragma GCC unroll 8
        for (size_t i = 0; i < 8; i++) {
            const size_t byte = bytes[i];
            if (slot_size == COPY_UNIT)
                memcpy(out, texts + byte * COPY_UNIT, COPY_UNIT);
            else
                memcpy(out, texts + byte * slot_size, slot_size);
            out += spelling->sizes[byte];
        }
    return out - (spelled - length) * spelling->zero_size -
           (length > 0 ? spelling->separator_size : 0);
}

/* Writes one move made from `start`, with no separator and no spill past a word. */
char *spell_move(const Spelling *spelling, char *out, const uint8_t *start, uint32_t move);
