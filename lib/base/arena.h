/* Many allocations that are freed together. An arena that is all zeros is empty. */
#pragma once

#include <stddef.h>

typedef struct ArenaBlock ArenaBlock;

typedef struct {
    ArenaBlock *newest;
    size_t used; /* of the newest block */
} Arena;

/* Returns `count` zeroed items on a 64-byte boundary, or NULL when out of memory. Wide loads may
 * pass their end by 64 bytes. */
void *arena_allocate(Arena *arena, size_t count, size_t size);
void arena_free(Arena *arena);
