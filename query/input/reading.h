/* How far a file has been read, and the batch that its records go to. */
#pragma once

#include "query/input/batch.h"
#include "query/input/csv.h"
#include "query/input/lines.h"

/* Why a record is bad. */
typedef struct {
    uint64_t line; /* 0 while nothing is wrong */
    FaultKind kind;
    Error cause;
} Flaw;

/* The record that has been begun and not finished. */
typedef struct {
    uint32_t rows;      /* of a board, so far */
    bool has_start;     /* of a pair */
    bool out_of_step;   /* this run of boards had a bad one */
    bool in_block;      /* of a scramble file */
    bool has_good_row;  /* the board has */
    bool board_is_done; /* the board's first line was bad, and has had its record */
    uint64_t board_line, start_line;
    uint32_t label_size;
    Flaw board_flaw, start_flaw;
    uint16_t board[MAX_CELLS];
    State start;
    char label[MAX_LABEL];
    /* In a block: which kind it is, the set in hand, and how many of its lists have been read. */
    uint32_t block, set, lists;
} Pending;

/* What the top of a file says about the rest. */
typedef struct {
    uint64_t first_line;    /* of the first record, if no header is above it */
    uint64_t doubtful_line; /* may be a header or a record */
    uint64_t count_line;    /* 0 if there is no lone number */
    uint64_t count;
    uint64_t last_title; /* 0 if nothing was skipped */
} Promises;

/* What the lines so far say about the layout, until it is settled. */
typedef struct {
    uint32_t lines;
    uint32_t good[DELIMITER_COUNT]; /* half votes, for each delimiter */
    uint32_t occurring;             /* a bit for each delimiter */
    bool has_good;                  /* under the winner */
    bool hurried;                   /* some were answered during a pause */
    /* Under --pairs: */
    int32_t lead_of_whole;         /* pairs on one line, less lone states and rows */
    uint32_t height;               /* the lines that a state takes */
    uint32_t run;                  /* lines since the last empty one */
    uint32_t pair_runs, lone_runs; /* runs of two states, and of one */
} Votes;

/* How far one file has been read. */
typedef struct {
    uint64_t lines, records;
    Promises promises;
    Votes votes;
    Pending pending;
    Layout layout;
} Progress;

typedef struct {
    const Schema *schema;
    Progress *progress;
    Layout *layout; /* these two are the progress's */
    Pending *pending;
    Batch *batch;
    bool every_line_counts; /* even an empty one or a comment is a record */
} Reading;

INLINE bool is_between_records(const Pending *pending)
{
    return !pending->rows && !pending->has_start && !pending->out_of_step && !pending->in_block;
}

INLINE void drop_pending(Pending *pending)
{
    memset(pending, 0, offsetof(Pending, board_flaw));
}

/* These two add a record with the pending label. */
void record_add(const Reading *reading, const uint8_t *state, const uint8_t *goal, Text answer);
void record_reject(const Reading *reading, const Flaw *flaw);

/* Adds a message that takes no record's place. */
PRINTF_LIKE(4, 5)
void add_remark(const Reading *reading, FaultKind kind, uint64_t line, const char *format, ...);

/* Marks a flaw as found on this line, and returns where its words go. */
INLINE Error *flaw_at(Flaw *flaw, uint64_t line)
{
    flaw->line = line;
    flaw->kind = FAULT_RECORD;
    return &flaw->cause;
}
