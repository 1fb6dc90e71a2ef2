#include "query/input/framer.h"

#include "query/input/boards.h"
#include "query/input/opening.h"

void framer_start(Framer *framer, bool at_top)
{
    memset(framer, 0, offsetof(Framer, unfinished.label));
    framer->opening.passed = !at_top;
}

static void take_scramble(const Reading *reading, Text text)
{
    const Grammar *grammar = reading->grammar;
    if (line_is_comment(text) && !reading->operands)
        return;
    record_begin(reading, grammar->labelled ? label_before_moves(&text) : (Label){0});
    State state;
    memcpy(state, grammar->frame->fixed, sizeof state);
    const Replay replay = replay_moves(grammar->moves, text, state);
    Fault fault = {.kind = FAULT_NONE};
    if (replay.end != REPLAY_DONE)
        fault = fault_quoting(
            replay.end == REPLAY_UNKNOWN ? FAULT_UNKNOWN_MOVE : FAULT_ILLEGAL_MOVE, replay.culprit);
    fault.found = replay.length;
    fault.line = reading->framer->lines;
    record_add_state(reading, state, &fault, text);
}

static bool is_unfinished(const Reading *reading)
{
    return reading->framer->unfinished.board.rows || reading->framer->unfinished.half.rows;
}

/* Under --id, the later lines of a record need not repeat its label. */
static Label parse(const Reading *reading, Text text, Line *line)
{
    const Grammar *grammar = reading->grammar;
    const bool bare = !grammar->labelled || line_is_comment(text);
    if (bare || is_unfinished(reading)) {
        line_parse(grammar, text, line);
        const bool is_row = grammar->grids && line->count == grammar->puzzle->columns;
        const bool is_goal =
            reading->framer->unfinished.half.rows && line->count == grammar->puzzle->cells;
        if (bare || (line->fault.kind == FAULT_NONE && (is_row || is_goal)))
            return (Label){.text = {text.start, text.start}};
    }
    const Label label = line_parse_labelled(grammar, text, line);
    Text name = label.text;
    const Text word = next_field(&name);
    line->fields += word.start < word.end;
    return label;
}

/* A new label starts a new record. A bad line's first field may be a cell and no label, though. */
static void close_if_relabelled(const Reading *reading, Label label, const Line *line)
{
    const bool may_be_cells = !line_has_whole_count(reading->grammar, line) &&
                              text_size(label.text) > 0 && is_cell_mark(*label.text.start);
    if (is_unfinished(reading) && !may_be_cells && record_has_other_label(reading, label)) {
        board_close(reading);
        record_close_pair(reading);
        reading->framer->unfinished.spoiled = false;
    }
}

static void parse_as(const Grammar *grammar, Text text, Line *line)
{
    if (grammar->labelled)
        line_parse_labelled(grammar, text, line);
    else
        line_parse(grammar, text, line);
}

/* Words after a whole state are a column too many, not a mistyped cell. */
static void explain_trailing_words(Grammar grammar, Text text, Fault *fault)
{
    Line line;
    grammar.check = true; /* which stops after the states */
    parse_as(&grammar, text, &line);
    const Text extra = next_field(&line.answer);
    if (text_size(extra) > 0 && line_fault(&grammar, &line).kind == FAULT_NONE)
        *fault = fault_quoting(FAULT_TRAILING, extra);
}

/* Recognises the two mistakes that --id, or leaving it out, would mend. */
static Fault explain(const Reading *reading, Text text, const Line *line)
{
    Grammar other = *reading->grammar;
    const uint32_t cells = other.puzzle->cells;
    const bool has_extra = line->count > cells || line->fault.kind != FAULT_NONE;
    Fault fault = line_fault(&other, line);
    if (other.labelled || (line->fields > 1 && has_extra && line->count != 2 * cells)) {
        Line reread;
        other.labelled = !other.labelled;
        parse_as(&other, text, &reread);
        if (reread.count == cells && line_fault(&other, &reread).kind == FAULT_NONE)
            fault = (Fault){.kind = other.labelled ? FAULT_EXTRA_COLUMN : FAULT_NO_LABEL,
                            .found = cells + 1};
    }
    if (fault.kind == FAULT_CHARACTER && line->count > cells)
        explain_trailing_words(*reading->grammar, text, &fault);
    fault.line = reading->framer->lines;
    return fault;
}

