/* A file that takes its name only when it is whole and on disk. Until then the old file of that
 * name is untouched, and a failure or a signal leaves nothing behind. One exists at a time. */
#pragma once

#include <stddef.h>

#include "lib/table/folders.h"

typedef struct {
    const char *path;
    int descriptor;
    _Atomic int failure; /* errno of the first write that failed */
} StagedFile;

/* Removes the temporary files that `kill -9` or a crash left in a folder, but none of a gen that is
 * still running. This process must have no file staged. */
void staged_files_sweep(const char *folder);

bool staged_file_open(StagedFile *file, const char *path, Error *error);

/* After a failure, does nothing. */
void staged_file_write(StagedFile *file, uint64_t offset, const void *bytes, size_t size);

/* Gives the file its name, or reports the first failure and removes it. */
bool staged_file_commit(StagedFile *file, Error *error);
void staged_file_discard(StagedFile *file);
