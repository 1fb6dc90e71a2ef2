#include "query/input/records.h"

#include "query/input/advice.h"

/* Adds a state, or its flaw: a record, or under --pairs half of one. */
static void add_state(const Reading *reading, const uint8_t *state, const Flaw *flaw, uint64_t line)
{
    Pending *pending = reading->pending;
    const bool pairs = reading->schema->pairs;
    pending->has_start ^= pairs;
    if (pending->has_start) {
        pending->start_line = line;
        pending->start_flaw.line = 0;
        if (flaw->line)
            pending->start_flaw = *flaw;
        else
            memcpy(pending->start, state, reading->schema->syntax.puzzle->cells);
    } else if (pairs && pending->start_flaw.line) {
        record_reject(reading, &pending->start_flaw);
    } else if (flaw->line) {
        record_reject(reading, flaw);
    } else {
        record_add(reading, pairs ? pending->start : state, state, NO_TEXT);
    }
}

static void close_pair(const Reading *reading)
{
    Pending *pending = reading->pending;
    if (!pending->has_start)
        return;
    pending->has_start = false;
    if (!pending->start_flaw.line)
        error_set(flaw_at(&pending->start_flaw, pending->start_line), "this start has no goal%s",
                  reading->schema->labelled ? " under the same label" : "");
    record_reject(reading, &pending->start_flaw);
}

/* Whether the rows collected are a state. */
static bool read_board(const StateSyntax *syntax, const Pending *pending, uint8_t *state,
                       Error *error)
{
    if (pending->rows < syntax->rows && syntax->in_rows)
        return FAIL(error, "the board ends after %u of its %u rows", pending->rows, syntax->rows);
    if (pending->rows == syntax->rows && !syntax->in_rows)
        return refuse_rows(syntax, error);
    if (pending->out_of_step && syntax->in_rows)
        return FAIL(error, "after a bad board, the rows may be out of step; an empty line between "
                           "boards keeps them apart");
    return state_from_cells(syntax, pending->board, pending->rows * syntax->columns, state, error);
}

static void close_board(const Reading *reading, uint64_t line)
{
    Pending *pending = reading->pending;
    Flaw *flaw = &pending->board_flaw;
    if (pending->rows == 0)
        return;
    State state;
    if (!flaw->line && !read_board(&reading->schema->syntax, pending, state, &flaw->cause))
        flaw_at(flaw, pending->board_line);
    pending->rows = 0;
    pending->out_of_step |= flaw->line && pending->has_good_row;
    if (!pending->board_is_done)
        add_state(reading, state, flaw, line);
}

/* Under --pairs, one stray row is a row too many, and must not take the place of a whole board.
 * Only if it stands apart, where a goal belongs, is it what is left of one. */
static void drop_stray_row(const Reading *reading)
{
    Pending *pending = reading->pending;
    if (!reading->schema->pairs || reading->schema->syntax.rows <= 2 || pending->rows != 1 ||
        pending->board_flaw.line ||
        (pending->has_start && pending->start_line + 1 != pending->board_line))
        return;
    if (!pending->has_start || !pending->start_flaw.line)
        error_set(flaw_at(&pending->start_flaw, pending->board_line),
                  "this row belongs to no board");
    if (!pending->has_start)
        record_reject(reading, &pending->start_flaw);
    pending->rows = 0;
}

void records_finish(const Reading *reading)
{
    close_board(reading, 0);
    close_pair(reading);
    reading->pending->out_of_step = false;
}

/* Writes the line's label, and returns its size. One that is too long is cut short. */
static uint32_t copy_label(const Reading *reading, const Parsed *parsed, char *out)
{
    Text part = parsed->fields.parts[PART_ID];
    if (text_is_empty(part))
        return 0;
    part.end = part.start + MIN(text_size(part), MAX_LABEL);
    return (uint32_t)csv_unquote(part, reading->layout->delimiter, ' ', out);
}

