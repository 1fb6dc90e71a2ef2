/* Records, ready to be answered. A bad record holds the solved state, so that later stages need not
 * test each record; the list of faults says which they are. */
#pragma once

#include "lib/notation/text.h"
#include "lib/puzzle/pack.h"
#include "query/buffer.h"

enum {
    MAX_LABEL = 4096,  /* bytes */
    MAX_MESSAGES = 20, /* about bad records; the rest are only counted */
};

typedef enum {
    FAULT_RECORD,  /* a bad record */
    FAULT_COLUMNS, /* a record with too many columns, which one message a file explains */
    FAULT_FILE,    /* an error that takes no record's place */
    FAULT_NOTE,    /* no error at all */
    FAULT_KINDS
} FaultKind;

typedef struct {
    uint64_t line;   /* 0 if it is about the whole file */
    uint32_t record; /* in its batch; if it spoils none, the record that follows */
    uint32_t cause;  /* where its words start in the batch's causes */
    FaultKind kind;
} Fault;

typedef struct {
    uint32_t offset, size; /* in the batch's texts */
} Span;

typedef struct {
    uint32_t count;
    uint64_t records_before; /* in all the input */
    const char *file;        /* that the records came from, for messages */
    size_t step;             /* from one record's states to the next's */
    Buffer states;
    Buffer labels, answers; /* a Span for each record, where records have them */
    Buffer texts;
    Buffer faults; /* in order */
    Buffer causes;
    uint32_t faults_of_kind[FAULT_KINDS];
} Batch;

/* Empties a batch, for records of one state or of two. */
void batch_clear(Batch *batch, const Puzzle *puzzle, bool pairs);
void batch_free(Batch *batch);

/* Repeats the last record without counting the copies, so that a pack may start anywhere. */
void batch_pad(Batch *batch);

/* Lists a fault before the next record. Of bad records, only the first few keep their cause, unless
 * `keep_cause` is set. */
void batch_add_fault(Batch *batch, FaultKind kind, uint64_t line, const char *cause,
                     bool keep_cause);

/* Makes a span of the `size` bytes just written at the end of the batch's texts. */
INLINE void batch_add_span(Batch *batch, Buffer *spans, size_t size)
{
    const Span span = {(uint32_t)batch->texts.size, (uint32_t)size};
    buffer_append(spans, &span, sizeof span);
    batch->texts.size += size;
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

INLINE bool spoils_record(const Fault *fault)
{
    return fault->kind < FAULT_FILE;
}

INLINE const char *fault_cause(const Batch *batch, const Fault *fault)
{
    return batch->causes.bytes + fault->cause;
}
