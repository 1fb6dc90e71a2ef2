/* Settles a file's layout from its first lines. */
#pragma once

#include "query/input/reading.h"

/* Reads the top of the file, and works out the layout for the lines that follow: for all of them,
 * or for the next few. False, with nothing read, if more lines must arrive first. */
bool settle_layout(const Reading *reading, Lines *lines);
