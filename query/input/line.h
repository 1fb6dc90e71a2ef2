/* The general parser: the cells on one line, however they are written. */
#pragma once

#include "query/input/fault.h"

typedef struct {
    uint32_t count;  /* of cells, mistyped ones and those beyond `cells` included */
    uint32_t fields; /* runs of characters between separators */
    bool comment;    /* a comment ended it */
    Fault fault;     /* the first that is not about the count or the pieces */
    Text answer;     /* under --check, what follows the record's states */
    uint8_t cells[2 * (MAX_CELLS + 1)];
} Line;

void line_parse(const Grammar *grammar, Text text, Line *line);

/* What keeps the line from being one valid state. */
Fault line_fault(const Grammar *grammar, const Line *line);

/* Cuts the next field off the front of `text`; it is empty if none is left. */
Text next_field(Text *text);

/* Whether the line is mostly words, and could not be a mistyped state. */
bool line_is_header(const Grammar *grammar, Text text);

bool line_is_comment(Text text);
