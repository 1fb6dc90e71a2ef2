/* A puzzle as a table stores it; docs/stored-puzzle.md gives the bytes. */
#pragma once

#include <stddef.h>

#include "lib/base/error.h"
#include "lib/puzzle/puzzle.h"

/* Returns bytes to free(), or NULL when out of memory. */
uint8_t *puzzle_encode(const Puzzle *puzzle, size_t *size);

/* Returns a finished puzzle that does not point into `bytes`, which may hold anything and lie
 * anywhere. NULL, with ERROR_DAMAGED or ERROR_MEMORY, if it can't. */
Puzzle *puzzle_decode(const uint8_t *bytes, size_t size, Error *error);

/* Whether they have the same sets, goals, rules and listed moves, whichever powers each one keeps.
 * Drawings, stickers and patterns don't count. */
bool puzzle_same(const Puzzle *one, const Puzzle *other);
