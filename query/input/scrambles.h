/* Scrambles: a sequence of moves in a field, or the blocks of a ksolve or twsearch scramble file.
 */
#pragma once

#include "query/input/reading.h"

/* Makes the moves of a line's scramble. */
bool scramble_read(const Reading *reading, Text part, uint8_t *state, Error *error);

/* Whether a file that starts with this line is made of blocks. */
bool starts_blocks(Text line);

void blocks_take_line(const Reading *reading, Line line);

/* Makes a bad record of a block that has no End. */
void blocks_finish(const Reading *reading);
