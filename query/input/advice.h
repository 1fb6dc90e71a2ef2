/* Recognises the bad lines that an option or another way of saving would mend, and says how. */
#pragma once

#include "query/input/parse.h"

/* Rewrites or adds to the cause of the line's flaw. */
void advise(const Reading *reading, Line line, Parsed *parsed);
