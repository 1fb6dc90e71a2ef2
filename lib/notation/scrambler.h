/* The quick way to make scrambles with moves that a table does not keep, such as wide moves and
 * rotations. It gives the same states as the general way, and leaves all else to that. */
#pragma once

#include "lib/notation/sequence_grammar.h"

typedef struct Scrambler Scrambler;

/* NULL if the puzzle has rules that forbid moves, or when out of memory. It is never freed. */
Scrambler *scrambler_create(const MoveNames *names);

/* False, with the state unchanged, unless the text is plain names that can all be made. */
bool scrambler_play(const Scrambler *scrambler, const uint8_t *origin, Text text, uint8_t *state);
