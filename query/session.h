/* Everything that one run of query sets up once, and its threads then share. */
#pragma once

#include "lib/cli/locate.h"
#include "query/input/schema.h"
#include "query/output/show.h"
#include "query/output/svg.h"

/* What must be found out about each record, from the least work to the most. */
typedef enum {
    NEED_NOTHING,
    NEED_SOLVABILITY,
    NEED_VERDICT, /* as much of the distance as the record's answer takes to grade */
    NEED_DISTANCE,
    NEED_MOVES,
} Need;

typedef struct {
    const Options *options;
    TableFile file;
    const Puzzle *puzzle;
    Solver *solver;
    Question question;
    Need need;
    bool inverts; /* each solution is turned into the scramble that it undoes */
    State fixed;
    State answered; /* the operand of --check with -i */
    MoveReader move_reader;
    Schema schema;
    Printer printer;
    Screen screen;
    Svg svg; /* this alone changes later, so --svg answers on one thread */
} Session;

/* Ends the process if the table can't be opened, or can't do what the options ask. */
void session_start(Session *session, const Options *options);

/* Ends the process after an error of the solver's. */
_Noreturn void session_fail(const Session *session, const Error *error);
