#include "query/input/reading.h"

#include <stdarg.h>
#include <stdio.h>

void record_add(const Reading *reading, const uint8_t *state, const uint8_t *goal, Text answer)
{
    const Schema *schema = reading->schema;
    const Layout *layout = reading->layout;
    const Pending *pending = reading->pending;
    const Puzzle *puzzle = schema->syntax.puzzle;
    Batch *batch = reading->batch;
    uint8_t *rows = memset(buffer_extend(&batch->states, batch->step), 0, batch->step);
    memcpy(rows, layout->goal_first ? goal : state, puzzle->cells);
    if (schema->pairs)
        memcpy(rows + batch->step / 2, layout->goal_first ? state : goal, puzzle->cells);
    if (schema->labelled) {
        memcpy(buffer_room(&batch->texts, pending->label_size), pending->label,
               pending->label_size);
        batch_add_span(batch, &batch->labels, pending->label_size);
    }
    if (schema->check) {
        /* Between spaces, the answer is one field however many words it has. */
        const char delimiter =
            (char)(layout->delimiter == ' ' || !layout->delimiter ? '\t' : layout->delimiter);
        char *out = buffer_room(&batch->texts, text_size(answer));
        batch_add_span(batch, &batch->answers, csv_unquote(answer, delimiter, '\t', out));
    }
    batch->count++;
    reading->progress->records++;
}

void record_reject(const Reading *reading, const Flaw *flaw)
{
    const uint8_t *solved = reading->schema->syntax.puzzle->solved;
    batch_add_fault(reading->batch, flaw->kind, flaw->line, flaw->cause.text,
                    reading->schema->keeps_causes);
    record_add(reading, solved, solved, NO_TEXT);
}

void add_remark(const Reading *reading, FaultKind kind, uint64_t line, const char *format, ...)
{
    Error remark;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(remark.text, sizeof remark.text, format, arguments);
    va_end(arguments);
    batch_add_fault(reading->batch, kind, line, remark.text, true);
}
