#include "query/input/line.h"

#include <stdlib.h>

#include "lib/base/text.h"

/* A BREAK separates cells too, but says that a row ends there, unless every cell has one. */
typedef enum { PART_OF_FIELD, SEPARATOR, BREAK, COMMENT } Class;

static const uint8_t classes[256] = {
    [' '] = SEPARATOR, ['\t'] = SEPARATOR, ['\v'] = SEPARATOR, ['\f'] = SEPARATOR,
    [','] = SEPARATOR, ['"'] = SEPARATOR,  ['\''] = SEPARATOR, [0x1A] = SEPARATOR,
    ['\n'] = BREAK,    ['\r'] = BREAK,     ['/'] = BREAK,      [';'] = BREAK,
    ['|'] = BREAK,     ['['] = BREAK,      [']'] = BREAK,      ['('] = BREAK,
    [')'] = BREAK,     ['{'] = BREAK,      ['}'] = BREAK,      ['#'] = COMMENT,
};

/* How the state in hand is written. */
typedef struct {
    uint32_t position; /* in the state */
    uint32_t breaks, misplaced_breaks;
    bool together; /* every digit is a cell */
} Style;

/* Skips to the next field or comment, and says whether a BREAK was passed. */
INLINE bool skip_separators(Text *text)
{
    bool broken = false;
    while (text->start < text->end) {
        const Class class = classes[(uint8_t)*text->start];
        uint32_t length = class == SEPARATOR || class == BREAK;
        if ((uint8_t)*text->start >= 0x80)
            length = wide_separator(text->start, text->end);
        if (length == 0)
            break;
        broken |= class == BREAK;
        text->start += length;
    }
    return broken;
}

INLINE Text take_field(Text *text)
{
    const char *start = text->start;
    const char *at = start;
    while (at < text->end && classes[(uint8_t)*at] == PART_OF_FIELD) {
        if ((uint8_t)*at < 0x80) {
            at++;
        } else if (wide_separator(at, text->end)) {
            break;
        } else {
            const uint32_t length = utf8_length(at, text->end);
            at += MAX(length, 1);
        }
    }
    text->start = at;
    return (Text){start, at};
}

Text next_field(Text *text)
{
    skip_separators(text);
    return take_field(text);
}

/* The length of the error, such as #REF!, that a spreadsheet left here in place of a cell; or 0. */
static size_t spreadsheet_error(Text text)
{
    static const char *const errors[] = {"#N/A",  "#DIV/0!", "#NAME?",  "#NULL!", "#NUM!",
                                         "#REF!", "#VALUE!", "#SPILL!", "#CALC!", "#ERROR!"};
    for (size_t i = 0; text.start < text.end && i < LENGTH(errors); i++)
        if (text_size(text) >= strlen(errors[i]) &&
            memcmp(text.start, errors[i], strlen(errors[i])) == 0)
            return strlen(errors[i]);
    return 0;
}

bool line_is_comment(Text text)
{
    while (text.start < text.end && (*text.start == ' ' || *text.start == '\t'))
        text.start++;
    return text.start < text.end && *text.start == '#' && !spreadsheet_error(text);
}

static void note_fault(Line *line, Fault fault)
{
    if (line->fault.kind == FAULT_NONE)
        line->fault = fault;
}

static void check_breaks(const Puzzle *puzzle, const Style *style, Line *line)
{
    if (style->breaks == style->position - 1)
        return;
    const bool in_rows = style->misplaced_breaks == 0 && style->breaks == puzzle->rows - 1;
    if (in_rows != puzzle->in_rows)
        note_fault(line, (Fault){.kind = in_rows ? FAULT_ROWS_AMBIGUOUS : FAULT_UNEVEN_ROWS});
}

INLINE void add_cell(const Puzzle *puzzle, Style *style, Line *line, uint32_t value)
{
    line->cells[line->count++ % sizeof line->cells] = (uint8_t)value;
    if (++style->position < puzzle->cells)
        return;
    if (style->breaks > 0)
        check_breaks(puzzle, style, line);
    *style = (Style){.together = style->together};
}

INLINE bool is_cell_character(const Puzzle *puzzle, char byte)
{
    return is_digit(byte) || (puzzle->sliding && is_blank_mark(byte));
}

static Fault foreign_character(const char *at, const char *end)
{
    const uint32_t length = utf8_length(at, end);
    return fault_quoting(FAULT_CHARACTER, (Text){at, at + MAX(length, 1)});
}

/* Numerical tools write 3 as 3.0 or 3E+00. Returns a negative number for anything else. */
static double whole_decimal(Text field)
{
    char copy[32] = "";
    if (!is_digit(*field.start) || text_size(field) >= sizeof copy ||
        !(memchr(field.start, '.', text_size(field)) || memchr(field.start, '+', text_size(field))))
        return -1;
    char *end;
    const double value = strtod(memcpy(copy, field.start, text_size(field)), &end);
    return end == copy + text_size(field) && value <= UINT8_MAX && value == (uint8_t)value ? value
                                                                                           : -1;
}

