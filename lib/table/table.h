/* A table file, mapped for reading: a full table of distances and moves, or a set of patterns. */
#pragma once

#include "lib/definition/definition.h"
#include "lib/index/pattern.h"
#include "lib/table/plane.h"

#define TABLE_DAMAGED "the table is damaged: a block fails its check"

enum { PLANE_DISTANCE, PLANE_MOVE, FULL_PLANES };

typedef struct {
    void *map;
    size_t size;
    const FileHeader *header;
    const uint64_t *depth_counts; /* depth_count for each goal */
    Definition definition;
    Puzzle *puzzle;
    Index *index; /* on a board with patterns it only tells solvable from unsolvable */
    Pattern *patterns[MAX_PATTERNS];
    Plane planes[MAX_PATTERNS]; /* by PLANE_DISTANCE and PLANE_MOVE, or by pattern */
} Table;

/* Checks the header; each block is checked when first read. The error gives only the cause. */
bool table_open(Table *table, const char *path, Error *error);

/* As table_open, for a file that is already in memory, aligned for 64-bit words. */
bool table_read(Table *table, const void *file, size_t size, Error *error);

void table_close(Table *table);

/* Whether any block read so far was bad. Ask before using what was read. */
bool table_is_damaged(const Table *table);

/* The states at each depth from the goal whose blank is at `home`; `*depths` says how many. */
const uint64_t *table_depth_counts(const Table *table, uint32_t home, uint32_t *depths);

/* How many states can reach the goal. */
long double table_states(const Table *table);

INLINE bool table_is_full(const Table *table)
{
    return table->puzzle->pattern_count == 0;
}
