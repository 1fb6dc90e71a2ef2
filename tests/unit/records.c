/* Writes seeded tables of records in random dialects and with random mistakes, sends each through a
 * pipe in random pieces, and holds that the reader gives every row its own record: the right one,
 * or a bad one exactly where the mistake was made. Usage: records FIRST_SEED COUNT */
#include <inttypes.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "lib/definition/definition.h"
#include "query/input/reader.h"

enum { MOST_ROWS = 80, MOST_CELLS = 12, MOST_COLUMNS = PARTS + 2, NOTE = PARTS };

typedef enum { TOGETHER, CELL_A_FIELD, DECIMALS, LIST, SPACED, SPELLINGS } Spelling;
typedef enum { NO_MISTAKE, TWIN, TYPO, SHORT, MISSING, SURPLUS, OPEN_QUOTE, MISTAKES } Mistake;

typedef struct {
    uint8_t states[2][MOST_CELLS];
    const char *answer;
    char label[40];
    Mistake mistake;
} Row;

typedef struct {
    Schema schema;
    char delimiter;
    const char *line_end;
    Spelling spelling;
    bool quotes_all, has_header, ends_in_delimiter;
    uint32_t column_count, row_count;
    uint32_t columns[MOST_COLUMNS]; /* each a Part, or NOTE */
    Row rows[MOST_ROWS];
    Buffer text;
    bool starts_line;
    int pipe[2];
} Sheet;

static uint64_t seed;

static uint32_t below(uint32_t limit)
{
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(seed >> 33) % limit;
}

#define ANY(array) ((array)[below(LENGTH(array))])

PRINTF_LIKE(2, 3) static void put(Buffer *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text->size += (size_t)vsnprintf(buffer_room(text, 256), 256, format, arguments);
    va_end(arguments);
}

static void put_field(Sheet *sheet, const char *value)
{
    if (!sheet->starts_line)
        put(&sheet->text, "%c", sheet->delimiter);
    sheet->starts_line = false;
    const bool quoted =
        sheet->quotes_all || strpbrk(value, "\"\n") ||
        (*value != '[' && strchr(value, sheet->delimiter)) ||
        (sheet->delimiter == ' ' && *value != '[' && (!*value || strchr(value, ',')));
    put(&sheet->text, "%s", quoted ? "\"" : "");
    for (; *value; value++)
        put(&sheet->text, "%s%c", *value == '"' ? "\"" : "", *value);
    put(&sheet->text, "%s", quoted ? "\"" : "");
}

static void end_line(Sheet *sheet)
{
    put(&sheet->text, "%.*s%s", sheet->ends_in_delimiter, &sheet->delimiter, sheet->line_end);
    sheet->starts_line = true;
}

static uint32_t width_of(const Sheet *sheet, uint32_t column)
{
    const bool is_state = column == PART_STATE || column == PART_GOAL;
    const bool is_split = sheet->spelling == CELL_A_FIELD || sheet->spelling == DECIMALS;
    return is_state && is_split ? sheet->schema.syntax.puzzle->cells : 1;
}

static void put_state(Sheet *sheet, const uint8_t *state, Mistake mistake)
{
    static const char *const missing[] = {"", "NA", "N/A", "NaN", "NULL", "None", "#REF!"};
    static const char *const between[SPELLINGS] = {[TOGETHER] = "", [LIST] = ", ", [SPACED] = " "};
    const uint32_t cells = sheet->schema.syntax.puzzle->cells;
    const uint32_t victim = 1 + below(3);
    const bool is_split = width_of(sheet, PART_STATE) > 1;
    Buffer field = {0};
    put(&field, "%s", sheet->spelling == LIST ? "[" : "");
    for (uint32_t cell = 0; cell < cells; cell++) {
        if (cell == victim && mistake == SHORT)
            continue;
        if (is_split)
            field.size = 0;
        else if (cell > 0)
            put(&field, "%s", between[sheet->spelling]);
        if (cell == victim && mistake == TYPO)
            put(&field, "o");
        else
            put(&field, "%u%s", state[cell == victim && mistake == TWIN ? 0 : cell],
                sheet->spelling == DECIMALS ? ".0" : "");
        if (is_split)
            put_field(sheet, mistake == MISSING && cell == victim ? ANY(missing) : field.bytes);
    }
    put(&field, "%s", sheet->spelling == LIST ? "]" : "");
    /* An empty state with nothing beside it would be an empty line. */
    if (!is_split)
        put_field(sheet, mistake != MISSING        ? field.bytes
                         : sheet->column_count > 1 ? ANY(missing)
                                                   : "NA");
    buffer_free(&field);
}

