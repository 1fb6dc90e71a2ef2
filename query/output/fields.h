/* Numbers, states and users' text as bytes. Each function returns the end of what it wrote, and may
 * spill two vectors past it. */
#pragma once

#include "lib/base/vector.h"
#include "lib/notation/text.h"
#include "lib/puzzle/puzzle.h"

enum { MAX_NUMBER_SIZE = 20, MAX_CELL_SIZE = 4, MAX_ESCAPE_SIZE = 6, DELETE = 0x7F };

char *put_number(char *out, uint64_t number);

/* A number below 256, and then `separator`. */
INLINE char *put_cell(char *out, uint32_t value, char separator)
{
    const uint32_t unused = (uint32_t)(value < 100) + (value < 10);
    const uint32_t digits = value / 100 | value / 10 % 10 << 8 | value % 10 << 16;
    store_word(out, (digits | 0x303030U | (uint32_t)separator << 24) >> 8 * unused);
    return out + MAX_CELL_SIZE - unused;
}

/* Each cell and then `separator`. Single digits go a vector at a time, as far as there are such. */
INLINE char *put_numbers(char *out, const uint8_t *cells, size_t count, char separator)
{
    for (size_t digits = VECTOR_SIZE; count > 0 && digits == VECTOR_SIZE;
         cells += digits, count -= digits, out += 2 * digits) {
        const Vector values = vector_load(cells);
        const Vector gaps = (Vector){0} + (uint8_t)separator;
        digits = MIN(count, vector_first((Vector)(values > 9)));
        vector_store(out, vector_zip_low(values + '0', gaps));
        vector_store(out + VECTOR_SIZE, vector_zip_high(values + '0', gaps));
    }
    for (; count > 0; count--)
        out = put_cell(out, *cells++, separator);
    return out;
}

/* Pieces that have letters are written so; after commas, as JSON strings. */
char *put_state(char *out, const Puzzle *puzzle, const uint8_t *state, char separator);

/* With control characters, C1 included, as spaces, so that a label can't break its line or drive
 * a terminal. */
char *put_plain_text(char *out, Text text);

/* As put_plain_text, and with a ' in front of what a spreadsheet would run as a formula. */
char *put_guarded_label(char *out, Text label);

/* Most labels are short, and have only characters that no form of output changes. Copies such a
 * one, or returns NULL. The label is followed by a Buffer's slack. */
INLINE char *put_simple_label(char *out, Text label)
{
    const Vector bytes = vector_load(label.start);
    const Vector is_odd =
        (Vector)((bytes - ' ' >= DELETE - ' ') | (bytes == '"') | (bytes == '\\'));
    const bool may_be_formula = *label.start < '0' || *label.start == '=' || *label.start == '@';
    vector_store(out, bytes);
    return vector_first(is_odd) >= text_size(label) && !may_be_formula ? out + text_size(label)
                                                                       : NULL;
}

/* As the inside of a JSON string. Bytes that are not UTF-8 are taken as Latin-1. */
char *put_json_text(char *out, Text text);
