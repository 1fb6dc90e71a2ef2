/* The records of one chunk. A bad record holds the solved state, so that later stages need not
 * test each record; the list of faults says which they are. */
#pragma once

#include "query/buffer.h"
#include "query/input/fault.h"

typedef struct {
    uint32_t offset, size; /* in the batch's texts */
} Span;

typedef struct {
    uint32_t count;
    uint64_t records_before; /* in all the input */
    size_t step;             /* from one record's states to the next's */
    Buffer states;
    Buffer labels, answers; /* a Span for each record, where records have them */
    Buffer texts;
    Buffer faults; /* in order */
} Batch;

void batch_clear(Batch *batch, const Grammar *grammar);
void batch_free(Batch *batch);

/* Repeats the last record without counting the copies, so that a pack may start anywhere. */
void batch_pad(Batch *batch);

INLINE void batch_add_text(Batch *batch, Buffer *spans, Text text)
{
    const Span span = {(uint32_t)batch->texts.size, (uint32_t)text_size(text)};
    buffer_append(spans, &span, sizeof span);
    buffer_append(&batch->texts, text.start, span.size);
}

INLINE Text batch_text(const Batch *batch, const Buffer *spans, uint32_t record)
{
    const Span span = ((const Span *)spans->bytes)[record];
    return (Text){batch->texts.bytes + span.offset, batch->texts.bytes + span.offset + span.size};
}

INLINE const uint8_t *batch_states(const Batch *batch, uint32_t record)
{
    return (const uint8_t *)batch->states.bytes + record * batch->step;
}

INLINE Fault *batch_faults(const Batch *batch)
{
    return (Fault *)batch->faults.bytes;
}

INLINE size_t batch_fault_count(const Batch *batch)
{
    return batch->faults.size / sizeof(Fault);
}
