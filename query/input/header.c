#include "query/input/header.h"

#include <inttypes.h>

#include "query/input/fields.h"
#include "query/input/names.h"

/* No header is looked for further down than this many bytes. */
enum { MAX_TOP = 256 << 10 };

typedef enum {
    LINE_RECORD,  /* it may be one, so no header is below it */
    LINE_UNCLEAR, /* a bad record, unless a header follows */
    LINE_NUMBERS, /* a count or a size */
    LINE_TITLE,
    LINE_NAMES,  /* it has words in the state's columns */
    LINE_HEADER, /* it has a usual name there, or all that --columns asks for */
} LineKind;

static bool next_with_text(const Reading *reading, Lines *lines, Line *line)
{
    const Layout *layout = &reading->progress->layout;
    while (lines_next(reading->schema, layout, lines, line))
        if (!line_is_empty(line->text) && !line_is_comment(reading->schema, layout, line->text))
            return true;
    return false;
}

/* Reads a line that is one number or two, and returns how many; 0 for any other line. */
static uint32_t read_numbers(const Schema *schema, Text line, Text *numbers)
{
    /* Such a line may be a label with no state. */
    if (schema->labelled && csv_likely_delimiter(line) != ' ')
        return 0;
    uint32_t count = 0;
    for (Text word; word = text_cut_word(&line), !text_is_empty(word); numbers[count++] = word)
        if (count == 2 || !text_is_number(word) ||
            text_size(word) + 1 >= schema->syntax.short_count)
            return 0;
    if (count < 2)
        return count;
    const bool could_be_record = schema->syntax.columns == 2 || schema->syntax.short_count <= 2 ||
                                 (schema->labelled && text_size(numbers[1]) > 1);
    return could_be_record || schema->syntax.rows == 0 || text_size(numbers[0]) > 2 ||
                   text_size(numbers[1]) > 2
               ? 0
               : count;
}

/* pandas numbers the columns that have no names, after an empty name for its index. */
static bool numbers_columns(Text line, bool *has_index)
{
    CsvCursor cursor = {line, csv_likely_delimiter(line), false};
    uint64_t due = 0;
    *has_index = false;
    for (CsvField field; csv_next(&cursor, &field);) {
        if (text_is_empty(field.value))
            *has_index |= due == 0;
        else if (!text_is_number(field.value) || text_number(field.value) != due++)
            return false;
    }
    return cursor.delimiter != ' ' && due > 1;
}

static bool is_row(const StateSyntax *syntax, Text text)
{
    Cells cells;
    return cells_read(syntax, text, &cells, NULL) && is_row_size(syntax, cells.count);
}

static LineKind kind_of_state_columns(const Reading *reading, Text line)
{
    const Schema *schema = reading->schema;
    const Layout *layout = &reading->progress->layout;
    Fields fields;
    fields_split(schema, layout, line, &fields);
    const Text part = text_trim(fields.parts[main_part(schema)]);
    if (text_is_empty(part) && is_moves_alone(schema))
        return LINE_RECORD;
    if (text_is_empty(part)) {
        const bool is_title = !part.start && content_of(&schema->syntax, line) == CONTENT_WORDS;
        return is_title && !text_is_missing(text_trim(line)) ? LINE_TITLE : LINE_UNCLEAR;
    }
    const bool in_columns =
        has_fields(schema) && (layout->delimiter != ' ' || schema->columns.given);
    CsvCursor cursor = {part, (char)(in_columns ? layout->delimiter : csv_likely_delimiter(part)),
                        false};
    CsvField first = {.value = part};
    while (csv_next(&cursor, &first) && text_is_empty(first.value) && !has_fields(schema))
        continue;
    if (is_moves_alone(schema))
        return is_usual_name(schema, first.value) ? LINE_HEADER : LINE_RECORD;
    const Content content = content_of(&schema->syntax, part);
    if (content == CONTENT_STATE || is_row(&schema->syntax, part))
        return LINE_RECORD;
    const bool is_spaced_title =
        !in_columns && cursor.delimiter == ' ' && !cursor.ended && !schema->check;
    if (content != CONTENT_WORDS || text_is_missing(first.value) ||
        (in_columns && is_digit(*first.value.start) &&
         content_of(&schema->syntax, first.value) != CONTENT_WORDS))
        return LINE_UNCLEAR;
    if (is_usual_name(schema, first.value) && !is_spaced_title)
        return LINE_HEADER;
    /* Without a label, a title's one field is the state's column too. */
    return in_columns && text_has(line, layout->delimiter) ? LINE_NAMES : LINE_TITLE;
}

