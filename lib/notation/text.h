/* A piece of a line, and the characters that separate its words. */
#pragma once

#include <ctype.h>
#include <stdbool.h>

#include "lib/base/bits.h"

typedef struct {
    const char *start, *end;
} Text;

#define NO_TEXT text_of("")

INLINE Text text_of(const char *string)
{
    return (Text){string, string + strlen(string)};
}

INLINE size_t text_size(Text text)
{
    return (size_t)(text.end - text.start);
}

INLINE bool text_is_empty(Text text)
{
    return text.start == text.end;
}

INLINE bool text_has(Text text, char byte)
{
    return !text_is_empty(text) && memchr(text.start, byte, text_size(text));
}

INLINE bool is_digit(char byte)
{
    return (uint8_t)(byte - '0') < 10;
}

INLINE bool is_letter(char byte)
{
    return (uint8_t)((byte | 0x20) - 'a') < 26;
}

/* What a byte does between words. A byte may do several of these things. */
enum {
    SEPARATES = 1, /* cells */
    DELIMITS = 2,  /* a file's fields, even empty ones */
    ENDS_ROW = 4,  /* of a board, unless one follows every cell */
    OPENS = 8,     /* a group */
    CLOSES = 16,
};

extern const uint8_t separators[256];

INLINE bool byte_does(char byte, uint32_t what)
{
    return separators[(uint8_t)byte] & what;
}

/* The length of the space, quote or comma outside ASCII that starts here, or 0. Word processors
 * and web pages put them between the cells that people paste. */
uint32_t wide_separator(const char *at, const char *end);

/* Cuts the next run of characters between separators off the front of `text`. It is empty at the
 * end of the text, or at a # that starts a comment. */
Text text_cut_word(Text *text);

/* Whether the text starts with a #, other than that of a spreadsheet's error such as #REF!. */
bool text_starts_comment(Text text);

/* Without the spaces and tabs at its ends. */
INLINE Text text_trim(Text text)
{
    while (text.start < text.end && (*text.start == ' ' || *text.start == '\t'))
        text.start++;
    while (text.start < text.end && (text.end[-1] == ' ' || text.end[-1] == '\t'))
        text.end--;
    return text;
}

/* These two compare in either letter case. The list ends with NULL. */
bool text_is(Text text, const char *word);
bool text_is_any(Text text, const char *const *words);

bool text_is_number(Text text);

/* Whether the text is empty, or what tables write for no value: NA, NULL, #REF! and their like. */
bool text_is_missing(Text text);

/* The value of a number's digits, or UINT64_MAX if there are too many. */
uint64_t text_number(Text text);

/* The start of a text, for a message. It is cut between characters, and then ends in "...". */
typedef struct {
    char text[40];
} Excerpt;

Excerpt text_excerpt(Text text);
