/* Everything that one run of query sets up once, and its threads then share. */
#pragma once

#include "lib/cli/locate.h"
#include "query/input/schema.h"
#include "query/output/show.h"
#include "query/solve/solver.h"

typedef struct {
    const Options *options;
    TableFile file;
    Frame frame;
    Solver solver;
    MoveReader move_reader;
    Schema schema;
    Printer printer;
    Screen screen;
} Session;

/* Ends the process if the table can't be opened, or can't do what the options ask. */
void session_start(Session *session, const Options *options);

/* If the table has proved damaged, ends the process once the earlier output is written. */
void session_check_table(const Session *session, Output *output);
