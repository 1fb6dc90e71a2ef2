#include "lib/base/arena.h"

#include <stdlib.h>

#include "lib/base/bits.h"

enum { ALIGNMENT = 64, BLOCK_SIZE = 16 << 10 };

struct ArenaBlock {
    ArenaBlock *older;
    uint8_t *start;
    size_t size;
};

void *arena_allocate(Arena *arena, size_t count, size_t size)
{
    if (size > 0 && count > SIZE_MAX / 2 / size)
        return NULL;
    const size_t bytes = round_up(count * size, ALIGNMENT);
    if (!arena->newest || arena->used + bytes > arena->newest->size) {
        const size_t room = MAX(bytes, BLOCK_SIZE);
        ArenaBlock *block = calloc(1, sizeof *block + room + (size_t)2 * ALIGNMENT);
        if (!block)
            return NULL;
        uint8_t *start = (uint8_t *)(block + 1);
        *block = (ArenaBlock){arena->newest, start + -(uintptr_t)start % ALIGNMENT, room};
        *arena = (Arena){.newest = block};
    }
    arena->used += bytes;
    return arena->newest->start + arena->used - bytes;
}

void arena_free(Arena *arena)
{
    for (ArenaBlock *block = arena->newest; block;) {
        ArenaBlock *older = block->older;
        free(block);
        block = older;
    }
    *arena = (Arena){0};
}