static void put_row(Sheet *sheet, const Row *row)
{
    static const char *const notes[] = {"late", "see, above", "x y", "-"};
    const uint32_t spoiled = sheet->schema.pairs && below(2) ? PART_GOAL : PART_STATE;
    if (row->mistake == OPEN_QUOTE)
        put(&sheet->text, "\"");
    for (uint32_t i = 0; i < sheet->column_count; i++) {
        const uint32_t column = sheet->columns[i];
        if (column == PART_STATE || column == PART_GOAL)
            put_state(sheet, row->states[column - PART_STATE],
                      column == spoiled ? row->mistake : NO_MISTAKE);
        else
            put_field(sheet, column == PART_ID       ? row->label
                             : column == PART_ANSWER ? row->answer
                                                     : ANY(notes));
    }
    if (row->mistake == SURPLUS) {
        if (sheet->ends_in_delimiter)
            put_field(sheet, "");
        put_field(sheet, "more");
    }
    end_line(sheet);
}

/* Some mistakes are none in some dialects. */
static bool can_make(const Sheet *sheet, Mistake mistake)
{
    const Schema *schema = &sheet->schema;
    if (mistake == SURPLUS)
        return schema->columns.given ? sheet->has_header
                                     : !(schema->check && sheet->delimiter == ' ');
    return mistake != OPEN_QUOTE ||
           (has_fields(schema) && !sheet->quotes_all && sheet->spelling <= DECIMALS);
}

static void invent_row(Sheet *sheet, uint32_t number, Row *row)
{
    static const char *const labels[] = {"ann", "Bo Li", "Lee, Cy", "a \"b\"",
                                         "#",   "",      "é",       "two\nlines"};
    static const char *const answers[] = {"DRD", "D R D", "['D', 'R']", "D,R", "unsolvable"};
    const Puzzle *puzzle = sheet->schema.syntax.puzzle;
    for (size_t which = 0; which < 2; which++) {
        uint8_t *state = memcpy(row->states[which], puzzle->solved, puzzle->cells);
        /* No first line may be 0,1,2,..., which could be a header. */
        for (uint32_t i = 1; i < puzzle->sets->pieces || state[0] == 0; i++) {
            const uint32_t other = below(puzzle->sets->pieces);
            const uint8_t piece = state[other];
            state[other] = state[0];
            state[0] = piece;
        }
    }
    row->mistake = number != 2 && below(6) == 0 ? (Mistake)below(MISTAKES) : NO_MISTAKE;
    row->mistake = can_make(sheet, row->mistake) ? row->mistake : NO_MISTAKE;
    const bool is_plain = row->mistake == OPEN_QUOTE || below(3) > 0;
    const char *label = is_plain ? "k" : labels[below(LENGTH(labels) - sheet->schema.lines)];
    /* A label of digits beside a short state could be its missing cell. */
    snprintf(row->label, sizeof row->label, "%s%u", !*label && row->mistake == SHORT ? "k" : label,
             number);
    row->answer = is_plain ? answers[0] : ANY(answers);
}

