/* A growing array of bytes. Running out of memory ends the process. */
#pragma once

#include <stddef.h>

#include "lib/base/bits.h"

/* Wide loads and stores may pass the end of what was asked for by this much. */
enum { BUFFER_SLACK = 512 };

typedef struct {
    char *bytes;
    size_t size, capacity;
} Buffer;

void buffer_grow(Buffer *buffer, size_t more);
void buffer_free(Buffer *buffer);

/* Makes room for `more` bytes and returns the end, where they go. */
INLINE void *buffer_room(Buffer *buffer, size_t more)
{
    if (buffer->size + more >= buffer->capacity)
        buffer_grow(buffer, more);
    return buffer->bytes + buffer->size;
}

/* Adds `more` bytes for the caller to fill. */
INLINE void *buffer_extend(Buffer *buffer, size_t more)
{
    void *added = buffer_room(buffer, more);
    buffer->size += more;
    return added;
}

INLINE void buffer_append(Buffer *buffer, const void *bytes, size_t size)
{
    memcpy(buffer_extend(buffer, size), bytes, size);
}
