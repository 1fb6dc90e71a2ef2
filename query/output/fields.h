/* Numbers, states and users' text as bytes. Each function returns the end of what it wrote, and may
 * spill a word past it. */
#pragma once

#include "lib/notation/text.h"
#include "lib/puzzle/puzzle.h"

enum { MAX_NUMBER_SIZE = 20, MAX_CELL_SIZE = 4, MAX_ESCAPE_SIZE = 6 };

char *put_number(char *out, uint64_t number);

/* A number below 256, and then `separator`. */
INLINE char *put_cell(char *out, uint32_t value, char separator)
{
    const uint32_t unused = (uint32_t)(value < 100) + (value < 10);
    const uint32_t digits = value / 100 | value / 10 % 10 << 8 | value % 10 << 16;
    store_word(out, (digits | 0x303030U | (uint32_t)separator << 24) >> 8 * unused);
    return out + MAX_CELL_SIZE - unused;
}

/* Pieces that have letters are written so; after commas, as JSON strings. */
char *put_state(char *out, const Puzzle *puzzle, const uint8_t *state, char separator);

/* With control characters, C1 included, as spaces, so that a label can't break its line or drive
 * a terminal. */
char *put_plain_text(char *out, Text text);

/* As put_plain_text, and with a ' in front of what a spreadsheet would run as a formula. The label
 * is followed by a Buffer's slack, and so is `out`. */
char *put_safe_label(char *out, Text label);

/* As the inside of a JSON string. Bytes that are not UTF-8 are taken as Latin-1. */
char *put_json_text(char *out, Text text);
