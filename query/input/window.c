#include "query/input/window.h"

#include "lib/notation/claim.h"
#include "query/input/names.h"

enum { MOST_LINES = 1024, MOST_BYTES = 256 << 10 };

/* An empty answer is good beside a state. Without one, it would make a good line of any title. */
static bool has_readable_answer(const Reading *reading, Parsed *parsed)
{
    const Text answer = part_value(reading->layout, parsed->fields.parts[PART_ANSWER]);
    if (text_is_empty(answer))
        return !reading->schema->answered;
    return claim_read(answer).text.start ||
           was_read(replay_answer(reading->schema->moves, answer, parsed->states[0]).end);
}

static void try_line(const Reading *reading, Line line, Tried *tried)
{
    const Schema *schema = reading->schema;
    Parsed parsed;
    parse_line(reading, line, &parsed);
    const bool is_read = !parsed.flaw.line && (parsed.holds != HOLDS_ROW || schema->syntax.in_rows);
    tried->holds = parsed.holds;
    tried->is_good = is_read && has_readable_answer(reading, &parsed);
    tried->has_state = schema->answered ? tried->is_good : is_read;
}

void window_read(const Reading *reading, Lines lines, char delimiter, uint32_t wanted,
                 Window *window)
{
    const Schema *schema = reading->schema;
    Layout *layout = reading->layout;
    const Lines start = lines;
    const bool needs_names = schema->columns.by_name && !layout->past_top;
    bool follows_empty = false;
    layout->delimiter = delimiter;
    if (!layout->past_top)
        layout->reordered[0] = layout->reordered[1] = 0;
    *window = (Window){.memory = window->memory};
    window->memory.size = 0;
    for (Line line; !window->is_whole && lines_next(schema, layout, &lines, &line);) {
        window->is_whole = lines.passed - start.passed >= MOST_LINES ||
                           lines.rest.start - start.rest.start > MOST_BYTES;
        if (!reading->every_line_counts &&
            (line_is_empty(line.text) || line_is_decoration(line.text))) {
            follows_empty |= line_is_empty(line.text);
            continue;
        }
        Tried tried = {line.text, line.number, .is_comment = line_is_skipped(reading, line),
                       .follows_empty = follows_empty};
        if (needs_names && bind_columns(schema, line.text, layout, &(Error){.code = ERROR_NONE})) {
            window->has_names = true;
        } else if (!tried.is_comment && window->has_names == needs_names) {
            try_line(reading, line, &tried);
        }
        /* The lines below a header may be good only in the order that it gives. */
        if (!layout->past_top && !tried.has_state && window->good == 0 &&
            names_each_cell(schema, layout, line.text, false))
            follow_cell_names(schema, line.text, layout);
        buffer_append(&window->memory, &tried, sizeof tried);
        follows_empty &= tried.is_comment;
        window->count++;
        window->good += tried.is_good;
        window->has_delimiter |= !tried.is_comment && text_has(line.text, delimiter);
        window->has_bare_line |= !tried.is_comment && csv_likely_delimiter(line.text) == ' ';
        window->is_whole |= (window->voters += !tried.is_comment) == wanted;
    }
    buffer_append(&window->memory, &(Tried){.text = NO_TEXT}, sizeof(Tried));
    window->lines = (const Tried *)window->memory.bytes;
    window->is_whole |= lines.ends_file;
    window->last_line = lines.passed;
}

const Tried *skip_comments(const Tried *line)
{
    while (line->is_comment)
        line++;
    return line;
}
