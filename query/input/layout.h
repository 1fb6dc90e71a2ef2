/* How one file is written. It is settled once, by the file's top and its first records. */
#pragma once

#include "query/input/schema.h"

typedef struct {
    bool past_top;      /* the titles and the header have been read */
    bool settled;       /* nothing here will change any more */
    bool has_blocks;    /* it is a scramble file of ksolve or twsearch */
    bool unreadable;    /* it lacks a column that --columns names */
    bool pairs_in_line; /* a start has its goal beside it, and not below */
    bool goal_first;
    char delimiter;            /* where records have fields */
    ColumnRange ranges[PARTS]; /* under --columns */
    uint32_t width;            /* the header's count of columns, or 0 */
    char header[256];          /* its start, for messages */

    /* Where names such as t0, t10, t2 put the cells of a state or a goal in another order. */
    uint32_t reordered[2]; /* how many cells; 0 if they are in order */
    uint16_t cell_in[2][MAX_CELLS];
} Layout;
