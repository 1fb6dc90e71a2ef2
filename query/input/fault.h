/* What is wrong with a record or a file. Most faults are only counted, so the words come later. */
#pragma once

#include "lib/base/error.h"
#include "lib/notation/text.h"
#include "query/input/grammar.h"

typedef enum {
    FAULT_NONE,
    FAULT_LONG_LINE,
    FAULT_CHARACTER,    /* quote */
    FAULT_RANGE,        /* quote */
    FAULT_COUNT,        /* found cells; missing */
    FAULT_EXTRA_COLUMN, /* found cells */
    FAULT_TRAILING,     /* quote */
    FAULT_NO_LABEL,
    FAULT_PIECES, /* piece, found times; missing */
    FAULT_TWIST,  /* piece is the twist, found the modulus */
    FAULT_UNEVEN_ROWS,
    FAULT_ROWS_AMBIGUOUS,
    FAULT_ROW,       /* found cells */
    FAULT_LEFT_OVER, /* found rows */
    FAULT_SPOILED,
    FAULT_NO_GOAL,
    FAULT_OUT_OF_REACH,
    FAULT_UNKNOWN_MOVE, /* quote */
    FAULT_ILLEGAL_MOVE, /* quote, found moves before it */
    /* The rest are about the file, and take no record's place. */
    FAULT_RECORD_COUNT, /* quote; found records */
    FAULT_NO_STATE,
    NOTE_HEADER, /* quote */
} FaultKind;

enum { NO_PIECE = -1, QUOTE_SIZE = 16 };

typedef struct {
    uint64_t line;
    uint64_t found;
    uint32_t record; /* in its batch; for a fault of the file, the record that follows */
    uint8_t kind;
    uint8_t piece;
    int16_t missing; /* a piece, or NO_PIECE */
    char quote[QUOTE_SIZE];
} Fault;

INLINE bool spoils_record(const Fault *fault)
{
    return fault->kind < FAULT_RECORD_COUNT;
}

Fault fault_quoting(FaultKind kind, Text text);

/* What keeps these cells from being a state; FAULT_NONE if nothing does. */
Fault fault_in_state(const Puzzle *puzzle, const uint8_t *state);

/* For a line with the wrong number of cells. */
Fault fault_in_count(const Puzzle *puzzle, const uint8_t *cells, uint32_t count);

void fault_describe(const Grammar *grammar, const Fault *fault, Error *cause);
