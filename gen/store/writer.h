/* Writes a table: its planes one by one, and the header last. */
#pragma once

#include "gen/search/search.h"
#include "gen/store/staged_file.h"
#include "lib/table/table.h"

typedef struct {
    const char *title;
    const Definition *definition;
    const Layout *layout;
    size_t layout_size;
    const Search *search; /* for the depth counts; NULL for patterns */
    uint32_t plane_count;
    uint32_t jobs;
} Contents;

typedef struct {
    Contents contents;
    StagedFile file;
    FileHeader header; /* file_size grows as planes are added */
    uint32_t planes_written;
    PlaneEntry planes[MAX_PATTERNS];
} Writer;

bool writer_open(Writer *writer, const char *path, const Contents *contents, Error *error);

/* `plane` needs all but its offsets. Entries outside `seen`, if that is given, become all ones. */
void writer_add_plane(Writer *writer, PlaneEntry plane, const Slices *values, const uint8_t *seen);

bool writer_commit(Writer *writer, Error *error);
