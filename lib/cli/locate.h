/* From a PUZZLE operand to an open table, or to a message that says what to run. */
#pragma once

#include "lib/cli/source.h"
#include "lib/plan/plan.h"
#include "lib/table/folders.h"

/* `operand` is a table's name or path, or a definition's path. Given a definition, or a name that
 * one in the current folder has, the table must be of that puzzle. `folder` is the one chosen with
 * -d, or NULL. Close the table even after a failure. */
bool open_named_table(TableFile *file, const char *operand, const char *folder, Error *error);

/* "PATH: cause; rebuild it with: COMMAND" */
void explain_bad_table(const TableFile *file, const char *cause, Error *error);

/* Appends "; did you mean NAME?" or else the names known, those of the tables in `folders` too. */
void suggest_puzzle(const Folders *folders, const char *typed, Error *error);

/* What building the puzzle in a definition's file would take. */
bool cost_of_definition(const char *path, Census *census, Cost *cost, Error *error);
