/* A piece of a line. */
#pragma once

#include <ctype.h>
#include <stdbool.h>

#include "lib/base/bits.h"

typedef struct {
    const char *start, *end;
} Text;

INLINE size_t text_size(Text text)
{
    return (size_t)(text.end - text.start);
}

INLINE bool is_digit(char byte)
{
    return (uint8_t)(byte - '0') < 10;
}

INLINE bool is_blank_mark(char byte)
{
    return byte == 'x' || byte == 'X' || byte == '_';
}

INLINE bool is_cell_mark(char byte)
{
    return is_digit(byte) || is_blank_mark(byte);
}

/* A letter that can't stand for the blank. */
INLINE bool is_word_letter(char byte)
{
    return isalpha((uint8_t)byte) && !is_blank_mark(byte);
}

/* The length of the space, quote or comma outside ASCII that starts here, or 0. Word processors
 * and web pages put them between the cells that people paste. */
uint32_t wide_separator(const char *at, const char *end);

bool text_is(Text text, const char *word); /* in either letter case */
bool text_is_number(Text text);

/* The value of a number's digits, or UINT64_MAX if there are too many. */
uint64_t text_number(Text text);
