/* Splits off the label that --id expects in front of a record. */
#pragma once

#include "query/input/line.h"

typedef struct {
    Text text;
    bool quoted; /* so "" stands for " */
} Label;

/* Parses the cells after the label. A label may hold spaces or commas, so each kind of separator
 * is tried until what follows it is a state, a pair or a row. */
Label line_parse_labelled(const Grammar *grammar, Text text, Line *line);

/* Where no cells follow: up to the closing quote, or the first tab, semicolon, comma or space. */
Label label_before_moves(Text *text);

/* Writes the label's own text, and returns its size. */
size_t label_unquote(Label label, char *out);

/* Whether the line has as many cells as a state, a pair or a row. */
bool line_has_whole_count(const Grammar *grammar, const Line *line);