/* What has been learnt of the top so far. */
typedef struct {
    Lines end;     /* after the last line to skip */
    Line header;   /* number 0 if there is none */
    LineKind kind; /* the header's */
    bool only_titles;
    uint64_t doubtful_line;
} Top;

/* A first line that numbers the columns is a header, unless it is a state or a row as well. */
static LineKind kind_of_numbered(const Reading *reading, Line line, Top *top)
{
    const Schema *schema = reading->schema;
    Fields fields;
    fields_split(schema, &reading->progress->layout, line.text, &fields);
    const Text part = fields.parts[PART_STATE];
    State state;
    Error error;
    if (is_row(&schema->syntax, part))
        return LINE_RECORD;
    if (!state_read(&schema->syntax, part, state, &error) || fields.has_surplus ||
        fields.parts[PART_GOAL].start)
        return LINE_HEADER;
    top->doubtful_line = line.number;
    return LINE_RECORD;
}

static LineKind kind_of(const Reading *reading, Line line, bool is_first, Top *top)
{
    const Schema *schema = reading->schema;
    const StateSyntax *syntax = &schema->syntax;
    const Text text = text_trim(line.text);
    Text numbers[2];
    bool has_index;
    Error error;
    if (text_size(text) >= strlen("sep=") && text_size(text) <= strlen("sep=;") &&
        text_is((Text){text.start, text.start + strlen("sep=")}, "sep="))
        return LINE_TITLE;
    if (schema->columns.by_name)
        return find_named_columns(schema, line.text, &reading->progress->layout, &error)
                   ? LINE_HEADER
                   : LINE_UNCLEAR;
    if (schema->header)
        return LINE_HEADER;
    if (is_moves_alone(schema))
        return kind_of_state_columns(reading, line.text);
    if (top->kind != LINE_HEADER && numbers_columns(line.text, &has_index) &&
        (has_index || is_first))
        return has_index ? LINE_HEADER : kind_of_numbered(reading, line, top);
    if (read_numbers(schema, line.text, numbers) > 0)
        return is_row(syntax, text) ? LINE_RECORD : LINE_NUMBERS;
    const LineKind kind = kind_of_state_columns(reading, line.text);
    const bool has_state = kind != LINE_HEADER && content_of(syntax, text) == CONTENT_STATE;
    return has_state ? LINE_RECORD : kind;
}

/* The header is the last line with usual names, or else the first with any names: a later line of
 * words is more likely a record. Without a header, only the titles at the very top are skipped. */
static bool find_top(const Reading *reading, Lines lines, Top *top)
{
    const Schema *schema = reading->schema;
    const char *start = lines.rest.start;
    *top = (Top){.end = lines, .kind = LINE_TITLE, .only_titles = true};
    Line line;
    for (bool is_first = true; next_with_text(reading, &lines, &line); is_first = false) {
        const LineKind kind = kind_of(reading, line, is_first, top);
        if (kind == LINE_RECORD || line.text.end - start > MAX_TOP)
            return true;
        if (kind == LINE_HEADER || kind > top->kind ||
            (kind == LINE_TITLE && top->only_titles && top->kind == LINE_TITLE)) {
            top->end = lines;
            top->header = line;
            top->kind = kind;
        }
        top->only_titles &= kind != LINE_UNCLEAR;
        if (kind == LINE_HEADER &&
            (schema->header || schema->columns.by_name || is_moves_alone(schema)))
            return true;
    }
    return lines.ends_file || lines.rest.start - start > MAX_TOP;
}

