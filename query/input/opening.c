#include "query/input/opening.h"

#include "query/input/boards.h"

/* The line's only field, if that is made of cells. */
static bool is_lone_run(Text text, Text *field)
{
    *field = next_field(&text);
    const Text second = next_field(&text);
    const char *at = field->start;
    while (at < field->end && is_cell_mark(*at))
        at++;
    return at == field->end && at > field->start && second.start == second.end;
}

static bool could_be_row(const Grammar *grammar, Text digits)
{
    const Puzzle *puzzle = grammar->puzzle;
    bool could = grammar->grids && grammar->single_digits && !grammar->labelled &&
                 !grammar->check && text_size(digits) == puzzle->columns;
    for (const char *at = digits.start; could && at < digits.end; at++)
        could = memchr(puzzle->solved, *at - '0', puzzle->cells) &&
                !(puzzle->distinct && memchr(digits.start, *at, (size_t)(at - digits.start)));
    return could;
}

/* Under --id a bad record has a word in it too. It is told by the digits after its label, or by
 * standing below the columns' names. */
static bool is_header(const Reading *reading, Text text)
{
    Opening *opening = &reading->framer->opening;
    if (!line_is_header(reading->grammar, text))
        return false;
    if (!reading->grammar->labelled)
        return true;
    label_before_moves(&text);
    const bool in_columns = text_size(text) > 0 && text.start[-1] != ' ';
    const Text second = next_field(&text);
    if (opening->has_columns || (text_size(second) > 2 && is_digit(*second.start)))
        return false;
    opening->has_columns = in_columns && text_size(second) > 0;
    return true;
}

bool opening_takes(const Reading *reading, Text text, const Line *line)
{
    const Grammar *grammar = reading->grammar;
    Opening *opening = &reading->framer->opening;
    const bool clean = line->fault.kind == FAULT_NONE && line_has_whole_count(grammar, line);
    if (!clean && is_header(reading, text)) {
        Fault note = fault_quoting(NOTE_HEADER, text);
        note.line = reading->framer->lines;
        if (!opening->has_header)
            record_add_remark(reading, &note);
        opening->has_header = true;
        return true;
    }
    Text digits;
    if (opening->number.kind != FAULT_NONE || !is_lone_run(text, &digits) ||
        !text_is_number(digits) || text_size(digits) + 1 >= grammar->puzzle->cells) {
        opening->passed = true;
        return false;
    }
    opening->number = fault_quoting(FAULT_RECORD_COUNT, digits);
    opening->number.line = reading->framer->lines;
    opening->value = text_number(digits);
    opening->maybe_row = could_be_row(grammar, digits);
    return true;
}

void opening_resolve(const Reading *reading, Text next)
{
    Opening *opening = &reading->framer->opening;
    const char *digits = opening->number.quote;
    Text field;
    opening->maybe_row = false;
    if (!is_lone_run(next, &field) || text_size(field) != reading->grammar->puzzle->columns)
        return;
    Line line;
    line_parse(reading->grammar, (Text){digits, digits + strlen(digits)}, &line);
    board_add_row(reading, (Label){0}, &line, NULL);
    reading->framer->unfinished.board.line = opening->number.line;
    opening->number.kind = FAULT_NONE;
    opening->passed = true;
}

void opening_check(const Reading *reading)
{
    const Puzzle *puzzle = reading->grammar->puzzle;
    const Framer *framer = reading->framer;
    const Opening *opening = &framer->opening;
    const bool is_side =
        opening->value == puzzle->rows && puzzle->rows == puzzle->columns && framer->records == 1;
    Fault fault = opening->number;
    fault.found = framer->records;
    if (fault.kind != FAULT_NONE && opening->value != framer->records && !is_side)
        record_add_remark(reading, &fault);
    else if (fault.kind == FAULT_NONE && opening->has_header && framer->records == 0)
        record_add_remark(reading, &(Fault){.kind = FAULT_NO_STATE, .line = framer->lines});
}