static void choose_columns(Sheet *sheet, bool by_option)
{
    static char names[PARTS][8] = {"name", "start", "goal", "answer"};
    Schema *schema = &sheet->schema;
    const bool has[] = {schema->labelled, true, schema->pairs, schema->check, by_option};
    for (uint32_t column = 0; column < LENGTH(has); column++) {
        if (!has[column])
            continue;
        const uint32_t place = by_option ? below(sheet->column_count + 1) : sheet->column_count;
        sheet->columns[sheet->column_count++] = sheet->columns[place];
        sheet->columns[place] = column;
    }
    schema->columns.given = by_option;
    for (uint32_t i = 0, first = 1; by_option && i < sheet->column_count; i++) {
        const uint32_t column = sheet->columns[i];
        const uint32_t width = width_of(sheet, column);
        if (column != NOTE && width == 1 && sheet->has_header && below(2)) {
            schema->columns.names[column] = names[column];
            schema->columns.by_name = true;
        } else if (column != NOTE) {
            schema->columns.ranges[column] = (ColumnRange){first, first + width - 1};
        }
        first += width;
    }
}

static void put_top(Sheet *sheet)
{
    static const char *const names[] = {"Name", "Start", "Goal", "Answer", "Note"};
    put(&sheet->text, "%s", below(4) ? "" : "\xEF\xBB\xBF");
    if (!sheet->has_header)
        return;
    if (!sheet->schema.header && below(3) == 0) {
        put_field(sheet, "Results");
        end_line(sheet);
    }
    for (uint32_t i = 0; i < sheet->column_count; i++) {
        const uint32_t width = width_of(sheet, sheet->columns[i]);
        for (uint32_t cell = 0; cell < width; cell++) {
            char name[20];
            snprintf(name, sizeof name, width > 1 ? "%s%u" : "%s", names[sheet->columns[i]], cell);
            put_field(sheet, name);
        }
    }
    end_line(sheet);
}

static void invent_sheet(Sheet *sheet, const Puzzle *puzzle)
{
    static const char *const line_ends[] = {"\n", "\n", "\r\n", "\r", "\r\r\n"};
    *sheet = (Sheet){.starts_line = true};
    Schema *schema = &sheet->schema;
    state_syntax_start(&schema->syntax, puzzle);
    schema->labelled = below(2);
    schema->pairs = below(3) == 0;
    schema->check = below(3) == 0;
    schema->lines = below(6) == 0;
    sheet->delimiter = "\t,; "[below(4)];
    sheet->line_end = ANY(line_ends);
    sheet->spelling = (Spelling)below(SPELLINGS);
    if (sheet->spelling == TOGETHER && !schema->syntax.single_digits)
        sheet->spelling = CELL_A_FIELD;
    sheet->quotes_all = below(5) == 0;
    sheet->has_header = !schema->lines && below(2);
    schema->header = sheet->has_header && below(4) == 0;
    sheet->ends_in_delimiter = below(6) == 0;
    choose_columns(sheet, below(3) == 0);
    put_top(sheet);
    sheet->row_count = 3 + below(MOST_ROWS - 2);
    for (uint32_t number = 0; number < sheet->row_count; number++) {
        invent_row(sheet, number, &sheet->rows[number]);
        put_row(sheet, &sheet->rows[number]);
        if (!schema->lines && below(20) == 0) {
            put(&sheet->text, "%s", below(2) ? "# a remark" : "");
            end_line(sheet);
        }
    }
}

/* Waits until each piece has been read, so that the reader meets every boundary. */
static void *send_in_pieces(void *context)
{
    const Sheet *sheet = context;
    const uint32_t largest = 1 + (uint32_t)sheet->text.size / (1 + below(30));
    for (size_t sent = 0; sent < sheet->text.size;) {
        const size_t size = 1 + below(largest);
        const ssize_t written =
            write(sheet->pipe[1], sheet->text.bytes + sent, MIN(size, sheet->text.size - sent));
        sent += written > 0 ? (size_t)written : sheet->text.size;
        while (poll(&(struct pollfd){.fd = sheet->pipe[0], .events = POLLIN}, 1, 0) > 0)
            sched_yield();
    }
    close(sheet->pipe[1]);
    return NULL;
}

