/* Whether a new table may take the name of its definition's file, which others may rely on.
 *
 * A table is the same wherever it is built, so a record beside it, NAME.table.source, lists the
 * files that it was built from: absolute paths, each ended by a zero byte. A file counts only while
 * it defines the table's puzzle, so no edit, move or copy can make the record mislead. */
#pragma once

#include "lib/table/folders.h"

#define RECORD_SUFFIX ".source"

typedef struct {
    const char *name;
    const char *source; /* the definition's file */
    const char *folder; /* the one chosen with -d, or NULL */
    const Definition *variant;
    const Puzzle *puzzle;
} Claim;

/* If not, the error offers -o and -d. Either way `record`, unless it is NULL, gets the new table's
 * record: its source, and the other files that rely on the name for the same puzzle. */
bool may_take_name(const Claim *claim, Encoder *record, Error *error);