/* A new label starts a new record. The first field of a bad row may be a cell, though. */
static bool has_new_label(const Reading *reading, const Parsed *parsed)
{
    const Pending *pending = reading->pending;
    const StateSyntax *syntax = &reading->schema->syntax;
    char label[MAX_LABEL];
    const uint32_t size = copy_label(reading, parsed, label);
    if (size == 0 ||
        (parsed->flaw.line && !is_state_size(syntax, parsed->cells.count) && is_digit(*label)))
        return false;
    return size != pending->label_size || memcmp(label, pending->label, size) != 0;
}

/* A goal keeps the label of its start. */
static void begin_state(const Reading *reading, const Parsed *parsed)
{
    Pending *pending = reading->pending;
    if (!pending->has_start)
        pending->label_size = copy_label(reading, parsed, pending->label);
}

static void add_row(const Reading *reading, const Parsed *parsed, uint64_t line)
{
    const StateSyntax *syntax = &reading->schema->syntax;
    Pending *pending = reading->pending;
    const bool bad = parsed->flaw.line != 0;
    /* Bad lines with no good row among them are more likely a state each than one board. */
    if (pending->rows == 0 || (bad && !pending->has_good_row)) {
        begin_state(reading, parsed);
        pending->rows = 0;
        pending->board_line = line;
        pending->board_flaw.line = 0;
        pending->has_good_row = false;
        /* No row may follow, and somebody may be waiting for the answer. */
        pending->board_is_done = bad;
        if (bad)
            add_state(reading, parsed->states[0], &parsed->flaw, line);
    }
    if (bad && !pending->board_flaw.line)
        pending->board_flaw = parsed->flaw;
    if (!bad)
        memcpy(pending->board + (size_t)pending->rows * syntax->columns, parsed->cells.values,
               syntax->columns * sizeof *pending->board);
    pending->has_good_row |= !bad;
    if (++pending->rows == syntax->rows)
        close_board(reading, line);
}

/* Deals with a comment or an empty line, after which rows are in step again. */
static bool skip_line(const Reading *reading, Line line)
{
    const Schema *schema = reading->schema;
    if (line_is_skipped(reading, line))
        return true;
    if (reading->every_line_counts || is_bare_moves(schema) || !line_is_empty(line.text))
        return false;
    drop_stray_row(reading);
    close_board(reading, line.number);
    if (reading->layout->pairs_set_apart)
        close_pair(reading);
    reading->pending->out_of_step = false;
    return true;
}

void records_take_line(const Reading *reading, Line line)
{
    Pending *pending = reading->pending;
    if (skip_line(reading, line))
        return;
    Parsed parsed;
    parse_line(reading, line, &parsed);
    if (line.number == reading->progress->promises.doubtful_line)
        error_set(flaw_at(&parsed.flaw, line.number),
                  "the line may be a state or the numbers of the columns; --header skips it, "
                  "and --lines answers it");
    else if (parsed.flaw.line)
        advise(reading, line, &parsed);
    /* Among stacked pairs, a state that a stray space has cut in two is still half a pair. */
    if (parsed.flaw.line && parsed.holds == HOLDS_RECORD && reading->layout->pairs_stacked &&
        (!parsed.fields.parts[PART_GOAL].start ||
         parsed.cells.count + 1 < reading->schema->syntax.short_count))
        parsed.holds = HOLDS_START;
    if (!is_between_records(pending) && has_new_label(reading, &parsed))
        records_finish(reading);
    if (parsed.holds == HOLDS_ROW) {
        add_row(reading, &parsed, line.number);
        return;
    }
    close_board(reading, line.number);
    pending->out_of_step &= !is_state_size(&reading->schema->syntax, parsed.cells.count);
    if (parsed.holds == HOLDS_RECORD)
        close_pair(reading);
    begin_state(reading, &parsed);
    if (parsed.holds == HOLDS_START)
        add_state(reading, parsed.states[0], &parsed.flaw, line.number);
    else if (parsed.flaw.line)
        record_reject(reading, &parsed.flaw);
    else
        record_add(reading, parsed.states[0], parsed.states[1], parsed.fields.parts[PART_ANSWER]);
}
