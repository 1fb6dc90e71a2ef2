/* What one line holds, before the lines around it are considered. */
#pragma once

#include "query/input/fields.h"
#include "query/input/reading.h"

typedef enum {
    HOLDS_RECORD, /* a whole one */
    HOLDS_START,  /* half a pair: its start, or the goal of the start above */
    HOLDS_ROW,    /* of a board */
} Holding;

typedef struct {
    Holding holds; /* or, if it has a flaw, was most likely meant to */
    Flaw flaw;
    Fields fields;
    Cells cells; /* of the last state or row read */
    State states[2];
} Parsed;

void parse_line(const Reading *reading, Line line, Parsed *parsed);

/* Whether the line is decoration or a comment. Between delimiters other than spaces, a # line of
 * several fields is a record if it is good, or as wide as the records. */
bool line_is_skipped(const Reading *reading, Line line);
