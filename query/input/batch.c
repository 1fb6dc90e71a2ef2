#include "query/input/batch.h"

void batch_clear(Batch *batch, const Puzzle *puzzle, bool pairs)
{
    batch->count = 0;
    batch->step = (pairs ? 2 : 1) * row_size(puzzle);
    batch->states.size = batch->labels.size = batch->answers.size = 0;
    batch->texts.size = batch->faults.size = batch->causes.size = 0;
    memset(batch->faults_of_kind, 0, sizeof batch->faults_of_kind);
}

void batch_free(Batch *batch)
{
    buffer_free(&batch->states);
    buffer_free(&batch->labels);
    buffer_free(&batch->answers);
    buffer_free(&batch->texts);
    buffer_free(&batch->faults);
    buffer_free(&batch->causes);
}

void batch_pad(Batch *batch)
{
    for (uint32_t copies = 1; batch->count > 0 && copies < LANES; copies++) {
        char *copy = buffer_extend(&batch->states, batch->step);
        memcpy(copy, copy - batch->step, batch->step);
    }
}

void batch_add_fault(Batch *batch, FaultKind kind, uint64_t line, const char *cause,
                     bool keep_cause)
{
    Fault *fault = buffer_extend(&batch->faults, sizeof *fault);
    *fault = (Fault){line, batch->count, (uint32_t)batch->causes.size, kind};
    if (batch->faults_of_kind[kind]++ >= MAX_MESSAGES && spoils_record(fault) && !keep_cause)
        cause = "";
    buffer_append(&batch->causes, cause, strlen(cause) + 1);
}
