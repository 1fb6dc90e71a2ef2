#include "query/input/batch.h"

void batch_clear(Batch *batch, const Grammar *grammar)
{
    batch->count = 0;
    batch->step = states_per_record(grammar) * row_size(grammar->puzzle);
    batch->states.size = batch->labels.size = batch->answers.size = 0;
    batch->texts.size = batch->faults.size = 0;
}

void batch_free(Batch *batch)
{
    buffer_free(&batch->states);
    buffer_free(&batch->labels);
    buffer_free(&batch->answers);
    buffer_free(&batch->texts);
    buffer_free(&batch->faults);
}

void batch_pad(Batch *batch)
{
    for (uint32_t copies = 1; batch->count > 0 && copies < LANES; copies++) {
        char *copy = buffer_extend(&batch->states, batch->step);
        memcpy(copy, copy - batch->step, batch->step);
    }
}
