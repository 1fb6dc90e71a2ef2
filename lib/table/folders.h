/* Where tables and definitions live. */
#pragma once

#include <limits.h>
#include <stdint.h>

#include "lib/base/error.h"

typedef char Path[PATH_MAX];

typedef struct {
    uint32_t count;
    char *names[3]; /* in the order of search */
} Folders;

/* Just `chosen`, or the usual places if it is NULL. */
Folders folders_list(const char *chosen);
void folders_free(Folders *folders);

bool has_suffix(const char *name, const char *suffix);
bool names_definition(const char *name);

/* A file's name without its folder and its last suffix. */
void path_stem(const char *path, Path stem);

/* Finds FOLDER/NAMESUFFIX in the first folder that has it. */
bool folders_find(const Folders *folders, const char *name, const char *suffix, Path path);

/* Looks among the usual places for the definition of this name. */
bool find_definition(const char *name, Path path);

/* Calls `visit` once, in order of name, for each table in `folders` and each definition in the
 * usual places. */
void visit_puzzles(const Folders *folders, void visit(void *context, const char *name),
                   void *context);
