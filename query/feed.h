/* Where batches of records come from. The pipeline numbers the batches with tickets 0, 1, 2, ...
 * and makes each in a slot, which belongs to one thread at a time and is used again and again. */
#pragma once

#include "query/input/batch.h"

typedef struct {
    void *context;
    size_t slot_size; /* a slot starts as this many zero bytes, aligned as malloc aligns */

    /* Claims the input of the next batch; false if there is none, now and on every later call.
     * Calls come one at a time, in the tickets' order, so they should do little work. */
    bool (*claim)(void *context, void *slot, uint64_t ticket);

    /* Makes the batch that was claimed, on any thread: batch_clear, the records, records_before,
     * and batch_pad. It may wait for earlier tickets' calls, and for nothing else. */
    void (*fill)(void *context, void *slot, uint64_t ticket, Batch *batch);

    /* Frees what a slot points to. */
    void (*release)(void *slot);
} Feed;
