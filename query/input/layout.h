/* How one file is written. Its first lines settle this, as settle.c describes. */
#pragma once

#include "query/input/schema.h"

/* For `holds_to`, once nothing in the layout will change any more. */
#define SETTLED UINT64_MAX

typedef struct {
    uint64_t holds_to;    /* the last line that may be read with this layout */
    bool past_top;        /* the titles and the header have been read */
    bool has_blocks;      /* it is a scramble file of ksolve or twsearch */
    bool refused;         /* its header can't be followed, so no record is read */
    bool pairs_in_line;   /* a start has its goal beside it, and not below */
    bool pairs_stacked;   /* most have their goals below */
    bool pairs_set_apart; /* empty lines stand between pairs, and not within them */
    bool goal_first;
    bool has_inner_bars; /* the header starts with no |, so a record's first one follows a field */
    char delimiter;      /* 0 unless records have fields */
    ColumnRange ranges[PARTS]; /* under --columns */
    uint32_t header_width;     /* 0 if there is no header */
    uint32_t record_width;     /* of most good lines, or else of the header */
    char header[256];          /* its start, for messages */

    /* Where names such as t0, t10, t2 put the cells of a state or a goal in another order. */
    uint32_t reordered[2]; /* how many cells; 0 if they are in order */
    uint16_t cell_in[2][MAX_CELLS];
} Layout;
