/* Any text gives valid states, and the same records whether it comes whole, with stencils to read
 * it, or a line at a time. The first two bytes choose the puzzle and the options. */
#include <inttypes.h>

#include "lib/definition/definition.h"
#include "query/input/reader.h"
#include "query/output/grade.h"
#include "tests/fuzz/target.h"

static const char *const definitions[] = {
    "Slide 3 3",
    "Slide 3 4",
    "Slide 3 2",
    "Set A 8 1\nSolved\nEnd\nDraw\n1 2 3 4\n8 7 6 5\nEnd\nMove A\nA\n8 7 6 5 4 3 2 1\nEnd",
    "Set A 3 3\nSolved\nEnd\nMove R\nA\n2 3 1\n1 0 0\nEnd\nMove 1r\nA\n2 1 3\nEnd",
    "Set A 3 1\nSet B 1 12\nSolved\nA\n1 1 2\nEnd\nMove U\nA\n2 3 1\nEnd",
};

static void append_text(Buffer *log, Text text)
{
    buffer_append(log, text.start, text_size(text));
    buffer_append(log, "\n", 1);
}

/* Writes down all that a batch says, in an order that does not depend on how it was cut. */
static void log_batch(const Schema *schema, const Batch *batch, Buffer *log)
{
    const Puzzle *puzzle = schema->syntax.puzzle;
    size_t passed = 0;
    for (uint32_t record = 0; record <= batch->count; record++) {
        for (; passed < batch_fault_count(batch) && batch_faults(batch)[passed].record == record;
             passed++) {
            const Fault *fault = &batch_faults(batch)[passed];
            REQUIRE(*fault_cause(batch, fault));
            log->size += (size_t)snprintf(buffer_room(log, 32), 32, "%" PRIu64 ": ", fault->line);
            append_text(log, text_of(fault_cause(batch, fault)));
        }
        if (record == batch->count)
            break;
        const uint8_t *states = batch_states(batch, record);
        for (const uint8_t *state = states; state < states + batch->step;
             state += row_size(puzzle)) {
            REQUIRE(state_is_valid(puzzle, state));
            buffer_append(log, state, puzzle->cells);
        }
        if (schema->labelled)
            append_text(log, batch_text(batch, &batch->labels, record));
        if (!schema->check)
            continue;
        const Text answer = batch_text(batch, &batch->answers, record);
        append_text(log, answer);
        grade_answer(schema->moves, &(Submission){states, puzzle->solved, 1, answer},
                     CHECK_SHORTEST, &(Grade){0});
    }
}

static Buffer read_in_chunks(const Schema *schema, Text text, bool line_by_line)
{
    static Carry carry;
    Reader reader = {.schema = schema};
    Buffer log = {0};
    Batch batch = {0};
    Chunk chunk = {.first = true};
    uint64_t records = 0;
    buffer_room(&log, 1);
    for (; !chunk.last; chunk.first = false) {
        const char *end = text.start;
        while (end < text.end && (*end++ != '\n' || !line_by_line))
            continue;
        chunk.memory.size = 0;
        buffer_append(&chunk.memory, text.start, (size_t)(end - text.start));
        chunk.last = (text.start = end) == text.end;
        if (chunk.last)
            buffer_append(&chunk.memory, "\n", 1);
        chunk.text.end = memset(buffer_room(&chunk.memory, 1), 0, 1);
        chunk.text.start = chunk.memory.bytes;
        chunk.file++; /* so that no stencil outlives its chunk */
        reader_read(&reader, &carry, &chunk, &batch);
        log_batch(schema, &batch, &log);
        records += batch.count;
    }
    REQUIRE(carry.held.size == 0);
    REQUIRE(!schema->lines || records == carry.progress.lines);
    reader_free(&reader);
    buffer_free(&chunk.memory);
    batch_free(&batch);
    return log;
}

static void choose_columns(Schema *schema, bool by_name)
{
    static char name[] = "board";
    Columns *columns = &schema->columns;
    *columns = (Columns){.given = true, .by_name = by_name};
    columns->ranges[PART_ID] = schema->labelled ? (ColumnRange){2, 2} : (ColumnRange){0, 0};
    columns->ranges[PART_GOAL] = schema->pairs ? (ColumnRange){1, 1} : (ColumnRange){0, 0};
    columns->ranges[PART_ANSWER] = schema->check ? (ColumnRange){3, 3} : (ColumnRange){0, 0};
    if (by_name)
        columns->names[PART_STATE] = name;
    else
        columns->ranges[PART_STATE] = (ColumnRange){4, 6};
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static Puzzle *puzzles[LENGTH(definitions)];
    static MoveReader moves;
    if (size < 2)
        return 0;
    const size_t choice = data[0] % LENGTH(definitions);
    const Definition definition = {
        .text = definitions[choice], .size = strlen(definitions[choice]), .kept_moves = ""};
    Error error;
    if (!puzzles[choice])
        puzzles[choice] = definition_parse(&definition, "fuzz", &error);
    const Puzzle *puzzle = puzzles[choice];
    move_reader_start(&moves, puzzle, puzzle->has_blank ? data[1] / 64 % 3 : NOTATION_BLANK, true);
    const uint32_t mode = data[0] / 64;
    Schema schema = {.labelled = data[1] & 1,
                     .pairs = data[1] & 2,
                     .check = data[1] & 4,
                     .scramble = (data[1] & 14) == 8,
                     .lines = (data[1] & 48) == 0 && mode != 3,
                     .header = (data[1] & 48) == 16,
                     .keeps_causes = true,
                     .moves = &moves,
                     .scramble_start = puzzle->solved};
    state_syntax_start(&schema.syntax, puzzle);
    if (mode >= 2)
        choose_columns(&schema, mode == 3);

    const Text text = {(const char *)data + 2, (const char *)data + size};
    Buffer whole = read_in_chunks(&schema, text, false);
    Buffer by_line = read_in_chunks(&schema, text, true);
    const bool alike =
        whole.size == by_line.size && !memcmp(whole.bytes, by_line.bytes, whole.size);
    if (!alike) {
        fwrite(whole.bytes, 1, whole.size, stderr);
        fputs("\nbut a line at a time:\n", stderr);
        fwrite(by_line.bytes, 1, by_line.size, stderr);
    }
    REQUIRE(alike);
    buffer_free(&whole);
    buffer_free(&by_line);
    return 0;
}
