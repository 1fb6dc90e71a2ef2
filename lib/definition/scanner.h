/* Splits a definition into lines of words. */
#pragma once

#include <stddef.h>

#include "lib/base/error.h"
#include "lib/notation/text.h"
#include "lib/puzzle/puzzle.h"

/* A longer line repeats a cell or a piece, which its reader refuses before it gets that far. */
enum { MAX_WORDS = 2 * MAX_CELLS + 4 };

typedef struct {
    char *next, *end; /* the text, which is cut up in place; *end is writable */
    const char *file;
    Error *error;
    uint32_t line;
    char *last;     /* just after the line's last word */
    uint32_t count; /* of words on the line, even beyond those kept */
    char **words;   /* with room for MAX_WORDS */
} Scanner;

/* Moves to the next line that has words; false at the end of the text. */
bool scanner_next(Scanner *scanner);

bool scanner_at(const Scanner *scanner, const char *keyword);

/* Checks that the line has the words that `form`, such as "Move NAME", has. */
bool scanner_expect(Scanner *scanner, const char *form);

bool scanner_number(Scanner *scanner, uint32_t word, uint32_t low, uint32_t high, uint16_t *value);
bool scanner_byte(Scanner *scanner, uint32_t word, uint32_t low, uint32_t high, uint8_t *value);

/* Reads all the words from `first` on as numbers. */
bool scanner_bytes(Scanner *scanner, uint32_t first, uint32_t low, uint32_t high, uint8_t *values);

/* Joins the words from `first` on again, with spaces, and ends them with a zero byte. */
Text scanner_rest(Scanner *scanner, uint32_t first);

PRINTF_LIKE(2, 3) void scanner_error(Scanner *scanner, const char *format, ...);

#define REJECT(scanner, ...) (scanner_error(scanner, __VA_ARGS__), false)
