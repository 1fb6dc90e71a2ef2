/* Puts records together from lines: grids, pairs, and the rules that keep one mistake from shifting
 * the answers after it. */
#pragma once

#include "query/input/reading.h"

void records_take_line(const Reading *reading, Line line);

/* Makes a bad record of whatever is unfinished. */
void records_finish(const Reading *reading);
