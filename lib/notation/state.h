/* Reads one state from its text, or says what is wrong with it. */
#pragma once

#include "lib/notation/cells.h"

/* `state` has room for the puzzle's cells, and is undefined after a failure. */
bool state_parse(const Puzzle *puzzle, const char *text, uint8_t *state, Error *error);

/* As state_parse, and also takes the names of a board's goals: blank-first and snail. */
bool state_parse_or_name(const Puzzle *puzzle, const char *text, uint8_t *state, Error *error);

/* For callers that read many states, and so keep the syntax. */
bool state_read(const StateSyntax *syntax, Text text, uint8_t *state, Error *error);

/* The second half of state_read, for cells that came from several lines. */
bool state_from_cells(const StateSyntax *syntax, const uint16_t *cells, uint32_t count,
                      uint8_t *state, Error *error);

/* As state_is_valid, but says what is wrong. */
bool state_check(const Puzzle *puzzle, const uint8_t *state, Error *error);
