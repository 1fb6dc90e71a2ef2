/* Settles a file's layout from its first lines. */
#pragma once

#include "query/input/records.h"

/* Reads the top of the file, and chooses its delimiter. Returns how many of the following lines may
 * now be read, which is all of them once the layout is settled; 0 if more must arrive first. */
uint64_t settle_layout(const Reading *reading, Lines *lines, bool has_top);