static uint32_t read_odd_cell(const Puzzle *puzzle, Text field, Line *line)
{
    const char *at = field.start;
    if (text_size(field) == 1 && is_cell_character(puzzle, *at))
        return 0;
    if (whole_decimal(field) >= 0)
        return (uint32_t)whole_decimal(field);
    while (at < field.end && is_cell_character(puzzle, *at))
        at++;
    note_fault(line, at < field.end ? foreign_character(at, field.end)
                                    : fault_quoting(FAULT_RANGE, field));
    return 0;
}

INLINE uint32_t read_cell(const Puzzle *puzzle, Text field, Line *line)
{
    uint32_t value = 0;
    for (const char *at = field.start; at < field.end; at++) {
        value = value * 10 + (uint8_t)(*at - '0');
        if (!is_digit(*at) || value > UINT8_MAX)
            return read_odd_cell(puzzle, field, line);
    }
    return value;
}

INLINE void read_run(const Puzzle *puzzle, Text field, Style *style, Line *line)
{
    for (const char *at = field.start; at < field.end; at++) {
        if (!is_cell_character(puzzle, *at)) {
            if ((*at & 0xC0) == 0x80 && line->fault.kind == FAULT_CHARACTER)
                continue; /* the rest of a character that has been counted */
            note_fault(line, foreign_character(at, field.end));
        }
        add_cell(puzzle, style, line, is_digit(*at) ? (uint32_t)(*at - '0') : 0);
    }
}

/* A state's first field decides; "01" is a padded number, except on a board two cells wide. */
static bool runs_together(const Grammar *grammar, Text field)
{
    const bool padded =
        text_size(field) == 2 && *field.start == '0' && grammar->puzzle->columns != 2;
    uint32_t cell_characters = 0;
    for (const char *at = field.start; at < field.end; at++)
        cell_characters += is_cell_character(grammar->puzzle, *at);
    return !padded && cell_characters > 1 &&
           (cell_characters == text_size(field) || whole_decimal(field) < 0);
}

/* Under --check: whether the state is a short one, and this field is already the answer. */
static bool starts_answer(const Grammar *grammar, const Style *style, Text field)
{
    const Puzzle *puzzle = grammar->puzzle;
    if (style->position == 0)
        return false;
    if (style->together && grammar->grids && style->position % puzzle->columns != 0 &&
        style->breaks == 0 && style->position > puzzle->columns)
        return true;
    return is_word_letter(*field.start) &&
           (text_size(field) > 1 || style->position + 1 == puzzle->cells);
}

void line_parse(const Grammar *grammar, Text text, Line *line)
{
    const Puzzle *puzzle = grammar->puzzle;
    const uint32_t limit = grammar->check ? states_per_record(grammar) * puzzle->cells : UINT32_MAX;
    Style style = {0};
    line->count = line->fields = 0;
    line->fault.kind = FAULT_NONE;
    while (line->count < limit) {
        const bool broken = skip_separators(&text);
        Text field = take_field(&text);
        if (field.start == field.end) {
            field.end = text.start += spreadsheet_error(text);
            if (field.start == field.end)
                break;
            note_fault(line, fault_quoting(FAULT_CHARACTER, field));
        }
        if (grammar->check && starts_answer(grammar, &style, field))
            break;
        line->fields++;
        if (style.position == 0) {
            style.together =
                grammar->single_digits && text_size(field) > 1 && runs_together(grammar, field);
        } else if ((broken || style.together) && grammar->grids) {
            style.breaks++;
            style.misplaced_breaks += style.position % puzzle->columns != 0;
        }
        if (style.together)
            read_run(puzzle, field, &style, line);
        else
            add_cell(puzzle, &style, line, read_cell(puzzle, field, line));
    }
    if (line->count == puzzle->columns && style.together && line->fields > 1)
        note_fault(line, (Fault){.kind = FAULT_UNEVEN_ROWS});
    line->comment = text.start < text.end;
    line->answer = text;
}

Fault line_fault(const Grammar *grammar, const Line *line)
{
    const bool about_rows =
        line->fault.kind == FAULT_UNEVEN_ROWS || line->fault.kind == FAULT_ROWS_AMBIGUOUS;
    if (line->fault.kind != FAULT_NONE && (!about_rows || line->count == grammar->puzzle->cells))
        return line->fault;
    if (line->count != grammar->puzzle->cells)
        return fault_in_count(grammar->puzzle, line->cells, line->count);
    return fault_in_state(grammar->puzzle, line->cells);
}
