#include "query/input/parse.h"

#include "query/input/names.h"
#include "query/input/scrambles.h"
#include "query/input/source.h"

static void reorder(const Layout *layout, uint32_t which, Cells *cells)
{
    if (cells->count != layout->reordered[which] || cells->words != cells->count)
        return;
    uint16_t written[MAX_CELLS];
    memcpy(written, cells->values, cells->count * sizeof *written);
    for (uint32_t column = 0; column < cells->count; column++)
        cells->values[layout->cell_in[which][column]] = written[column];
}

/* Reads the cells of the line's state or goal. */
static bool read_cells(const Reading *reading, Part role, Parsed *parsed, Error *error)
{
    const Layout *layout = &reading->progress->layout;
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
    reorder(layout, role - PART_STATE, cells);
    return clean;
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
        (schema->pairs && reading->progress->layout.pairs_in_line) ||
        2 * count >= syntax->columns * (syntax->rows + 1))
        return false;
    return clean || reading->progress->pending.rows > 0 || count == syntax->columns ||
           text_size(part) == syntax->columns || content_of(syntax, part) != CONTENT_WORDS;
}

static bool check_fit(const Reading *reading, const Parsed *parsed, Error *error)
{
    const Fields *fields = &parsed->fields;
    if (fields->unclosed)
        return FAIL(error, "the %c is never closed", fields->unclosed);
    if (fields->misdelimited)
        return FAIL(error, "the fields are not separated by spaces alone, as in the first records");
    if (reading->schema->columns.given && reading->schema->labelled &&
        !fields->parts[PART_ID].start)
        return FAIL(error, "the line ends before the label's column");
    if (text_size(fields->parts[PART_ID]) > MAX_LABEL)
        return FAIL(error, "the label is longer than %d bytes", MAX_LABEL);
    if (fields->has_surplus && reading->schema->columns.given)
        return FAIL(error, "the line has more columns than the header's %u",
                    reading->progress->layout.width);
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
        !reading->progress->layout.pairs_in_line && !parsed->fields.misdelimited)
        parsed->holds = HOLDS_START;
    if (!clean)
        return false;
    if (!state_from_cells(syntax, cells->values, cells->count, parsed->states[0], error)) {
        if (is_double && !schema->pairs)
            error_append(error, "; a start and a goal need --pairs");
        return false;
    }
    return !schema->pairs || parsed->holds == HOLDS_START ||
           (read_cells(reading, PART_GOAL, parsed, error) &&
            state_from_cells(syntax, cells->values, cells->count, parsed->states[1], error));
}

static bool read_parts(const Reading *reading, Parsed *parsed, Error *error)
{
    const Schema *schema = reading->schema;
    if (schema->scramble)
        return check_fit(reading, parsed, error) &&
               scramble_read(reading, parsed->fields.parts[PART_STATE], parsed->states[0], error);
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
    if (reading->progress->pending.rows > 0 && schema->syntax.in_rows)
        return FAIL(error, "expected a row of %u cells, found %u", schema->syntax.columns,
                    parsed->cells.count);
    return state_from_cells(&schema->syntax, parsed->cells.values, parsed->cells.count,
                            parsed->states[0], error);
}

/* Under --id, the later lines of a record need not repeat its label. */
static bool continues_unlabelled(const Reading *reading, Text line, Cells *cells)
{
    const Schema *schema = reading->schema;
    const Pending *pending = &reading->progress->pending;
    return schema->labelled && !schema->columns.given && (pending->rows || pending->has_start) &&
           cells_read(&schema->syntax, line, cells, NULL) &&
           (is_row_size(&schema->syntax, cells->count) ||
            (pending->has_start && is_state_size(&schema->syntax, cells->count)));
}

/* Recognises the mistakes that another option would mend. */
static void explain(const Reading *reading, Text line, Parsed *parsed)
{
    const Schema *schema = reading->schema;
    const Cells *cells = &parsed->cells;
    Error *cause = &parsed->flaw.cause;
    const bool plain = !has_fields(schema);
    if (schema->columns.given || parsed->fields.unclosed)
        return;
    if (plain && (is_moves_alone(schema) || cells->count == 2 * schema->syntax.puzzle->cells ||
                  (is_state_size(&schema->syntax, cells->count) && cells->count == cells->words)))
        return;
    if (schema->labelled && !is_moves_alone(schema) &&
        state_read(&schema->syntax, line, parsed->states[0], &(Error){.code = ERROR_NONE})) {
        error_set(cause, "the line is a state with no label before it, which --id expects, or a "
                         "cell is missing");
    } else if ((plain ? cells->words > 1 : parsed->fields.has_surplus) &&
               explain_surplus(schema, &reading->progress->layout, line, cause)) {
        parsed->flaw.kind = FAULT_COLUMNS;
        parsed->holds = HOLDS_RECORD;
    }
}

void parse_line(const Reading *reading, Line line, Parsed *parsed)
{
    const Progress *progress = reading->progress;
    Error *error = flaw_at(&parsed->flaw, line.number);
    parsed->holds = HOLDS_RECORD;
    parsed->cells.count = parsed->cells.words = 0;
    const bool too_long = text_size(line.text) > MAX_LINE;
    if (too_long)
        line.text.end = line.text.start + MAX_LINE;
    if (continues_unlabelled(reading, line.text, &parsed->cells))
        parsed->fields = (Fields){.parts[PART_STATE] = line.text};
    else
        fields_split(reading->schema, &progress->layout, line.text, &parsed->fields);
    const bool good = read_parts(reading, parsed, error);
    if (too_long)
        error_set(error, "the line is longer than %d bytes", MAX_LINE);
    else if (line.number == progress->promises.doubtful_line)
        error_set(error,
                  "the line may be a state or the numbers of the columns; --header skips it, "
                  "and --lines answers it");
    else if (!good)
        explain(reading, line.text, parsed);
    else
        parsed->flaw.line = 0;
}
