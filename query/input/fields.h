/* Finds a record's label, state, goal and answer among the fields of a line. */
#pragma once

#include "query/input/csv.h"
#include "query/input/layout.h"

typedef struct {
    Text parts[PARTS]; /* each its fields as written; `start` is NULL where the line has none */
    bool has_surplus;  /* something stands in a column that the layout lacks */
    bool misdelimited; /* in a file of spaces, the line has another delimiter between its parts */
    char unclosed;     /* a quote or bracket, or 0 */
} Fields;

void fields_split(const Schema *schema, const Layout *layout, Text line, Fields *fields);

/* Between spaces, a scramble or an answer is the rest of the line, unless --columns puts a state
 * after it. A state shows by itself whether it was cut right, and a label would not. */
bool moves_take_the_rest(const Schema *schema, const Layout *layout);

/* A part that is one field, without its quotes; any other as it is. */
Text part_value(const Layout *layout, Text part);

/* Looks through a line for the first columns from `from` on that hold a valid state. */
ColumnRange find_state_columns(const StateSyntax *syntax, Text line, char delimiter, uint32_t from);

/* Appends a list of the line's columns. */
void append_columns(Error *error, Text line, char delimiter);
