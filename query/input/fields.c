#include "query/input/fields.h"

#include "lib/notation/facelets.h"

enum { MOST_LISTED = 12, MOST_SEARCHED = 64 };

/* One line on its way to being split. */
typedef struct {
    const StateSyntax *syntax;
    CsvCursor cursor;
    uint32_t taken; /* fields */
    Fields *fields;
    bool only_states; /* nothing else follows on the line */
} Splitter;

static bool peek(const Splitter *splitter, CsvField *field)
{
    CsvCursor ahead = splitter->cursor;
    return csv_next(&ahead, field);
}

/* Adds the next field, if there is one, to a part. */
static bool take(Splitter *splitter, Text *part, CsvField *field)
{
    if (!csv_next(&splitter->cursor, field))
        return false;
    splitter->taken++;
    *part = (Text){part->start ? part->start : field->raw.start, field->raw.end};
    if (field->unclosed || field->is_stray)
        splitter->fields->unclosed = *field->raw.start;
    return true;
}

/* Adds the fields that are left, up to the last that holds something. True if any does. */
static bool take_rest(Splitter *splitter, Text *part)
{
    Text longer = *part;
    bool any = false;
    for (CsvField field; take(splitter, &longer, &field);) {
        if (splitter->cursor.delimiter == ' ' && text_starts_comment(field.raw))
            break;
        if (!text_is_empty(field.value)) {
            *part = longer;
            any = true;
        }
    }
    return any;
}

static uint32_t count_cells(const StateSyntax *syntax, Text text)
{
    Cells cells;
    if (text_size(text) == 1 && is_digit(*text.start))
        return 1;
    cells_read(syntax, text, &cells, NULL);
    return cells.count;
}

/* Lights may run together, but a state in full numbers them too, and there 10 is one cell. */
static bool is_numbered_piece(const StateSyntax *syntax, Text text)
{
    return syntax->short_count < syntax->puzzle->cells && text_is_number(text) &&
           text_size(text) <= 3;
}

static bool is_state(const StateSyntax *syntax, Text text)
{
    State state;
    Error error;
    return state_read(syntax, text, state, &error);
}

static bool ends_pieces_or_twists(const Puzzle *puzzle, uint32_t cells)
{
    for (const Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++)
        if (cells == set->first || cells == set->first + set->pieces)
            return true;
    return false;
}

/* A state in full may start with cells that are one too, without the pieces that never move. It is
 * in full if the rest of the line is just what it lacks, alone or with another state in full. */
static bool goes_on_in_full(const Splitter *splitter, Text part)
{
    const StateSyntax *syntax = splitter->syntax;
    const Text rest = splitter->cursor.rest;
    if (!splitter->only_states || splitter->cursor.ended)
        return false;
    const uint32_t lacking = syntax->puzzle->cells - syntax->short_count;
    const uint32_t left = count_cells(syntax, rest);
    return left == lacking + syntax->puzzle->cells ||
           (left == lacking && is_state(syntax, (Text){part.start, rest.end}));
}

/* A state is one field, or several of one size: a cell each, or a row each. Only where a set's
 * pieces or twists end may the size change, so a short state can't borrow a cell from the next
 * column. Returns whether the state has all its cells, or is a missing value. */
static bool take_state(Splitter *splitter, Text *part)
{
    const StateSyntax *syntax = splitter->syntax;
    CsvField field;
    if (!take(splitter, part, &field) || text_is_empty(field.value))
        return false;
    if (!is_digit(*field.value.start) && text_is_missing(field.value))
        return true;
    uint32_t size = count_cells(syntax, field.value);
    uint32_t total = size;
    const bool is_stickers = is_meant_as_facelets(syntax, field.value);
    while (total < (is_stickers ? syntax->sticker_count : syntax->puzzle->cells)) {
        if (total == syntax->short_count && is_state(syntax, *part) &&
            !goes_on_in_full(splitter, *part))
            return true;
        if (!peek(splitter, &field) || text_starts_comment(field.raw))
            return false;
        const uint32_t next = size == 1 && is_numbered_piece(syntax, field.value)
                                  ? 1
                                  : count_cells(syntax, field.value);
        const bool is_punctuation = next == 0 && splitter->cursor.delimiter == ' ';
        if (!is_punctuation && next != size &&
            (next == 0 || !ends_pieces_or_twists(syntax->puzzle, total)))
            return false;
        take(splitter, part, &field);
        size = is_punctuation ? size : next;
        total += next;
    }
    return true;
}

/* An answer or a scramble. Between spaces it is the rest of the line. Otherwise it is one field,
 * though an answer may also be the two that query prints: a distance and the moves. */
static void take_moves(Splitter *splitter, bool is_answer, Text *part)
{
    CsvField field;
    if (splitter->cursor.delimiter == ' ') {
        *part = text_trim(splitter->cursor.rest);
        splitter->cursor.ended = true;
    } else if (take(splitter, part, &field) && is_answer &&
               (text_is_number(field.value) || text_is(field.value, "-1"))) {
        take(splitter, part, &field);
    }
}

