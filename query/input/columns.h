/* The parts of a record, and the columns that --columns gives them. */
#pragma once

#include "lib/base/error.h"
#include "lib/notation/text.h"

/* In the order that they have on a line, unless --columns says otherwise. */
typedef enum { PART_ID, PART_STATE, PART_GOAL, PART_ANSWER, PARTS } Part;

extern const char *const role_names[PARTS];

/* Columns counted from 1; both 0 for none. */
typedef struct {
    uint32_t first, last;
} ColumnRange;

typedef struct {
    bool given;
    bool by_name;       /* some role has a name, so each file needs a header */
    char *names[PARTS]; /* NULL for a role that has a range, or no column */
    ColumnRange ranges[PARTS];
} Columns;

/* Adds "ROLE=COLUMN,...", which it cuts up and goes on pointing to. */
bool columns_add(Columns *columns, char *text, Error *error);

INLINE bool columns_have(const Columns *columns, Part role)
{
    return columns->names[role] || columns->ranges[role].first > 0;
}

/* False if two roles share a column. */
bool columns_are_apart(const ColumnRange *ranges, Error *error);
