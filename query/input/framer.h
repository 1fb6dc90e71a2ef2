/* Groups lines into records: grids, pairs, headers, counts, and the rules that keep one mistake
 * from shifting the answers after it. */
#pragma once

#include "query/input/batch.h"
#include "query/input/source.h"

/* A board or half a pair that is not yet whole. */
typedef struct {
    uint32_t rows; /* of the board read so far; 1 while half a pair is held */
    uint64_t line;
    Fault fault;
    State cells;
} Part;

/* What one line leaves for the next. */
typedef struct {
    Part board, half;
    bool reported;      /* the board's first line was bad, and has had its record */
    bool board_has_row; /* a good one */
    bool spoiled;       /* this run of boards had a bad one */
    bool several_lines; /* some record took more than one */
    uint32_t label_size;
    char label[MAX_LINE];
} Unfinished;

/* The top of a file. */
typedef struct {
    bool passed;
    bool has_header;
    bool has_columns; /* a header that names them */
    bool maybe_row;   /* the lone number may yet prove to be a grid's first row */
    Fault number;     /* the lone number's line and text; kind FAULT_NONE if there is none */
    uint64_t value;
} Opening;

typedef struct {
    uint64_t lines, records; /* of this file */
    Opening opening;
    Unfinished unfinished;
} Framer;

typedef struct {
    const Grammar *grammar;
    Framer *framer;
    Batch *batch;
    bool operands;
} Reading;

void framer_start(Framer *framer, bool at_top);
void framer_take_line(const Reading *reading, Text text);
void framer_finish(const Reading *reading, bool cut_short);

/* Whether the next line would be read just as by a framer started below the top. */
INLINE bool framer_is_settled(const Framer *framer)
{
    const Unfinished *unfinished = &framer->unfinished;
    return framer->opening.passed && !framer->opening.maybe_row && !unfinished->board.rows &&
           !unfinished->half.rows && !unfinished->spoiled;
}

/* Continues a settled framer with what `guess`, started below the top, made of the next chunk. */
void framer_adopt(Framer *framer, const Framer *guess, Batch *batch);
