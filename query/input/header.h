/* The top of a file: titles, a header, a count of records, and a board's size. */
#pragma once

#include "query/input/records.h"

/* Reads all that stands above the first record. False, with nothing read, if the lines so far can't
 * tell where that is. */
bool header_read(const Reading *reading, Lines *lines);

/* At the end of the file: holds it to what its top promised. */
void header_check(const Reading *reading);
