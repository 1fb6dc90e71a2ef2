/* Everything that one run of query sets up once, and its threads then share. */
#pragma once

#include "lib/cli/locate.h"
#include "query/input/schema.h"
#include "query/output/show.h"
#include "query/output/svg.h"

typedef struct {
    const Options *options;
    TableFile file;
    const Puzzle *puzzle;
    Solver *solver;
    Question question;
    bool solves;  /* else the states are only printed */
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
