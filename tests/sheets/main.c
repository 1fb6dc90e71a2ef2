/* The reader's rules, as properties of seeded files in every dialect and under every option that
 * makes fields. Each file goes through a pipe in random pieces.
 *
 * Usage: sheets FIRST_SEED COUNT */
#include <inttypes.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "lib/definition/definition.h"
#include "query/input/reader.h"
#include "tests/sheets/sheet.h"

typedef struct {
    const Buffer *text;
    int pipe[2];
} Delivery;

/* Waits until each piece has been read, so that the reader meets every boundary. */
static void *send_in_pieces(void *context)
{
    const Delivery *delivery = context;
    const Buffer *text = delivery->text;
    const uint32_t largest = 1 + (uint32_t)text->size / (1 + below(12));
    for (size_t sent = 0; sent < text->size;) {
        const size_t size = 1 + below(largest);
        const ssize_t written =
            write(delivery->pipe[1], text->bytes + sent, MIN(size, text->size - sent));
        sent += written > 0 ? (size_t)written : text->size;
        while (poll(&(struct pollfd){.fd = delivery->pipe[0], .events = POLLIN}, 1, 0) > 0)
            sched_yield();
    }
    close(delivery->pipe[1]);
    return NULL;
}

static void log_text(Buffer *log, Text text)
{
    buffer_append(log, text.start, text_size(text));
    buffer_append(log, "\1", 1);
}

/* A log has all that matters about each record, and so two readings can be compared as bytes. */
static void log_record(const Schema *schema, const uint8_t *state, const uint8_t *goal, Text label,
                       Text answer, Buffer *log)
{
    for (uint32_t cell = 0; cell < schema->syntax.puzzle->cells; cell++)
        log->size += (size_t)sprintf(buffer_room(log, 16), schema->pairs ? "%x>%x" : "%x",
                                     state[cell], goal[cell]);
    log_text(log, schema->labelled ? label : NO_TEXT);
    log_text(log, schema->check ? answer : NO_TEXT);
    buffer_append(log, "\n", 1);
}

static void log_batch(const Schema *schema, const Batch *batch, Buffer *log)
{
    for (uint32_t record = 0; record < batch->count; record++) {
        bool is_bad = false;
        for (size_t i = 0; i < batch_fault_count(batch); i++)
            is_bad |=
                batch_faults(batch)[i].record == record && spoils_record(&batch_faults(batch)[i]);
        const uint8_t *states = batch_states(batch, record);
        if (is_bad)
            buffer_append(log, "bad\n", strlen("bad\n"));
        else
            log_record(schema, states, states + (schema->pairs ? batch->step / 2 : 0),
                       schema->labelled ? batch_text(batch, &batch->labels, record) : NO_TEXT,
                       schema->check ? batch_text(batch, &batch->answers, record) : NO_TEXT, log);
    }
}

static uint64_t stencils;

static Buffer read_text(const Schema *schema, const Buffer *text, bool may_be_fast)
{
    static const char *const paths[] = {"-", NULL};
    static Source source;
    static Carry carry;
    Delivery delivery = {.text = text};
    pthread_t sender;
    if (pipe(delivery.pipe) != 0 || dup2(delivery.pipe[0], STDIN_FILENO) < 0 ||
        pthread_create(&sender, NULL, send_in_pieces, &delivery) != 0)
        abort();
    source.paths = paths;
    Reader reader = {.schema = schema,
                     .file = source.files + 1,
                     .records_until_cut = may_be_fast ? 0 : UINT32_MAX};
    Chunk chunk = {0};
    Batch batch = {0};
    Buffer log = {0};
    buffer_room(&log, 1);
    while (source_next(&source, &chunk)) {
        reader_read(&reader, &carry, &chunk, &batch);
        log_batch(schema, &batch, &log);
    }
    pthread_join(sender, NULL);
    close(delivery.pipe[0]);
    stencils += reader.stencil.lines > 0;
    reader_free(&reader);
    buffer_free(&chunk.memory);
    batch_free(&batch);
    return log;
}

static uint64_t failures;

static void print_options(const Schema *schema)
{
    printf("%s%s%s%s%s%s%s", schema->labelled ? " --id" : "", schema->pairs ? " --pairs" : "",
           schema->check ? " --check" : "", schema->answered ? " STATE" : "",
           schema->scramble ? " --scramble" : "", schema->lines ? " --lines" : "",
           schema->header ? " --header" : "");
    for (Part role = 0; role < PARTS; role++)
        if (schema->columns.names[role])
            printf(" --columns %s=%s", role_names[role], schema->columns.names[role]);
        else if (columns_have(&schema->columns, role))
            printf(" --columns %s=%u-%u", role_names[role], schema->columns.ranges[role].first,
                   schema->columns.ranges[role].last);
}

