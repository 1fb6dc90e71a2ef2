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
    const uint8_t *answered;       /* under --check, the state of every record; else NULL */
} Schema;

/* Whether a line is split into fields. Otherwise all of it is a state, a row or moves. */
INLINE bool has_fields(const Schema *schema)
{
    return schema->labelled || schema->pairs || (schema->check && !schema->answered) ||
           schema->columns.given;
}

/* Whether a record has moves, as a scramble or an answer, and no state. */
INLINE bool is_moves_alone(const Schema *schema)
{
    return schema->scramble || schema->answered;
}

/* Whether all of a line is moves, so that even an empty one is a record. */
INLINE bool is_bare_moves(const Schema *schema)
{
    return is_moves_alone(schema) && !has_fields(schema);
}

/* The part that holds moves, or PARTS if none does. */
INLINE Part moves_part(const Schema *schema)
{
    return schema->check ? PART_ANSWER : schema->scramble ? PART_STATE : PARTS;
}

/* The part that every record has. */
INLINE Part main_part(const Schema *schema)
{
    return schema->answered ? PART_ANSWER : PART_STATE;
}
