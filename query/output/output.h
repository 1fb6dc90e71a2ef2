/* One thread's share of standard output. Shares are written in the order of their tickets. */
#pragma once

#include "lib/base/error.h"
#include "lib/base/threads.h"
#include "query/buffer.h"

enum { OUTPUT_SIZE = 1 << 20 };

typedef struct {
    Buffer text;
    Turnstile *order;
    uint64_t ticket;
} Output;

/* Waits for this share's turn, which it then keeps, and writes what it holds. */
void output_flush(Output *output);

/* Flushes, and lets the next share go. */
void output_finish(Output *output);

/* Returns where up to `size` more bytes may go; pass their end to output_advance. */
INLINE char *output_room(Output *output, size_t size)
{
    if (output->text.size + size > OUTPUT_SIZE)
        output_flush(output);
    return buffer_room(&output->text, size);
}

INLINE void output_advance(Output *output, const char *end)
{
    output->text.size = (size_t)(end - output->text.bytes);
}

/* For short texts. */
PRINTF_LIKE(2, 3) void output_print(Output *output, const char *format, ...);
