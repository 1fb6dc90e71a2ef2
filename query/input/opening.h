/* The top of a file: headers, and a lone number that may be a count, a side, a row or a state. */
#pragma once

#include "query/input/records.h"

/* Returns true if the line was a header or a lone number, and needs nothing more. */
bool opening_takes(const Reading *reading, Text text, const Line *line);

/* Decides, by the line after it, whether the lone number was a row. */
void opening_resolve(const Reading *reading, Text next);

/* At the end of the file: holds it to what its top promised. */
void opening_check(const Reading *reading);
