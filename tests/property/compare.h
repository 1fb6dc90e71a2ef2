/* Holds query's answers from the table p.table against the plain solver's. */
#pragma once

#include "tests/property/plain.h"
#include "tests/property/trial.h"

#define TABLE "./p.table"

enum { LONGEST_OPTION = 256 };

typedef struct {
    Model model;
    Plain plain;
    bool searches;           /* the table holds patterns */
    Position end;            /* that the plain solver's distances are to, or from */
    char at[LONGEST_OPTION]; /* the option that says so; empty for the puzzle's own */
} Subject;

/* Has the plain solver work out the distances to or from an end; NULL is the puzzle's own. */
void subject_aim(Subject *subject, const char *option, const Position *end);

/* Solutions, distances, best moves, lists and scrambles, of every state or of a sample. */
void compare_answers(Subject *subject, bool every);

/* It aims the subject at goals of its own. */
void compare_pairs(Subject *subject);

/* --stats, --every and --random. */
void compare_surveys(const Subject *subject);

/* The count of states in the line that gen --dry-run printed. */
void compare_census(const Subject *subject, const char *line);
