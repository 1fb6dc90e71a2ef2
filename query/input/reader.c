#include "query/input/reader.h"

#include "query/input/blocks.h"
#include "query/input/counts.h"
#include "query/input/settle.h"

enum { MAX_PATIENCE = 1024, WORTHWHILE_RUN = 32 };

static bool read_line(const Reading *reading, Lines *lines)
{
    const Layout *layout = reading->layout;
    Line line;
    if (!lines_next(reading->schema, layout, lines, &line))
        return false;
    if (layout->has_blocks)
        blocks_take_line(reading, line);
    else if (!layout->refused)
        records_take_line(reading, line);
    return true;
}

/* False if more lines must arrive before the layout can be settled. */
static bool read_first_lines(const Reading *reading, Lines *lines)
{
    const Layout *layout = reading->layout;
    while (layout->holds_to != SETTLED)
        if (lines->passed < layout->holds_to
                ? !read_line(reading, lines)
                : text_is_empty(lines->rest) || !settle_layout(reading, lines))
            return false;
    return true;
}

static void read_by_stencil(Reader *reader, const Reading *reading, Lines *lines)
{
    const uint32_t before = reading->batch->count;
    stencil_read(&reader->stencil, reader->schema, &lines->rest, reading->batch);
    const uint64_t count = reading->batch->count - before;
    reading->progress->records += count;
    lines->passed += count * reader->stencil.lines;
    if (count >= WORTHWHILE_RUN)
        reader->patience = reader->records_until_cut = 0;
}

static void consider_cutting(Reader *reader, const Reading *reading, Text record)
{
    if (reader->records_until_cut-- > 0)
        return;
    reader->records_until_cut = reader->patience;
    reader->patience = MIN(2 * reader->patience + 1, MAX_PATIENCE);
    stencil_cut(&reader->stencil, reader->schema, reading->layout, record, reading->batch);
}

static void read_records(Reader *reader, const Reading *reading, Lines *lines)
{
    const Pending *pending = reading->pending;
    const Batch *batch = reading->batch;
    for (;;) {
        const bool may_cut = !is_moves_alone(reader->schema) && is_between_records(pending);
        if (may_cut && reader->stencil.lines > 0)
            read_by_stencil(reader, reading, lines);
        const uint32_t count = batch->count;
        const size_t faults = batch->faults.size;
        const char *start = lines->rest.start;
        while (batch->count == count)
            if (!read_line(reading, lines))
                return;
        if (may_cut && batch->count == count + 1 && batch->faults.size == faults &&
            is_between_records(pending) && !text_is_empty(lines->rest))
            consider_cutting(reader, reading, (Text){start, lines->rest.start});
    }
}

static void start_file(const Schema *schema, Carry *carry)
{
    Progress *progress = &carry->progress;
    carry->held.size = 0;
    progress->lines = progress->records = 0;
    progress->promises = (Promises){0};
    progress->votes = (Votes){0};
    drop_pending(&progress->pending);
    memset(&progress->layout, 0, offsetof(Layout, cell_in));
    memcpy(progress->layout.ranges, schema->columns.ranges, sizeof schema->columns.ranges);
}

static void finish_file(const Reading *reading, const char *failure)
{
    blocks_finish(reading);
    records_finish(reading);
    if (failure)
        batch_add_fault(reading->batch, FAULT_FILE, 0, failure, true);
    else
        counts_check(reading);
}

/* The chunk's text, after any that was held back. */
static Text text_to_read(Buffer *held, Text chunk)
{
    if (held->size == 0)
        return chunk;
    /* The LF after this CR was dropped, and an empty line's CRLF must not be taken for its rest. */
    for (size_t end = held->size; end > 0 && held->bytes[end - 1] == '\r'; end--)
        held->bytes[end - 1] = '\n';
    buffer_append(held, chunk.start, text_size(chunk));
    held->bytes[held->size] = '\0';
    return (Text){held->bytes, held->bytes + held->size};
}

void reader_read(Reader *reader, Carry *carry, const Chunk *chunk, Batch *batch)
{
    const Schema *schema = reader->schema;
    Progress *progress = &carry->progress;
    const Reading reading = {schema,
                             progress,
                             &progress->layout,
                             &progress->pending,
                             batch,
                             schema->lines || chunk->operands};
    batch_clear(batch, schema->syntax.puzzle, schema->pairs);
    batch->file = chunk->name;
    if (chunk->first)
        start_file(schema, carry);
    if (reader->file != chunk->file)
        reader->stencil.lines = reader->patience = reader->records_until_cut = 0;
    reader->file = chunk->file;

    Lines lines = {text_to_read(&carry->held, chunk->text), progress->lines, chunk->last,
                   chunk->paused};
    if (read_first_lines(&reading, &lines))
        read_records(reader, &reading, &lines);
    progress->lines = lines.passed;
    /* If the rest lies in `held` itself, that has the room already and does not move. */
    carry->held.size = 0;
    if (!text_is_empty(lines.rest))
        memmove(buffer_extend(&carry->held, text_size(lines.rest)), lines.rest.start,
                text_size(lines.rest));

    if (chunk->last)
        finish_file(&reading, chunk->failure);
    batch_pad(batch);
}

void reader_free(Reader *reader)
{
    buffer_free(&reader->stencil.patches);
}