static void add_remark(const Reading *reading, FaultKind kind, uint64_t line, const Error *cause)
{
    batch_add_fault(reading->batch, kind, line, cause->text, true);
}

static void refuse_file(const Reading *reading, Line header, Error *cause)
{
    Layout *layout = &reading->progress->layout;
    error_append(cause, "; the columns are");
    append_columns(cause, header.text, layout->delimiter);
    add_remark(reading, FAULT_FILE, header.number, cause);
    layout->unreadable = true;
}

/* The message is about the first line that has several columns. */
static void refuse_missing_names(const Reading *reading, Lines lines)
{
    Layout *layout = &reading->progress->layout;
    Line line;
    if (!next_with_text(reading, &lines, &line))
        return;
    for (Line next = line; !text_has(line.text, layout->delimiter);)
        if (!next_with_text(reading, &lines, &next) || text_has(next.text, layout->delimiter)) {
            line = next;
            break;
        }
    Error cause;
    find_named_columns(reading->schema, line.text, layout, &cause);
    refuse_file(reading, line, &cause);
}

static void skip_titles(const Reading *reading, const Top *top, Lines *lines)
{
    Progress *progress = reading->progress;
    Line line;
    while (lines->passed < top->end.passed && next_with_text(reading, lines, &line)) {
        const bool is_header = line.number == top->header.number;
        Error note;
        error_set(&note, "note: skipped the %s '%s'", is_header ? "header" : "title",
                  text_excerpt(line.text).text);
        if (!is_header || !(reading->schema->header || reading->schema->columns.by_name))
            add_remark(reading, FAULT_NOTE, line.number, &note);
        if (is_header)
            learn_names(reading->schema, line.text, &progress->layout);
        progress->promises.last_title = line.number;
    }
    /* A title says nothing about how many columns there are. */
    if (top->kind == LINE_TITLE) {
        progress->layout.width = 0;
        progress->layout.header[0] = '\0';
    }
}

static uint32_t count_words(Text text)
{
    uint32_t count = 0;
    while (!text_is_empty(text_cut_word(&text)))
        count++;
    return count;
}

typedef enum {
    NUMBERS_UNTOLD,
    NUMBERS_RECORD,
    NUMBERS_COUNT,
    NUMBERS_SIZE,
    NUMBERS_OTHER_SIZE
} Numbers;

/* What a line of one number or two means, which the line below it may have to tell. */
static Numbers meaning_of(const Reading *reading, const Text *numbers, uint32_t count, Lines below)
{
    const Schema *schema = reading->schema;
    const StateSyntax *syntax = &schema->syntax;
    const uint64_t columns = text_number(numbers[count - 1]);
    if (count == 2 && text_number(numbers[0]) == syntax->rows && columns == syntax->columns)
        return NUMBERS_SIZE;
    Line next = {{"", ""}, 0};
    if (!next_with_text(reading, &below, &next) && !below.ends_file)
        return NUMBERS_UNTOLD;
    const uint32_t words = count_words(next.text);
    if (syntax->rows && !schema->labelled && !schema->check && !schema->pairs && words == columns &&
        words > 1 &&
        (count == 2 || (!is_row(syntax, next.text) && words != syntax->columns &&
                        content_of(syntax, next.text) != CONTENT_STATE)))
        return NUMBERS_OTHER_SIZE;
    if (count == 2)
        return NUMBERS_RECORD;
    /* The first row of a grid has another like it below, and no cell too often. */
    bool is_first_row =
        !schema->labelled && words == 1 && is_row(syntax, numbers[0]) && is_row(syntax, next.text);
    for (const char *at = numbers->start; syntax->puzzle->has_blank && at < numbers->end; at++)
        is_first_row &= memchr(syntax->puzzle->solved, *at - '0', syntax->puzzle->cells) &&
                        !(syntax->puzzle->distinct && text_has((Text){numbers->start, at}, *at));
    return is_first_row ? NUMBERS_RECORD : NUMBERS_COUNT;
}