/* Reads the text, and frees it and the log that is due. */
static void expect(const Schema *schema, Buffer text, Buffer due, uint64_t seed,
                   const char *property)
{
    Buffer log = read_text(schema, &text, true);
    size_t same = 0;
    uint32_t record = 1;
    for (; same < MIN(log.size, due.size) && log.bytes[same] == due.bytes[same]; same++)
        record +=
            log.bytes[same] == '\n' && (log.bytes[same - 1] == '\1' || log.bytes[same - 1] == 'd');
    if (same < MAX(log.size, due.size) && failures++ < 3) {
        printf("seed %" PRIu64 ", %s, record %u:", seed, property, record);
        print_options(schema);
        printf("\n%.*s\n", (int)text.size, text.bytes);
    }
    buffer_free(&log);
    buffer_free(&due);
    buffer_free(&text);
}

/* Each row gets its own record: the right one, or a bad one exactly where the mistake is. */
static void expect_rows(const Sheet *sheet, uint64_t seed, const char *property)
{
    Buffer due = {0};
    for (const Row *row = sheet->rows; row < sheet->rows + sheet->row_count; row++)
        if (row->mistake != NO_MISTAKE)
            buffer_append(&due, "bad\n", strlen("bad\n"));
        else
            log_record(&sheet->schema, row->states[0], row->states[1], text_of(row->label),
                       text_of(row->answer), &due);
    expect(&sheet->schema, sheet_write(sheet), due, seed, property);
}

/* Below the first lines, which settle the layout, bytes are changed at random. */
static void expect_parsers_to_agree(const Sheet *sheet, uint64_t seed)
{
    static const char bytes[] = "\t,;|  \"\"#()[]-.0123x\n\r";
    Buffer text = sheet_write(sheet);
    for (uint32_t left = 1 + sheet->row_count / 3; left > 0; left--) {
        const size_t place = text.size / 4 + below((uint32_t)(text.size - text.size / 4));
        const uint32_t change = below(3);
        buffer_room(&text, 1);
        memmove(text.bytes + place + (change == 0), text.bytes + place + (change == 1),
                text.size - place - (change == 1));
        text.size = text.size + (change == 0) - (change == 1);
        text.bytes[place] =
            (char)(change == 1 ? text.bytes[place] : bytes[below(sizeof bytes - 1)]);
    }
    expect(&sheet->schema, text, read_text(&sheet->schema, &text, false), seed, "the fast parser");
}

static void try_sheet(Sheet *sheet, uint64_t seed)
{
    expect_rows(sheet, seed, "as written");
    const Row first = sheet->rows[0];
    sheet_spoil(sheet, 0);
    expect_rows(sheet, seed, "the first record spoiled");
    sheet->rows[0] = first;
    for (uint32_t left = 1 + sheet->row_count / 10; left > 0; left--)
        sheet_spoil(sheet, below(sheet->row_count));
    expect_rows(sheet, seed, "any records spoiled");
    for (uint32_t i = 1; i < sheet->row_count; i++) {
        const uint32_t other = below(i + 1);
        const Row row = sheet->rows[other];
        sheet->rows[other] = sheet->rows[i];
        sheet->rows[i] = row;
    }
    expect_rows(sheet, seed, "the records reordered");
    sheet_reorder_columns(sheet);
    expect_rows(sheet, seed, "the columns reordered");
    expect_parsers_to_agree(sheet, seed);
}

int main(int argc, char **argv)
{
    static const char *const definitions[] = {
        "Slide 3 3", "Slide 3 4", "Set A 8 1\nSolved\nEnd\nMove A\nA\n8 7 6 5 4 3 2 1\nEnd",
        "Set A 5 3\nSolved\nEnd\nMove R\nA\n2 3 1 5 4\n1 2 0 0 0\nEnd"};
    static Puzzle *puzzles[LENGTH(definitions)];
    static Sheet sheet;
    if (argc != 3)
        return EXIT_FAILURE;
    for (size_t i = 0; i < LENGTH(definitions); i++) {
        const Definition definition = {
            .text = definitions[i], .size = strlen(definitions[i]), .kept_moves = ""};
        puzzles[i] = definition_parse(&definition, "sheets", &(Error){.code = ERROR_NONE});
    }
    const uint64_t first = text_number(text_of(argv[1]));
    const uint64_t count = text_number(text_of(argv[2]));
    for (uint64_t seed = first; seed < first + count; seed++) {
        seed_with(seed);
        sheet_invent(&sheet, puzzles[below(LENGTH(definitions))]);
        try_sheet(&sheet, seed);
    }
    printf("%" PRIu64 " sheets, %" PRIu64 " misread; the fast parser %s\n", count, failures,
           stencils > count ? "ran" : "hardly ran");
    return failures > 0;
}
