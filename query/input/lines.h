/* Walks through a chunk line by line. A line break inside a quoted field does not end a line. */
#pragma once

#include "query/input/layout.h"

typedef struct {
    Text text;
    uint64_t number; /* of its first line in the file */
} Line;

typedef struct {
    Text rest;       /* every line in it has its end, and a zero byte follows the last */
    uint64_t passed; /* lines of the file before it */
    bool ends_file;
    bool paused; /* nothing more has arrived for a while, so somebody may be waiting */
} Lines;

/* False if no line is left, or if only the next chunk can tell where this one ends. */
bool lines_next(const Schema *schema, const Layout *layout, Lines *lines, Line *line);

/* Whether the line has nothing but separators. A lone "" is a missing value, and so is not. */
bool line_is_empty(Text line);

/* Whether it is drawn around a table: a fence, a ruler such as |---|, or psql's (2 rows). */
bool line_is_decoration(Text line);

/* Whether it starts with a # that is no label's. It may be a record even so; see line_is_skipped.
 */
bool line_is_comment(const Schema *schema, const Layout *layout, Text line);
