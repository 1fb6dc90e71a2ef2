/* Where tables and definitions live, and how a name leads to one. */
#pragma once

#include <limits.h>

#include "lib/table/table.h"

typedef char Path[PATH_MAX];

typedef struct {
    uint32_t count;
    const char *bundled;  /* the one of `names` that came with the program, or NULL */
    const char *personal; /* the one in the user's XDG folder, or NULL */
    Path names[3];        /* in the order of search */
} Folders;

/* Just `chosen`, or the usual places if it is NULL. */
void folders_list(Folders *folders, const char *chosen);

/* Writes FOLDER/NAMESUFFIX; false if that is too long. */
bool path_join(const char *folder, const char *name, const char *suffix, Path path);

/* A file's name without its folder and its last suffix. */
void path_stem(const char *path, Path stem);

bool has_suffix(const char *name, const char *suffix);
bool names_definition(const char *operand);

/* Whether an operand is a table's or a definition's name, as opposed to a file's path. */
bool is_plain_name(const char *operand);

/* Finds the table of this name in the first folder that has one. */
bool find_table(const Folders *folders, const char *name, Path path);

/* Finds NAME.def or NAME.tws in `folder`, or in the usual places if that is NULL. */
bool find_definition(const char *folder, const char *name, Path path);

/* Calls `visit` once, in order of name, for each table in `folders` and each definition in the
 * usual places. */
void visit_puzzles(const Folders *folders, void visit(void *context, const char *name),
                   void *context);

typedef struct {
    Table table;
    Path path; /* empty if no table has the name */
} TableFile;

/* Opens a table by its path, or by its name in the folders of folders_list. Where a file was found,
 * the error gives only the cause. Close the table even after a failure. */
bool table_file_open(TableFile *file, const char *operand, const char *chosen, Error *error);
