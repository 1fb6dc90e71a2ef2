/* Collects the rows of a grid into a board. */
#pragma once

#include "query/input/records.h"

/* A good row, or with its fault a short bad line, which counts as one. */
void board_add_row(const Reading *reading, Label label, const Line *line, const Fault *fault);

/* Makes a bad record of the rows left over, if any. */
void board_close(const Reading *reading);

/* As board_close, at an empty line, after which rows are in step again. */
void board_end_run(const Reading *reading);