/* Spaces are a file's delimiter only by default, so they must not hide that it has another. */
static bool is_misdelimited(const Fields *fields)
{
    const Text label = fields->parts[PART_ID];
    bool found = false;
    if (!text_is_empty(label) && *label.start != '"' && !byte_does(*label.start, OPENS))
        found = csv_likely_delimiter(label) != ' ';
    for (Part role = 0; role < PARTS; role++) {
        const Text part = fields->parts[role];
        if (!text_is_empty(part))
            found |= byte_does(*part.start, DELIMITS) ||
                     (role != PART_ANSWER && byte_does(part.end[-1], DELIMITS));
    }
    return found;
}

static void split_in_order(const Schema *schema, const Layout *layout, Splitter *splitter)
{
    Fields *fields = splitter->fields;
    Text *parts = fields->parts;
    CsvField field;
    if (schema->labelled)
        take(splitter, &parts[PART_ID], &field);
    Text *last = &parts[PART_STATE];
    bool whole = true;
    if (schema->scramble)
        take_moves(splitter, false, last);
    else if (!schema->answered)
        whole = take_state(splitter, last);
    if (schema->pairs && (whole || count_cells(splitter->syntax, *last) > schema->syntax.columns))
        whole = take_state(splitter, last = &parts[PART_GOAL]);
    if (schema->check)
        take_moves(splitter, true, &parts[PART_ANSWER]);
    else if (!whole)
        take_rest(splitter, last); /* so that its message counts them all */
    fields->has_surplus = take_rest(splitter, &(Text){NULL, NULL});
    fields->misdelimited = layout->delimiter == ' ' && is_misdelimited(fields);
    if (layout->delimiter == ' ' && text_starts_comment(parts[PART_GOAL]))
        parts[PART_GOAL] = (Text){NULL, NULL};
}

bool moves_take_the_rest(const Schema *schema, const Layout *layout)
{
    const ColumnRange *ranges = layout->ranges;
    return layout->delimiter == ' ' && moves_part(schema) != PARTS &&
           ranges[moves_part(schema)].first >=
               MAX(ranges[PART_STATE].first, ranges[PART_GOAL].first);
}

static void split_by_columns(const Schema *schema, const Layout *layout, Splitter *splitter)
{
    Fields *fields = splitter->fields;
    const bool takes_rest = moves_take_the_rest(schema, layout);
    for (bool more = true; more;) {
        const uint32_t column = splitter->taken + 1;
        Text ignored = {NULL, NULL};
        Text *part = &ignored;
        for (Part role = 0; role < PARTS; role++)
            if (column >= layout->ranges[role].first && column <= layout->ranges[role].last)
                part = &fields->parts[role];
        CsvField field;
        /* Quotes show where a column of moves ends. */
        if (takes_rest && part == &fields->parts[moves_part(schema)] && !part->start &&
            peek(splitter, &field) && *field.raw.start != '"') {
            take_moves(splitter, false, part);
            fields->misdelimited = is_misdelimited(fields);
        }
        more = take(splitter, part, &field);
        fields->has_surplus |= more && part == &ignored && layout->header_width > 0 &&
                               column > layout->header_width && !text_is_empty(field.value);
    }
}

void fields_split(const Schema *schema, const Layout *layout, Text line, Fields *fields)
{
    Splitter splitter = {&schema->syntax, csv_open(line, layout->delimiter), 0, fields,
                         !schema->check};
    /* Databases print a NULL as nothing, in the first column too. */
    if (layout->has_inner_bars && splitter.cursor.rest.end == text_trim(line).end)
        splitter.cursor.rest.start = line.start;
    *fields = (Fields){.unclosed = '\0'};
    if (schema->columns.given)
        split_by_columns(schema, layout, &splitter);
    else if (has_fields(schema))
        split_in_order(schema, layout, &splitter);
    else
        fields->parts[main_part(schema)] = line;
}

Text part_value(const Layout *layout, Text part)
{
    CsvCursor cursor = {part, (char)(layout->delimiter ? layout->delimiter : '\t'), false};
    CsvField field;
    const bool quoted = !text_is_empty(part) && *part.start == '"';
    return quoted && csv_next(&cursor, &field) && cursor.ended ? field.value : part;
}

ColumnRange find_state_columns(const StateSyntax *syntax, Text line, char delimiter, uint32_t from)
{
    Splitter start = {syntax, csv_open(line, delimiter), 0, &(Fields){.unclosed = '\0'}, false};
    CsvField field;
    do {
        Splitter splitter = start;
        Text part = {NULL, NULL};
        if (start.taken + 1 >= from && take_state(&splitter, &part) && is_state(syntax, part))
            return (ColumnRange){start.taken + 1, splitter.taken};
    } while (start.taken < from + MOST_SEARCHED && take(&start, &(Text){NULL, NULL}, &field));
    return (ColumnRange){0, 0};
}

void append_columns(Error *error, Text line, char delimiter)
{
    CsvCursor cursor = csv_open(line, delimiter);
    CsvField field;
    for (uint32_t column = 1; column <= MOST_LISTED && csv_next(&cursor, &field); column++)
        error_append(error, "%s %u '%s'", column > 1 ? "," : "", column,
                     text_excerpt(field.value).text);
    if (csv_next(&cursor, &field))
        error_append(error, ", ...");
}