static void take_states(const Reading *reading, Label label, Text text, const Line *line)
{
    const Puzzle *puzzle = reading->grammar->puzzle;
    board_close(reading);
    reading->framer->unfinished.spoiled = false;
    if (line->count > puzzle->cells)
        record_close_pair(reading);
    record_begin(reading, label);
    for (const uint8_t *state = line->cells; state < line->cells + line->count;
         state += puzzle->cells) {
        Fault fault = line->fault.kind != FAULT_NONE ? line->fault : fault_in_state(puzzle, state);
        if (fault.kind != FAULT_NONE && reading->grammar->check && !reading->grammar->pairs)
            fault = explain(reading, text, line);
        fault.line = reading->framer->lines;
        record_add_state(reading, state, &fault, line->answer);
    }
}

/* Nearer to two states than to one; one unbroken run of digits must be very near. */
static bool resembles_pair(const Line *line, uint32_t cells)
{
    return 2 * line->count > 3 * cells && (line->fields > 1 || line->count + 1 >= 2 * cells);
}

/* A bad line that is no row. */
static void take_bad_line(const Reading *reading, Label label, const Fault *fault,
                          bool whole_record)
{
    board_close(reading);
    if (whole_record)
        record_close_pair(reading);
    record_begin(reading, label);
    if (whole_record)
        record_add_fault(reading, fault);
    else
        record_add_state(reading, reading->grammar->puzzle->solved, fault, (Text){"", ""});
}

static void take_long_line(const Reading *reading, Text text)
{
    Text rest = {text.start, text.start + MAX_LINE / 8};
    const Label label = label_before_moves(&rest);
    reading->framer->opening.passed = true;
    take_bad_line(reading, text_size(rest) > 0 ? label : (Label){0},
                  &(Fault){.kind = FAULT_LONG_LINE, .line = reading->framer->lines}, false);
}

/* Words between boards are no part of one, unless they have the very shape of a row. */
static bool counts_as_row(const Reading *reading, Text text, const Line *line)
{
    const Grammar *grammar = reading->grammar;
    const Puzzle *puzzle = grammar->puzzle;
    if (!grammar->grids || grammar->check || line->fields == 0 ||
        2 * line->count >= puzzle->columns + puzzle->cells)
        return false;
    return reading->framer->unfinished.board.rows > 0 || line->fault.kind == FAULT_NONE ||
           line->count == puzzle->columns || text_size(text) == puzzle->columns ||
           !line_is_header(grammar, text);
}

static void take_cells(const Reading *reading, Label label, Text text, const Line *line)
{
    const Grammar *grammar = reading->grammar;
    const uint32_t cells = grammar->puzzle->cells;
    if (grammar->labelled)
        close_if_relabelled(reading, label, line);
    if (line->count == states_per_record(grammar) * cells ||
        (line->count == cells && !grammar->check)) {
        take_states(reading, label, text, line);
        return;
    }
    const bool is_row = counts_as_row(reading, text, line);
    if (is_row && line->count == grammar->puzzle->columns && line->fault.kind == FAULT_NONE) {
        board_add_row(reading, label, line, NULL);
        return;
    }
    Fault fault = explain(reading, text, line);
    if (fault.kind == FAULT_NONE)
        fault.kind = FAULT_NO_GOAL; /* under --check, a pair shares its line */
    if (is_row)
        board_add_row(reading, label, line, &fault);
    else
        take_bad_line(reading, label, &fault, grammar->check || resembles_pair(line, cells));
}

void framer_take_line(const Reading *reading, Text text)
{
    Framer *framer = reading->framer;
    framer->lines++;
    if (framer->opening.maybe_row && !line_is_comment(text))
        opening_resolve(reading, text);
    if (text_size(text) > MAX_LINE) {
        take_long_line(reading, text);
        return;
    }
    if (reading->grammar->scramble) {
        take_scramble(reading, text);
        return;
    }
    Line line;
    const Label label = parse(reading, text, &line);
    if (line.fields > 0 || reading->operands) {
        if (framer->opening.passed || !opening_takes(reading, text, &line))
            take_cells(reading, label, text, &line);
    } else if (!line.comment) {
        board_end_run(reading);
    }
}

void framer_finish(const Reading *reading, bool cut_short)
{
    board_close(reading);
    record_close_pair(reading);
    if (!cut_short)
        opening_check(reading);
}

void framer_adopt(Framer *framer, const Framer *guess, Batch *batch)
{
    Unfinished *unfinished = &framer->unfinished;
    memcpy(unfinished, &guess->unfinished,
           offsetof(Unfinished, label) + guess->unfinished.label_size);
    unfinished->board.line += framer->lines;
    unfinished->board.fault.line += framer->lines;
    unfinished->half.line += framer->lines;
    unfinished->half.fault.line += framer->lines;
    for (size_t i = 0; i < batch_fault_count(batch); i++)
        batch_faults(batch)[i].line += framer->lines;
    framer->lines += guess->lines;
    framer->records += guess->records;
}
