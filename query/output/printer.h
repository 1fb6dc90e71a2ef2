/* Prints answers and bad records, each by its template. */
#pragma once

#include "lib/solve/solver.h"
#include "query/input/batch.h"
#include "query/options.h"
#include "query/output/output.h"
#include "query/output/spelling.h"
#include "query/output/template.h"

typedef struct {
    const Puzzle *puzzle;
    const Question *question;
    Packing packing;
    bool inverts; /* each solution is turned into the scramble that it undoes */
    bool json;
    bool has_letters; /* as the names of some pieces */
    Template solved, bad;
    Template unsolvable, stopped; /* empty where `solved` serves */
    Spelling moves, lower_moves;
    uint64_t *distances;   /* the text of each */
    uint64_t *brief;       /* with the text after each, for the shortest templates; else NULL */
    size_t room, bad_room; /* that one record may need */
} Printer;

/* Ends the process if the options' format is wrong. */
void printer_start(Printer *printer, const Options *options, const Puzzle *puzzle,
                   const Question *question, Packing packing);

bool printer_needs_moves(const Printer *printer);

/* Prints `count` records from `first` on, whose answers are the first in `answers`. */
void print_answers(const Printer *printer, const Batch *batch, uint32_t first, uint32_t count,
                   const Answers *answers, Output *output);

void print_bad_record(const Printer *printer, const Batch *batch, uint32_t record,
                      const char *cause, Output *output);

void print_graded(const Printer *printer, const Batch *batch, uint32_t record,
                  const Answers *answer, const Grade *grade, Output *output);

/* The two ends of a record's question. */
INLINE const uint8_t *printer_goal_of(const Printer *printer, const uint8_t *states)
{
    const uint8_t *goal = question_goal(printer->question, printer->puzzle, states);
    return goal ? goal : printer->puzzle->solved;
}

/* Where the printed moves start. */
INLINE const uint8_t *printer_start_of(const Printer *printer, const uint8_t *states)
{
    return printer->inverts ? printer_goal_of(printer, states)
                            : question_start(printer->question, states);
}
