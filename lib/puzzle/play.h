/* Makes a whole sequence of moves on one state. */
#pragma once

#include <stddef.h>

#include "lib/puzzle/puzzle.h"

/* Returns false, and changes nothing, if the blank would leave the board. */
bool state_play(const Puzzle *puzzle, const uint8_t *moves, size_t count, State state);
