#include "query/input/reader.h"

enum { MAX_PATIENCE = 1024, WORTHWHILE_RUN = 32 };

void reader_start(Reader *reader, const Grammar *grammar)
{
    reader->grammar = grammar;
    reader->patience = reader->records_until_learning = reader->shape.lines = 0;
}

static const char *find_line_end(const char *at)
{
    /* Tests eight bytes at once for one below 14, as LF and CR are. */
    const uint64_t ones = 0x0101010101010101;
    for (;;) {
        const uint64_t word = load_word(at);
        const uint64_t low = (word - 14 * ones) & ~word & 0x80 * ones;
        at += low ? lowest_bit(low) / 8 : 8;
        if (low && ends_line(*at))
            return at;
        at += low != 0;
    }
}

/* Reads lines until a record is added or the text ends, and returns where it stopped. */
static const char *read_by_lines(const Reading *reading, Text text)
{
    const uint32_t count = reading->batch->count;
    while (text.start < text.end && reading->batch->count == count) {
        const char *end = find_line_end(text.start);
        framer_take_line(reading, (Text){text.start, end});
        text.start = after_line_end(end);
    }
    return text.start;
}

static const char *read_by_shape(Reader *reader, const Reading *reading, Text text)
{
    const uint32_t before = reading->batch->count;
    const char *end = shape_read(&reader->shape, reader->grammar, text, reading->batch);
    const uint64_t count = reading->batch->count - before;
    reading->framer->records += count;
    reading->framer->lines += count * reader->shape.lines;
    if (count >= WORTHWHILE_RUN)
        reader->patience = reader->records_until_learning = 0;
    return end;
}

static void consider_learning(Reader *reader, const Batch *batch, Text record)
{
    const Grammar *grammar = reader->grammar;
    if (grammar->check || grammar->scramble || grammar->frame->may_refuse)
        return;
    if (reader->records_until_learning-- > 0)
        return;
    reader->records_until_learning = reader->patience;
    reader->patience = MIN(2 * reader->patience + 1, MAX_PATIENCE);
    shape_learn(&reader->shape, grammar, record,
                grammar->labelled ? batch_text(batch, &batch->labels, batch->count - 1)
                                  : (Text){0});
}

void reader_read(Reader *reader, Framer *framer, const Chunk *chunk, Batch *batch)
{
    const Reading reading = {reader->grammar, framer, batch, chunk->operands};
    Text text = {chunk->text.bytes, chunk->text.bytes + chunk->text.size};
    batch_clear(batch, reader->grammar);
    if (chunk->first)
        framer_start(framer, !chunk->operands && !reader->grammar->scramble);
    while (text.start < text.end) {
        const bool settled = framer_is_settled(framer);
        if (settled && reader->shape.lines > 0)
            text.start = read_by_shape(reader, &reading, text);
        const uint32_t count = batch->count;
        const size_t faults = batch->faults.size;
        const Text record = {text.start, read_by_lines(&reading, text)};
        text.start = record.end;
        if (settled && batch->count == count + 1 && batch->faults.size == faults &&
            framer_is_settled(framer) && !chunk->operands)
            consider_learning(reader, batch, record);
    }
    if (chunk->last)
        framer_finish(&reading, chunk->failure != NULL);
    batch_pad(batch);
}
