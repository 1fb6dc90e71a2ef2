/* No line vanishes on a guess. So a line is skipped only if it shows by itself that it is a header,
 * or stands above one, or is a first line of plain words. Any other is a record, good or bad. */
#include "query/input/top.h"

#include "query/input/names.h"

/* How many cells a word is, if at most one of several is mistyped; otherwise 0. */
static uint32_t cells_in_word(const StateSyntax *syntax, Text word)
{
    Cells cells;
    uint32_t mistyped = 0;
    cells_read(syntax, word, &cells, NULL);
    for (uint32_t i = 0; i < MIN(cells.count, LENGTH(cells.values)); i++)
        mistyped += cells.values[i] == NO_CELL;
    return mistyped <= (cells.count > 2) ? cells.count : 0;
}

/* Whether the line has all of a state's cells, or all but one, whatever else it has. */
static bool is_like_state(const StateSyntax *syntax, Text line)
{
    uint32_t most = 0;
    uint32_t lone_cells = 0;
    for (Text word; word = text_cut_word(&line), !text_is_empty(word);) {
        const uint32_t count = cells_in_word(syntax, word);
        lone_cells += count == 1;
        most = MAX(most, MAX(count, lone_cells));
    }
    return most + 1 >= syntax->short_count;
}

static bool is_title(const Reading *reading, Text line, Text record)
{
    const Schema *schema = reading->schema;
    /* Where records have no fields, spaces between their cells are no delimiter. */
    const char delimiter =
        (char)(has_fields(schema) ? reading->layout->delimiter : csv_likely_delimiter(record));
    if (is_moves_alone(schema) ||
        (text_has(line, delimiter) && (has_fields(schema) || delimiter != ' ')))
        return false;
    uint32_t words = 0;
    uint32_t foreign = 0;
    CsvCursor cursor = csv_open(line, ' ');
    for (CsvField field; csv_next(&cursor, &field);) {
        const Text word = text_cut_word(&(Text){field.value.start, field.value.end});
        words += !text_is_empty(word);
        foreign += text_size(word) > 1 && cells_in_word(&schema->syntax, field.value) == 0 &&
                   !text_is_missing(word) && !text_is_missing(field.value);
    }
    return words > 1 && 2 * foreign >= words && !is_like_state(&schema->syntax, line);
}

/* pandas calls the columns 0, 1, 2 and so on, which may also be a state. */
typedef enum { NOT_NUMBERED, NUMBERED_ALONE, NUMBERED_HEADER } Numbered;

static Numbered numbered(const Reading *reading, const Tried *line)
{
    CsvCursor cursor = open_header(reading->layout, line->text);
    uint64_t due = 0;
    bool has_name = false;
    bool has_other = false;
    for (CsvField field; csv_next(&cursor, &field);) {
        if (text_is_number(field.value) && text_number(field.value) != due++)
            return NOT_NUMBERED;
        has_name |= text_is_empty(field.value) ? due == 0 : is_usual_name(field.value);
        has_other |= !text_is_empty(field.value) && !text_is_number(field.value);
    }
    if (due < 2 || cursor.delimiter == ' ' || is_moves_alone(reading->schema) ||
        (has_other && !has_name))
        return NOT_NUMBERED;
    return has_name || !line->has_state ? NUMBERED_HEADER
           : line->holds == HOLDS_ROW   ? NOT_NUMBERED
                                        : NUMBERED_ALONE;
}

/* A # may lead a header of several fields, if it has one for each part of a record, or for each
 * field of some record. Where there are no fields, the lines below the first may not have arrived.
 */
static bool is_as_wide(const Reading *reading, Text header, const Tried *record)
{
    const Schema *schema = reading->schema;
    const CsvCursor cursor = open_header(reading->layout, header);
    const uint32_t width = csv_width(cursor.rest, cursor.delimiter);
    const bool runs_on =
        schema->columns.given && cursor.delimiter == ' ' && moves_part(schema) != PARTS;
    bool fits =
        width == 1U + schema->labelled + schema->pairs + (schema->check && !schema->answered);
    do {
        const uint32_t records = csv_width(record->text, cursor.delimiter);
        fits |= width == records || (runs_on && width < records);
    } while (has_fields(schema) && record->number && (record = skip_comments(record + 1))->number);
    return fits && width > 1;
}

/* 0 unless the line may be the header, and otherwise the more, the more of its names show that. */
static uint32_t header_marks(const Reading *reading, const Tried *line, const Tried *record)
{
    const Schema *schema = reading->schema;
    Layout *layout = reading->layout;
    if (text_starts_comment(text_trim(line->text)) && !is_as_wide(reading, line->text, record))
        return 0;
    if (schema->columns.by_name)
        return bind_columns(schema, line->text, layout, &(Error){.code = ERROR_NONE});
    /* Any sentence has different words, but no numbers or delimiters among them. */
    if (names_each_cell(schema, layout, line->text, record->holds == HOLDS_ROW))
        return csv_likely_delimiter(line->text) != ' ' || text_has(line->text, '2') ? UINT32_MAX
                                                                                    : 1;
    return is_like_state(&schema->syntax, line->text) ? 0
                                                      : 2 * count_usual_names(layout, line->text);
}

