#include "query/buffer.h"

#include <stdlib.h>

#include "lib/cli/report.h"

void buffer_grow(Buffer *buffer, size_t more)
{
    buffer->capacity = MAX(buffer->size + more + 1, 2 * buffer->capacity);
    buffer->bytes = allocated(realloc(buffer->bytes, buffer->capacity + BUFFER_SLACK));
}

void buffer_free(Buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (Buffer){0};
}
