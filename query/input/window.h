/* The first lines of a file, read on trial under one delimiter. */
#pragma once

#include "query/input/parse.h"

/* A line with text, and what the trial made of it. */
typedef struct {
    Text text;
    uint64_t number;
    Holding holds;
    bool is_comment, follows_empty;
    bool has_state; /* that can be read; or a row, or a scramble */
    bool is_good;   /* any answer can be read too */
} Tried;

typedef struct {
    Buffer memory;
    const Tried *lines; /* and after the last, an empty one with the number 0 */
    uint32_t count;
    uint32_t voters; /* the lines that are no comments */
    uint32_t good;
    bool has_names;     /* some line has all that --columns gives */
    bool has_delimiter; /* some voter has */
    bool has_bare_line; /* some voter has no delimiter but spaces */
    bool is_whole;      /* more input would not change it */
    uint64_t last_line;
} Window;

/* Sets the layout's delimiter, and reads until there are `wanted` voters. Free the memory
 * afterwards. */
void window_read(const Reading *reading, Lines lines, char delimiter, uint32_t wanted,
                 Window *window);

/* The first line from this one on that is no comment, or the empty one after the last. */
const Tried *skip_comments(const Tried *line);
