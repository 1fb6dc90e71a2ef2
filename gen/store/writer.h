/* Writes a table: its planes one by one, then its description, and the header last. */
#pragma once

#include "gen/store/packer.h"
#include "gen/store/staged_file.h"
#include "lib/plan/census.h"
#include "lib/table/table.h"

typedef struct {
    const char *title;
    uint32_t jobs;
    StagedFile file;
    FileHeader header;
    uint64_t size; /* of the file so far */
    uint32_t planes_written;
    PlaneEntry planes[MAX_PLANES];
} Writer;

typedef struct {
    MethodCode method;
    const Definition *variant;
    const Puzzle *puzzle;
    Census census;
    const Encoder *method_bytes;
} Description;

bool writer_open(Writer *writer, const char *path, const char *title, uint32_t plane_count,
                 uint32_t jobs, Error *error);

/* `plane` needs all but its offsets, and `packer` its values. */
void writer_add_plane(Writer *writer, PlaneEntry plane, Packer packer);

void writer_describe(Writer *writer, const Description *description);

/* Gives the file its name. To drop it instead, discard the staged file. */
bool writer_commit(Writer *writer, Error *error);
