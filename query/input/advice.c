#include "query/input/advice.h"

static void append_range(Error *error, const char *role, ColumnRange range)
{
    error_append(error, "%s=%u", role, range.first);
    if (range.last > range.first)
        error_append(error, "-%u", range.last);
}

/* If the line would be a record but for its other columns, says which --columns would read it. */
static bool explain_surplus(const Schema *schema, const Layout *layout, Text line, Error *error)
{
    const char delimiter =
        (char)(has_fields(schema) ? layout->delimiter : csv_likely_delimiter(line));
    const uint32_t after_label = schema->labelled ? 2 : 1;
    const ColumnRange state =
        is_moves_alone(schema) ? (ColumnRange){after_label, after_label}
                               : find_state_columns(&schema->syntax, line, delimiter, after_label);
    if (state.first == 0)
        return false;
    const ColumnRange goal =
        schema->pairs ? find_state_columns(&schema->syntax, line, delimiter, state.last + 1)
                      : state;
    if (goal.first == 0)
        return false;
    error_set(error, "there are more columns than a record has:");
    append_columns(error, *layout->header ? text_of(layout->header) : line, delimiter);
    error_append(error, "; choose among them, as in --columns %s", state.first > 1 ? "id=1," : "");
    append_range(error, role_names[main_part(schema)], state);
    if (schema->pairs)
        append_range(error, ",goal", goal);
    if (schema->check && !schema->answered)
        error_append(error, ",answer=%u", goal.last + 1);
    if (state.first == 2 && !schema->labelled)
        error_append(error, "; an extra column in front needs --id, which takes it as a label");
    return true;
}

static const char *delimiter_name(char delimiter)
{
    static const char *const names[] = {"tabs", "commas", "semicolons", "bars", "spaces"};
    return names[strchr(DELIMITERS, delimiter) - DELIMITERS];
}

static bool has_words(Text text)
{
    while (text_size(text) > 1 && !(is_letter(text.start[0]) && is_letter(text.start[1])))
        text.start++;
    return text_size(text) > 1;
}

void advise(const Reading *reading, Line line, Parsed *parsed)
{
    const Schema *schema = reading->schema;
    const Layout *layout = reading->layout;
    const Cells *cells = &parsed->cells;
    const uint32_t size = schema->syntax.short_count;
    const Text text = text_trim(line.text);
    const char own = csv_likely_delimiter(text);
    Error *cause = &parsed->flaw.cause;
    /* A line with no fields has too many columns only if it has more cells than a state. */
    const bool has_surplus =
        has_fields(schema) ? parsed->fields.has_surplus && !schema->columns.given
                           : cells->words > 1 && !(is_state_size(&schema->syntax, cells->count) &&
                                                   cells->count == cells->words);
    if (text_size(text) > 2 && memcmp(text.start, "{\"", 2) == 0) {
        error_set(cause, "the line is JSON, which query does not read; take out the states first, "
                         "as with jq -c .state");
    } else if (parsed->fields.unclosed) {
        return;
    } else if (schema->labelled && !schema->columns.given && !is_moves_alone(schema) &&
               state_read(&schema->syntax, text, parsed->states[0], &(Error){.code = ERROR_NONE})) {
        error_set(cause, "the line is a state with no label before it, which --id expects, or a "
                         "cell is missing");
    } else if (layout->record_width > 1 && layout->delimiter && own != ' ' &&
               own != layout->delimiter &&
               (parsed->fields.misdelimited || !text_has(text, layout->delimiter))) {
        error_set(cause,
                  "the line has %s between its fields, but the file's first lines have %s; use one "
                  "delimiter throughout",
                  delimiter_name(own), delimiter_name(layout->delimiter));
    } else if (!has_fields(schema) && cells->count % size == 0 && cells->count > size &&
               !is_state_size(&schema->syntax, cells->count)) {
        error_append(
            cause,
            "; %seach state needs a line or a quoted operand of its own, as xargs -L 1 gives it",
            cells->count == 2 * size ? "a start and a goal need --pairs, and otherwise " : "");
    } else if (has_surplus && explain_surplus(schema, layout, line.text, cause)) {
        parsed->flaw.kind = FAULT_COLUMNS;
        parsed->holds = HOLDS_RECORD;
    }
    if (line.number == reading->progress->promises.first_line && has_words(text))
        error_append(cause, "; if this line is a header, --header skips it");
}
