/* Splits a definition into lines of words. */
#pragma once

#include <stddef.h>

#include "lib/base/error.h"
#include "lib/puzzle/puzzle.h"

typedef struct {
    char *next, *end; /* the text, which is cut up in place; *end is writable */
    const char *file;
    Error *error;
    uint32_t line;
    uint32_t count; /* of words on the line, even beyond those kept */
    const char *words[MAX_CELLS + 2];
} Scanner;

/* Moves to the next line that has words; false at the end of the text. */
bool scanner_next(Scanner *scanner);

bool scanner_at(const Scanner *scanner, const char *keyword);

/* Checks that the line has the words that `form`, such as "Move NAME", has. */
bool scanner_expect(Scanner *scanner, const char *form);

bool scanner_number(Scanner *scanner, uint32_t word, uint32_t low, uint32_t high, uint8_t *value);

/* Reads all the words from `first` on as numbers. */
bool scanner_numbers(Scanner *scanner, uint32_t first, uint32_t low, uint32_t high,
                     uint8_t *values);

PRINTF_LIKE(2, 3) void scanner_error(Scanner *scanner, const char *format, ...);

#define REJECT(scanner, ...) (scanner_error(scanner, __VA_ARGS__), false)
