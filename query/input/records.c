#include "query/input/records.h"

void record_begin(const Reading *reading, Label label)
{
    Unfinished *unfinished = &reading->framer->unfinished;
    if (reading->grammar->labelled && !unfinished->half.rows)
        unfinished->label_size = (uint32_t)label_unquote(label, unfinished->label);
}

bool record_has_other_label(const Reading *reading, Label label)
{
    const Unfinished *unfinished = &reading->framer->unfinished;
    char text[MAX_LINE];
    const size_t size = label_unquote(label, text);
    return size > 0 &&
           (size != unfinished->label_size || memcmp(text, unfinished->label, size) != 0);
}

void record_add_remark(const Reading *reading, const Fault *fault)
{
    Fault *listed = buffer_extend(&reading->batch->faults, sizeof *listed);
    *listed = *fault;
    listed->record = reading->batch->count;
}

static void add_record(const Reading *reading, const uint8_t *first, const uint8_t *second,
                       Text answer)
{
    const Grammar *grammar = reading->grammar;
    const Unfinished *unfinished = &reading->framer->unfinished;
    const size_t size = row_size(grammar->puzzle);
    Batch *batch = reading->batch;
    buffer_append(&batch->states, first, size);
    if (grammar->pairs)
        buffer_append(&batch->states, second, size);
    if (grammar->labelled)
        batch_add_text(batch, &batch->labels,
                       (Text){unfinished->label, unfinished->label + unfinished->label_size});
    if (grammar->check)
        batch_add_text(batch, &batch->answers, answer);
    batch->count++;
    reading->framer->records++;
}

void record_add_fault(const Reading *reading, const Fault *fault)
{
    static const char nothing[] = "";
    const uint8_t *harmless = reading->grammar->frame->placeholder;
    record_add_remark(reading, fault);
    add_record(reading, harmless, harmless, (Text){nothing, nothing});
}

void record_add_state(const Reading *reading, const uint8_t *state, const Fault *fault, Text answer)
{
    const Grammar *grammar = reading->grammar;
    Part *half = &reading->framer->unfinished.half;
    if (grammar->pairs && !half->rows) {
        half->rows = 1;
        half->line = reading->framer->lines;
        half->fault = *fault;
        memcpy(half->cells, state, grammar->puzzle->cells);
        return;
    }
    const uint8_t *first = grammar->pairs ? half->cells : state;
    reading->framer->unfinished.several_lines |= half->rows && half->line != reading->framer->lines;
    half->rows = 0;
    if (grammar->pairs && half->fault.kind != FAULT_NONE)
        record_add_fault(reading, &half->fault);
    else if (fault->kind != FAULT_NONE)
        record_add_fault(reading, fault);
    else if (!frame_reaches(grammar->frame, first, state))
        record_add_fault(reading,
                         &(Fault){.kind = FAULT_OUT_OF_REACH, .line = reading->framer->lines});
    else
        add_record(reading, first, state, answer);
}

void record_close_pair(const Reading *reading)
{
    Part *half = &reading->framer->unfinished.half;
    if (!half->rows)
        return;
    half->rows = 0;
    const Fault lonely = {.kind = FAULT_NO_GOAL, .line = half->line};
    record_add_fault(reading, half->fault.kind != FAULT_NONE ? &half->fault : &lonely);
}
