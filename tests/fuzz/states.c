/* Any text gives valid states, and the same records whether the fast parser helps or each line is
 * read alone. The first two bytes choose the puzzle and the options. */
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
static void log_batch(const Grammar *grammar, const Batch *batch, Buffer *log)
{
    const Puzzle *puzzle = grammar->puzzle;
    size_t passed = 0;
    for (uint32_t record = 0; record <= batch->count; record++) {
        for (; passed < batch_fault_count(batch) && batch_faults(batch)[passed].record == record;
             passed++) {
            Error cause;
            fault_describe(grammar, &batch_faults(batch)[passed], &cause);
            buffer_append(log, &batch_faults(batch)[passed].line, sizeof(uint64_t));
            buffer_append(log, cause.text, strlen(cause.text));
        }
        if (record == batch->count)
            break;
        const uint8_t *states = batch_states(batch, record);
        for (const uint8_t *state = states; state < states + batch->step;
             state += row_size(puzzle)) {
            REQUIRE(state_is_valid(puzzle, state));
            buffer_append(log, state, puzzle->cells);
        }
        if (grammar->labelled)
            append_text(log, batch_text(batch, &batch->labels, record));
        if (grammar->check)
            grade(grammar->moves,
                  &(Paper){states, puzzle->solved, 1, batch_text(batch, &batch->answers, record)},
                  NULL);
    }
}

static Buffer read_in_chunks(const Grammar *grammar, Text text, bool line_by_line)
{
    static Reader reader;
    static Framer framer;
    Buffer log = {0};
    Batch batch = {0};
    Chunk chunk = {.first = true};
    reader_start(&reader, grammar);
    buffer_room(&log, 1);
    for (; !chunk.last; chunk.first = false) {
        const char *end = text.start;
        while (end < text.end && (*end++ != '\n' || !line_by_line))
            continue;
        chunk.text.size = 0;
        buffer_append(&chunk.text, text.start, (size_t)(end - text.start));
        chunk.last = (text.start = end) == text.end;
        if (chunk.last)
            buffer_append(&chunk.text, "\n", 1);
        memset(buffer_room(&chunk.text, 1), 0, 1);
        if (line_by_line)
            reader_start(&reader, grammar);
        reader_read(&reader, &framer, &chunk, &batch);
        log_batch(grammar, &batch, &log);
    }
    buffer_free(&chunk.text);
    batch_free(&batch);
    return log;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static Puzzle *puzzles[LENGTH(definitions)];
    if (size < 2)
        return 0;
    const size_t choice = data[0] % LENGTH(definitions);
    const Definition definition = {
        .text = definitions[choice], .size = strlen(definitions[choice]), .kept_moves = ""};
    Error error;
    if (!puzzles[choice])
        puzzles[choice] = definition_parse(&definition, "fuzz", &error);
    const Puzzle *puzzle = puzzles[choice];
    Frame frame = {.puzzle = puzzle};
    memcpy(frame.fixed, puzzle->solved, sizeof(State));
    memcpy(frame.placeholder, puzzle->solved, sizeof(State));
    MoveReader moves;
    move_reader_start(&moves, puzzle, puzzle->sliding ? data[1] / 64 % 3 : NOTATION_BLANK, true);
    Grammar grammar = grammar_for(puzzle);
    grammar.labelled = data[1] & 1;
    grammar.pairs = data[1] & 2;
    grammar.check = data[1] & 4;
    grammar.scramble = (data[1] & 14) == 8;
    grammar.moves = &moves;
    grammar.frame = &frame;

    const Text text = {(const char *)data + 2, (const char *)data + size};
    Buffer whole = read_in_chunks(&grammar, text, false);
    Buffer by_line = read_in_chunks(&grammar, text, true);
    REQUIRE(whole.size == by_line.size && memcmp(whole.bytes, by_line.bytes, whole.size) == 0);
    buffer_free(&whole);
    buffer_free(&by_line);
    return 0;
}