/* A count, a size, or both, below the titles. */
typedef struct {
    Lines end;
    uint64_t count_line, count;
    Flaw other_size;
} Preamble;

static bool find_preamble(const Reading *reading, Lines lines, Preamble *preamble)
{
    const StateSyntax *syntax = &reading->schema->syntax;
    preamble->end = lines;
    preamble->count_line = preamble->count = preamble->other_size.line = 0;
    if (is_moves_alone(reading->schema) || reading->schema->columns.given)
        return true;
    for (Line line; next_with_text(reading, &lines, &line); preamble->end = lines) {
        Text numbers[2];
        const uint32_t count = read_numbers(reading->schema, line.text, numbers);
        if (count == 0 || (count == 1 && preamble->count_line))
            return true;
        const Numbers meaning = meaning_of(reading, numbers, count, lines);
        if (meaning == NUMBERS_UNTOLD || meaning == NUMBERS_RECORD)
            return meaning == NUMBERS_RECORD;
        if (meaning == NUMBERS_COUNT) {
            preamble->count_line = line.number;
            preamble->count = text_number(numbers[0]);
            continue;
        }
        if (meaning == NUMBERS_OTHER_SIZE) {
            const uint64_t rows = text_number(numbers[0]);
            error_set(flaw_at(&preamble->other_size, line.number),
                      "the board is %" PRIu64 "x%" PRIu64 ", but this puzzle is %ux%u", rows,
                      text_number(numbers[count - 1]), syntax->rows, syntax->columns);
            for (uint64_t row = 0; row < MIN(rows, MAX_PIECES); row++)
                if (!next_with_text(reading, &lines, &line) && !lines.ends_file)
                    return false;
        }
        preamble->end = lines;
        return true;
    }
    return lines.ends_file || lines.passed - preamble->end.passed > MAX_TOP;
}

bool header_read(const Reading *reading, Lines *lines)
{
    Progress *progress = reading->progress;
    Top top;
    Preamble preamble;
    if (!find_top(reading, *lines, &top) || !find_preamble(reading, top.end, &preamble))
        return false;
    if (reading->schema->columns.by_name && top.kind != LINE_HEADER) {
        refuse_missing_names(reading, *lines);
        return true;
    }
    Error cause;
    if (top.header.number &&
        !check_names(reading->schema, top.header.text, progress->layout.delimiter, &cause)) {
        refuse_file(reading, top.header, &cause);
        return true;
    }
    skip_titles(reading, &top, lines);
    progress->promises.doubtful_line = top.doubtful_line;
    progress->promises.count_line = preamble.count_line;
    progress->promises.count = preamble.count;
    if (preamble.other_size.line)
        record_reject(reading, &preamble.other_size);
    *lines = preamble.end;
    return true;
}

void header_check(const Reading *reading)
{
    const StateSyntax *syntax = &reading->schema->syntax;
    const Promises *promises = &reading->progress->promises;
    const uint64_t records = reading->progress->records;
    const bool is_side =
        promises->count == syntax->rows && syntax->rows == syntax->columns && records == 1;
    Error cause;
    if (promises->count_line && promises->count != records && !(is_side && syntax->rows)) {
        error_set(&cause,
                  "the lone number %" PRIu64
                  " was read as the count of records, but the file has %" PRIu64,
                  promises->count, records);
        add_remark(reading, FAULT_FILE, promises->count_line, &cause);
    } else if (!promises->count_line && promises->last_title && records == 0 &&
               !reading->schema->header && !reading->schema->columns.by_name) {
        error_set(&cause, "there is text but no state; a state is %u cells", syntax->puzzle->cells);
        add_remark(reading, FAULT_FILE, promises->last_title, &cause);
    }
}
