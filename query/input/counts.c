#include "query/input/counts.h"

#include <inttypes.h>

/* Reads a line that is one number or two, and returns how many; 0 for any other line. */
static uint32_t read_numbers(const Schema *schema, Text line, Text *numbers)
{
    /* Such a line may be a label with no state. */
    if (schema->labelled && (csv_likely_delimiter(line) != ' ' || text_has(line, '"')))
        return 0;
    uint32_t count = 0;
    for (Text word; word = text_cut_word(&line), !text_is_empty(word); numbers[count++] = word)
        if (count == 2 || !text_is_number(word) ||
            text_size(word) + 1 >= schema->syntax.short_count)
            return 0;
    if (count < 2)
        return count;
    const bool could_be_record = schema->syntax.columns == 2 || schema->syntax.short_count <= 2 ||
                                 (schema->labelled && text_size(numbers[1]) > 1);
    return could_be_record || schema->syntax.rows == 0 || text_size(numbers[0]) > 2 ||
                   text_size(numbers[1]) > 2
               ? 0
               : count;
}

static bool is_own_size(const Schema *schema, Text line)
{
    Text numbers[2];
    return read_numbers(schema, line, numbers) == 2 &&
           text_number(numbers[0]) == schema->syntax.rows &&
           text_number(numbers[1]) == schema->syntax.columns;
}

static bool is_row(const StateSyntax *syntax, Text text)
{
    Cells cells;
    return cells_read(syntax, text, &cells, NULL) && is_row_size(syntax, cells.count);
}

/* The first row of a grid has another like it below, and no cell too often. */
static bool is_first_row(const Schema *schema, Text number, Text next)
{
    const Puzzle *puzzle = schema->syntax.puzzle;
    bool is_one = !schema->labelled && text_is_number(text_trim(next)) &&
                  is_row(&schema->syntax, number) && is_row(&schema->syntax, next);
    for (const char *at = number.start; puzzle->has_blank && at < number.end; at++)
        is_one &= memchr(puzzle->solved, *at - '0', puzzle->cells) &&
                  !(puzzle->distinct && text_has((Text){number.start, at}, *at));
    return is_one;
}

/* Whether the next line is a row of so many columns, and of no board of this puzzle's. */
static bool has_other_size(const Schema *schema, uint64_t columns, bool rows_given, Text next)
{
    const StateSyntax *syntax = &schema->syntax;
    uint32_t words = 0;
    for (Text rest = next; !text_is_empty(text_cut_word(&rest));)
        words++;
    return syntax->rows && !has_fields(schema) && words == columns && words > 1 &&
           (rows_given ||
            (!is_row(syntax, next) && words != syntax->columns && words + 1 < syntax->short_count));
}

bool counts_find(const Schema *schema, const Window *window, const Tried *line, Counts *counts)
{
    const StateSyntax *syntax = &schema->syntax;
    counts->last = NULL;
    counts->count_line = counts->count = counts->other_size.line = 0;
    for (line = skip_comments(line); !is_moves_alone(schema) && !schema->columns.given;
         line = skip_comments(line + 1)) {
        Text numbers[2];
        const uint32_t count = read_numbers(schema, line->text, numbers);
        if (count == 0 || (count == 1 && counts->count_line))
            return line->number || window->is_whole;
        const uint64_t rows = text_number(numbers[0]);
        const uint64_t columns = text_number(numbers[count - 1]);
        const Tried *next = skip_comments(line + 1);
        if (is_own_size(schema, line->text)) {
            counts->last = line;
            return true;
        }
        if (!is_own_size(schema, next->text) &&
            has_other_size(schema, columns, count == 2, next->text)) {
            error_set(flaw_at(&counts->other_size, line->number),
                      "the board is %" PRIu64 "x%" PRIu64 ", but this puzzle is %ux%u", rows,
                      columns, syntax->rows, syntax->columns);
            counts->last = line + MIN(rows, (uint64_t)(window->lines + window->count - 1 - line));
            return (uint64_t)(counts->last - line) == rows || window->is_whole;
        }
        if (count == 2 || is_first_row(schema, numbers[0], next->text))
            return next->number || window->is_whole;
        counts->last = line;
        counts->count_line = line->number;
        counts->count = rows;
    }
    return true;
}

void counts_check(const Reading *reading)
{
    const StateSyntax *syntax = &reading->schema->syntax;
    const Promises *promises = &reading->progress->promises;
    const uint64_t records = reading->progress->records;
    const bool is_side = syntax->rows && promises->count == syntax->rows &&
                         syntax->rows == syntax->columns && records == 1;
    if (promises->count_line && promises->count != records && !is_side)
        add_remark(reading, FAULT_FILE, promises->count_line,
                   "the lone number %" PRIu64
                   " was read as the count of records, but the file has %" PRIu64,
                   promises->count, records);
    else if (!promises->count_line && promises->last_title && records == 0)
        add_remark(reading, FAULT_FILE, promises->last_title,
                   "there is text but no state; a state is %u cells", syntax->puzzle->cells);
}
