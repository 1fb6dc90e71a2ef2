#include "query/input/parse.h"

#include "query/input/source.h"

static bool reorder(const Layout *layout, uint32_t which, Cells *cells, Error *error)
{
    if (cells->count != layout->reordered[which] || cells->words != cells->count)
        return FAIL(error, "the header gives an order to %u cells, so each needs its own field",
                    layout->reordered[which]);
    uint16_t written[MAX_CELLS];
    memcpy(written, cells->values, cells->count * sizeof *written);
    for (uint32_t column = 0; column < cells->count; column++)
        cells->values[layout->cell_in[which][column]] = written[column];
    return true;
}

/* Reads the cells of the line's state or goal. */
static bool read_cells(const Reading *reading, Part role, Parsed *parsed, Error *error)
{
    const Layout *layout = reading->layout;
    const Text part = parsed->fields.parts[role];
    Cells *cells = &parsed->cells;
    const bool clean = cells_read(&reading->schema->syntax, part, cells, error);
    const Text value = clean ? part : part_value(layout, text_trim(part));
    if (cells->count == 0)
        return FAIL(error, "the %s is missing", role_names[role]);
    if (!clean && *value.start != '#' && text_is_missing(value)) {
        cells->count = 0;
        return FAIL(error, "the %s is missing: '%s'", role_names[role], text_excerpt(value).text);
    }
    if (clean && reading->schema->columns.given && text_has(part, '#'))
        return FAIL(error, "the %s has a # in it", role_names[role]);
    if (clean && cells->has_gap && has_fields(reading->schema))
        return FAIL(error, "the %s has an empty field among its cells", role_names[role]);
    return clean && (!layout->reordered[role - PART_STATE] ||
                     reorder(layout, role - PART_STATE, cells, error));
}

/* A short bad line inside a board counts as a row. Words between boards are no part of one, unless
 * they have the very shape of a row. */
static bool is_meant_as_row(const Reading *reading, const Parsed *parsed, bool clean)
{
    const Schema *schema = reading->schema;
    const StateSyntax *syntax = &schema->syntax;
    const Text part = parsed->fields.parts[PART_STATE];
    const uint32_t count = parsed->cells.count;
    if (!syntax->rows || schema->check || schema->lines || count == 0 ||
        parsed->fields.parts[PART_GOAL].start ||
        (schema->pairs && reading->layout->pairs_in_line) ||
        2 * count >= syntax->columns * (syntax->rows + 1))
        return false;
    return clean || reading->pending->rows > 0 || count == syntax->columns ||
           text_size(part) == syntax->columns || is_digit(*text_trim(part).start);
}

static bool check_fit(const Reading *reading, const Parsed *parsed, Error *error)
{
    const Fields *fields = &parsed->fields;
    if (fields->unclosed)
        return FAIL(error, "the %c is never closed", fields->unclosed);
    if (fields->misdelimited)
        return FAIL(error,
                    "the fields are not separated by spaces alone, as in the file's first lines");
    if (reading->schema->columns.given && reading->schema->labelled &&
        !fields->parts[PART_ID].start)
        return FAIL(error, "the line ends before the label's column");
    if (text_size(fields->parts[PART_ID]) > MAX_LABEL)
        return FAIL(error, "the label is longer than %d bytes", MAX_LABEL);
    if (fields->has_surplus && reading->schema->columns.given)
        return FAIL(error, "the line has more columns than the header's %u",
                    reading->layout->header_width);
    return !fields->has_surplus || FAIL(error, "the line has more columns than a record");
}

/* The state's cells have been read, and are no row. */
static bool read_states(const Reading *reading, bool clean, Parsed *parsed, Error *error)
{
    const Schema *schema = reading->schema;
    const StateSyntax *syntax = &schema->syntax;
    const Cells *cells = &parsed->cells;
    const bool has_goal = parsed->fields.parts[PART_GOAL].start != NULL;
    const uint32_t half = cells->count / 2;
    const bool is_double = cells->count % 2 == 0 && is_state_size(syntax, half) &&
                           !is_state_size(syntax, cells->count) &&
                           (cells->words <= 2 || cells->words == cells->count);
    if (schema->pairs && !has_goal && is_double)
        return clean && state_from_cells(syntax, cells->values, half, parsed->states[0], error) &&
               state_from_cells(syntax, cells->values + half, half, parsed->states[1], error);
    if (schema->pairs && !has_goal && !schema->check && !schema->lines && !schema->columns.given &&
        !reading->layout->pairs_in_line && !parsed->fields.misdelimited)
        parsed->holds = HOLDS_START;
    return clean &&
           state_from_cells(syntax, cells->values, cells->count, parsed->states[0], error) &&
           (!schema->pairs || parsed->holds == HOLDS_START ||
            (read_cells(reading, PART_GOAL, parsed, error) &&
             state_from_cells(syntax, cells->values, cells->count, parsed->states[1], error)));
}