static bool has_text(const Batch *batch, const Buffer *spans, uint32_t record, const char *due)
{
    const Text text = batch_text(batch, spans, record);
    return text_size(text) == strlen(due) && memcmp(text.start, due, strlen(due)) == 0;
}

static bool is_right(const Schema *schema, const Row *row, const Batch *batch, uint32_t record)
{
    bool is_bad = false;
    for (size_t i = 0; i < batch_fault_count(batch); i++)
        is_bad |= batch_faults(batch)[i].record == record && spoils_record(&batch_faults(batch)[i]);
    if (is_bad || row->mistake != NO_MISTAKE)
        return is_bad && row->mistake != NO_MISTAKE;
    const uint8_t *states = batch_states(batch, record);
    const uint32_t cells = schema->syntax.puzzle->cells;
    return memcmp(states, row->states[0], cells) == 0 &&
           (!schema->pairs || memcmp(states + batch->step / 2, row->states[1], cells) == 0) &&
           (!schema->labelled || has_text(batch, &batch->labels, record, row->label)) &&
           (!schema->check || has_text(batch, &batch->answers, record, row->answer));
}

/* Returns the first row that is misread, the count of rows if there are too many, or -1. */
static int32_t read_back(Sheet *sheet)
{
    static const char *const paths[] = {"-", NULL};
    static Source source;
    static Carry carry;
    pthread_t sender;
    if (pipe(sheet->pipe) != 0 || dup2(sheet->pipe[0], STDIN_FILENO) < 0 ||
        pthread_create(&sender, NULL, send_in_pieces, sheet) != 0)
        abort();
    source.paths = paths;
    Reader reader = {.schema = &sheet->schema};
    Chunk chunk = {0};
    Batch batch = {0};
    uint32_t rows = 0;
    int32_t wrong = -1;
    while (source_next(&source, &chunk)) {
        reader_read(&reader, &carry, &chunk, &batch);
        for (uint32_t record = 0; wrong < 0 && record < batch.count; record++, rows++)
            if (rows == sheet->row_count ||
                !is_right(&sheet->schema, &sheet->rows[rows], &batch, record))
                wrong = (int32_t)rows;
    }
    pthread_join(sender, NULL);
    close(sheet->pipe[0]);
    reader_free(&reader);
    buffer_free(&chunk.memory);
    batch_free(&batch);
    return wrong < 0 && rows < sheet->row_count ? (int32_t)rows : wrong;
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
        puzzles[i] = definition_parse(&definition, "records", &(Error){.code = ERROR_NONE});
    }
    const uint64_t first = text_number(text_of(argv[1]));
    const uint64_t count = text_number(text_of(argv[2]));
    uint64_t failures = 0;
    for (uint64_t number = first; number < first + count; number++) {
        seed = number * 0x9E3779B97F4A7C15U;
        invent_sheet(&sheet, puzzles[below(LENGTH(definitions))]);
        const Schema *schema = &sheet.schema;
        const int32_t wrong = read_back(&sheet);
        if (wrong >= 0 && failures++ < 3)
            printf("seed %" PRIu64 ", row %d:%s%s%s%s%s%s\n%.*s\n", number, wrong,
                   schema->labelled ? " --id" : "", schema->pairs ? " --pairs" : "",
                   schema->check ? " --check" : "", schema->lines ? " --lines" : "",
                   schema->header ? " --header" : "", schema->columns.given ? " --columns" : "",
                   (int)sheet.text.size, sheet.text.bytes);
        buffer_free(&sheet.text);
    }
    printf("%" PRIu64 " tables, %" PRIu64 " misread\n", count, failures);
    return failures > 0;
}
