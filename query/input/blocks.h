/* The scramble files of ksolve and twsearch, which are made of blocks. */
#pragma once

#include "query/input/window.h"

bool starts_with_command(Text line);

/* Whether the file that starts so is made of blocks. */
bool starts_blocks(const Puzzle *puzzle, const Window *window);

void blocks_take_line(const Reading *reading, Line line);

/* Makes a bad record of a block that has no End. */
void blocks_finish(const Reading *reading);