/* A mistyped state is as sure a sign of the records as a good one. */
static bool is_record(const Reading *reading, const Tried *line)
{
    const Schema *schema = reading->schema;
    return numbered(reading, line) != NUMBERED_HEADER &&
           (line->has_state ||
            (!line->is_comment && !schema->columns.by_name && !is_moves_alone(schema) &&
             is_like_state(&schema->syntax, line->text) &&
             !names_each_cell(schema, reading->layout, line->text, false)));
}

Top top_find(const Reading *reading, const Window *window)
{
    const Schema *schema = reading->schema;
    const Tried *const none = window->lines + window->count;
    const Tried *first = skip_comments(window->lines);
    const bool has_sep = text_size(first->text) <= strlen("sep=;") &&
                         !strncmp(first->text.start, "sep=", strlen("sep="));
    const Tried *line = has_sep ? first + 1 : window->lines;
    Top top = {.header = none, .first_good = line, .below = line};
    while (top.first_good < none && !is_record(reading, top.first_good))
        top.first_good++;
    first = skip_comments(line);
    const bool is_announced = schema->header && !schema->columns.by_name;
    if (is_announced)
        top.header = first - (first > line && first == top.first_good &&
                              numbered(reading, first) == NOT_NUMBERED);
    /* If no line is good, the first header counts. Otherwise the last does, unless it has fewer
     * marks than an earlier one, as the bad record "student,absent" has below "name,board". */
    for (uint32_t most = 0; !is_announced && line < none && (most == 0 || top.first_good < none);
         line++) {
        const Numbered numbers =
            schema->columns.by_name || line->is_comment ? NOT_NUMBERED : numbered(reading, line);
        top.is_doubtful = numbers == NUMBERED_ALONE && most == 0;
        if (line == top.first_good || (numbers != NOT_NUMBERED && most > 0))
            break;
        const uint32_t marks =
            numbers == NUMBERED_HEADER
                ? UINT32_MAX
                : header_marks(reading, line,
                               top.first_good < none ? top.first_good : skip_comments(line + 1));
        top.header = marks >= MAX(most, 1) ? line : top.header;
        most = MAX(most, marks);
    }
    if (top.header < none)
        top.below = top.header + 1;
    else if (first < top.first_good &&
             is_title(reading, first->text, (top.first_good < none ? top.first_good : first)->text))
        top.below = first + 1;
    return top;
}

/* The first line that has several columns, or else the first of all. */
static const Tried *likely_header(const Window *window, char delimiter)
{
    const Tried *line = skip_comments(window->lines);
    while (line->number && !text_has(line->text, delimiter))
        line = skip_comments(line + 1);
    return line->number ? line : skip_comments(window->lines);
}

/* The width of most good lines, by Boyer and Moore's majority vote. */
static uint32_t usual_width(const Tried *line, char delimiter)
{
    uint32_t usual = 0;
    for (uint32_t lead = 0; line->number; line++)
        if (line->has_state) {
            const uint32_t width = csv_width(line->text, delimiter);
            usual = lead == 0 ? width : usual;
            lead = width == usual ? lead + 1 : lead - 1;
        }
    return usual;
}

void top_read(const Reading *reading, const Window *window, const Top *top)
{
    const Schema *schema = reading->schema;
    Layout *layout = reading->layout;
    const bool is_expected = schema->header || schema->columns.by_name;
    const Tried *header = top->header->number || !schema->columns.by_name
                              ? top->header
                              : likely_header(window, layout->delimiter);
    Error cause;
    layout->reordered[0] = layout->reordered[1] = 0;
    layout->record_width = usual_width(top->first_good, layout->delimiter);
    layout->refused = header->number && !(bind_columns(schema, header->text, layout, &cause) &&
                                          follow_names(schema, header->text, layout, &cause));
    if (layout->refused) {
        error_append(&cause, "; the columns are");
        append_columns(&cause, header->text, open_header(layout, header->text).delimiter);
        add_remark(reading, FAULT_FILE, header->number, "%s", cause.text);
    }
    for (const Tried *line = window->lines; !layout->refused && line < top->below; line++)
        if (line == header ? !is_expected : !line->is_comment) {
            add_remark(reading, FAULT_NOTE, line->number, "note: skipped the %s '%s'%s",
                       line == header ? "header" : "title", text_excerpt(line->text).text,
                       line == header && layout->goal_first ? ", which puts the goal first" : "");
            reading->progress->promises.last_title = is_expected ? 0 : line->number;
        }
}
