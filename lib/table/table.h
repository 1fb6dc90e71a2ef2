/* A table file, mapped for reading: its puzzle, its planes of entries, and the bytes that tell its
 * method what they mean. lib/solve makes answers of those. */
#pragma once

#include "lib/base/bytes.h"
#include "lib/definition/definition.h"
#include "lib/table/plane.h"

#define TABLE_DAMAGED "the table is damaged: a block fails its check"
#define TABLE_BAD_HEADER "the table is damaged: its header is wrong"
#define TABLE_CONTRADICTS "the table is damaged: its entries contradict each other"

typedef struct {
    void *map; /* NULL if the file's bytes are the caller's */
    const uint8_t *file;
    size_t size;
    size_t header_size, planes_end; /* the planes lie between these */
    uint8_t *description;
    Definition definition; /* which variant it is; there need be no text */
    Puzzle *puzzle;
    double states;
    Certainty certainty;
    MethodCode method;
    Decoder method_bytes;
    uint32_t plane_count;
    Plane planes[MAX_PLANES];
} Table;

/* Checks the header; each block is checked when first read. The error gives only the cause. Close
 * the table even after a failure. */
bool table_open(Table *table, const char *path, Error *error);

/* As table_open, for a file that is already in memory, aligned for 64-bit words. */
bool table_read(Table *table, const void *file, size_t size, Error *error);

void table_close(Table *table);

/* The plane with this role and part, or NULL. */
Plane *table_plane(Table *table, Role role, uint32_t part);

/* Fails if any block read so far was bad. Ask before using what was read. */
bool table_check(const Table *table, Error *error);