static bool read_scramble(const Reading *reading, Text part, uint8_t *state, Error *error)
{
    const Schema *schema = reading->schema;
    const Text moves = part_value(reading->layout, part);
    /* Only an empty line, in a file with no fields, is a scramble of no moves. */
    if (text_is_empty(moves) ? has_fields(schema) || !text_is_empty(part)
                             : has_fields(schema) && text_starts_comment(moves))
        return FAIL(error, "the scramble is missing");
    memcpy(state, schema->scramble_start, schema->syntax.puzzle->cells);
    return scramble_play(schema->moves, moves, state, error);
}

static bool read_parts(const Reading *reading, Parsed *parsed, Error *error)
{
    const Schema *schema = reading->schema;
    if (schema->scramble)
        return check_fit(reading, parsed, error) &&
               read_scramble(reading, parsed->fields.parts[PART_STATE], parsed->states[0], error);
    if (schema->answered) {
        memcpy(parsed->states[0], schema->answered, schema->syntax.puzzle->cells);
        return check_fit(reading, parsed, error) &&
               (parsed->fields.parts[PART_ANSWER].start ||
                FAIL(error, "the line has no field for the answer"));
    }
    const bool clean = read_cells(reading, PART_STATE, parsed, error);
    if (!is_meant_as_row(reading, parsed, clean)) {
        const bool valid = read_states(reading, clean, parsed, error);
        /* Both causes may hold, and a missing quote or a wrong delimiter explains the other. */
        if (valid || parsed->fields.unclosed || parsed->fields.misdelimited)
            return check_fit(reading, parsed, error) && valid;
        return false;
    }
    parsed->holds = HOLDS_ROW;
    if (!clean || is_row_size(&schema->syntax, parsed->cells.count)) {
        /* A row of a nested list leaves a bracket open, and may end in a comma. */
        parsed->fields.misdelimited = false;
        parsed->fields.unclosed = parsed->fields.unclosed == '"' ? '"' : '\0';
        return clean && check_fit(reading, parsed, error);
    }
    if (reading->pending->rows > 0 && schema->syntax.in_rows)
        return FAIL(error, "expected a row of %u cells, found %u", schema->syntax.columns,
                    parsed->cells.count);
    return state_from_cells(&schema->syntax, parsed->cells.values, parsed->cells.count,
                            parsed->states[0], error);
}

/* Under --id, the later lines of a record need not repeat its label. */
static bool continues_unlabelled(const Reading *reading, Text line, Cells *cells)
{
    const Schema *schema = reading->schema;
    const Pending *pending = reading->pending;
    return schema->labelled && !schema->columns.given && (pending->rows || pending->has_start) &&
           cells_read(&schema->syntax, line, cells, NULL) &&
           (is_row_size(&schema->syntax, cells->count) ||
            (pending->has_start && is_state_size(&schema->syntax, cells->count)));
}

void parse_line(const Reading *reading, Line line, Parsed *parsed)
{
    Error *error = flaw_at(&parsed->flaw, line.number);
    parsed->holds = HOLDS_RECORD;
    parsed->cells.count = parsed->cells.words = 0;
    const bool too_long = text_size(line.text) > MAX_LINE;
    if (too_long)
        line.text.end = line.text.start + MAX_LINE;
    if (continues_unlabelled(reading, line.text, &parsed->cells))
        parsed->fields = (Fields){.parts[PART_STATE] = line.text};
    else
        fields_split(reading->schema, reading->layout, line.text, &parsed->fields);
    const bool good = read_parts(reading, parsed, error);
    if (too_long)
        error_set(error, "the line is longer than %d bytes", MAX_LINE);
    else if (good)
        parsed->flaw.line = 0;
}

bool line_is_skipped(const Reading *reading, Line line)
{
    const Layout *layout = reading->layout;
    const Text text = text_trim(line.text);
    if (reading->every_line_counts)
        return false;
    if (!line_is_comment(reading->schema, layout, text))
        return line_is_decoration(text);
    if (!layout->delimiter || layout->delimiter == ' ' || !text_has(line.text, layout->delimiter))
        return true;
    /* A spreadsheet pads "# a remark" with empty fields, but "#8," is a row that lacks its state.
     */
    const uint32_t width = csv_width(line.text, layout->delimiter);
    if (width > 1 ? width == layout->record_width || width == layout->header_width
                  : text.start[1] != ' ' && layout->record_width > 1)
        return false;
    Parsed parsed;
    parse_line(reading, line, &parsed);
    const Text answer = parsed.fields.parts[PART_ANSWER];
    return parsed.flaw.line ||
           (reading->schema->answered && (text_is_empty(answer) || text_starts_comment(answer)));
}
