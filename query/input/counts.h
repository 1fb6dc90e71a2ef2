/* What contests and courses write above the first record: a count of records, a board's size, or
 * both. */
#pragma once

#include "query/input/window.h"

typedef struct {
    const Tried *last;          /* of the lines that they take; NULL if there are none */
    uint64_t count_line, count; /* the line is 0 if there is no count */
    Flaw other_size;            /* of a board that is not this puzzle's, which is one bad record */
} Counts;

/* Looks at the window's lines from this one on. False if more must arrive first. */
bool counts_find(const Schema *schema, const Window *window, const Tried *line, Counts *counts);

/* At the end of the file: holds it to its count. */
void counts_check(const Reading *reading);
