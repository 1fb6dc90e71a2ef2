/* What a record is, for this puzzle and these options. It never changes while input is read. */
#pragma once

#include "lib/notation/sequence.h"
#include "lib/notation/state.h"
#include "query/input/columns.h"

typedef struct {
    StateSyntax syntax;
    bool labelled, pairs, check, scramble; /* --id, --pairs, --check, --scramble */
    bool header, lines;                    /* --header, --lines */
    bool keeps_causes;                     /* of all bad records, and not just of the first few */
    Columns columns;
    const MoveReader *moves;       /* for scrambles */
    const uint8_t *scramble_start; /* the state that they are made from */
} Schema;

/* Whether a line is split into fields. Otherwise all of it is a state, a row or a scramble. */
INLINE bool has_fields(const Schema *schema)
{
    return schema->labelled || schema->pairs || schema->check || schema->columns.given;
}
