/* From a PUZZLE operand to an open table, or to a message that says what to run. */
#pragma once

#include "lib/cli/cost.h"
#include "lib/table/folders.h"
#include "lib/table/table.h"

typedef struct {
    Table table;
    Path path;
} TableFile;

/* `folder` is the one chosen with -d, or NULL. Close the table even after a failure. */
bool open_named_table(TableFile *file, const char *operand, const char *folder, Error *error);

/* "PATH: cause; rebuild it with: COMMAND" */
void explain_bad_table(const TableFile *file, const char *cause, Error *error);

/* Appends "; did you mean NAME?" or else the names known. */
void suggest_puzzle(const Folders *folders, const char *typed, Error *error);

/* What building the puzzle of this name would take. */
bool cost_of_named(const char *name, Cost *cost, Error *error);

/* Reads a definition's file into memory to free(). */
char *read_definition_file(const char *path, size_t *size, Error *error);
