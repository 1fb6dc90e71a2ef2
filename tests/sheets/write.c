#include <stdarg.h>
#include <stdio.h>

#include "tests/sheets/sheet.h"

typedef struct {
    const Sheet *sheet;
    Buffer text;
    char delimiter;
    bool is_in_line;
} Writer;

PRINTF_LIKE(2, 3) static void put(Buffer *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text->size += (size_t)vsnprintf(buffer_room(text, 256), 256, format, arguments);
    va_end(arguments);
}

/* Moves between spaces need no quotes, as they are the rest of the line. */
static void put_field(Writer *writer, const char *value, bool is_moves)
{
    const Sheet *sheet = writer->sheet;
    const bool is_spaced = writer->delimiter == ' ';
    if (writer->is_in_line || sheet->has_outer_bars)
        put(&writer->text, sheet->is_padded ? " %c " : "%c", writer->delimiter);
    writer->is_in_line = true;
    const bool quoted = sheet->quotes_all || strpbrk(value, "\"\n") || (is_spaced && !*value) ||
                        (!*value && writer->delimiter == '|') ||
                        (*value != '[' && !(is_spaced && is_moves) &&
                         (strchr(value, writer->delimiter) || (is_spaced && strchr(value, ','))));
    put(&writer->text, "%s", quoted ? "\"" : "");
    for (; *value; value++)
        put(&writer->text, "%s%c", *value == '"' ? "\"" : "", *value);
    put(&writer->text, "%s", quoted ? "\"" : "");
}

static void end_line(Writer *writer)
{
    const Sheet *sheet = writer->sheet;
    const bool has_delimiter =
        sheet->ends_in_delimiter || (sheet->has_outer_bars && writer->is_in_line);
    put(&writer->text, "%.*s%s", has_delimiter, &writer->delimiter, sheet->line_end);
    writer->is_in_line = false;
}

static void put_line(Writer *writer, const char *text)
{
    put(&writer->text, "%s", text);
    if (*text == '#' || !*text)
        end_line(writer);
    else
        put(&writer->text, "%s", writer->sheet->line_end);
}

/* What stands in place of a whole state, or NULL. */
static const char *stand_in(const Sheet *sheet, const Row *row, Mistake mistake)
{
    static const char *const missing[] = {"", "NA", "N/A", "NaN", "NULL", "None", "#REF!"};
    static const char *const words[] = {"absent", "forgot", "TBD"};
    const uint32_t choice = (uint8_t)row->label[strlen(row->label) - 1] + row->victim;
    /* An empty state with nothing beside it would be an empty line. */
    if (mistake == MISSING)
        return sheet->column_count > 1 && !sheet->goal_below ? missing[choice % LENGTH(missing)]
                                                             : "NA";
    return mistake == WORDS ? words[choice % LENGTH(words)] : NULL;
}

static void put_state(Writer *writer, const Row *row, const uint8_t *state, Mistake mistake)
{
    static const char *const between[SPELLINGS] = {[TOGETHER] = "", [LIST] = ", ", [SPACED] = " "};
    const Sheet *sheet = writer->sheet;
    const uint32_t cells = sheet->schema.syntax.puzzle->cells;
    const bool is_split = column_width(sheet, PART_STATE) > 1;
    const char *instead = stand_in(sheet, row, mistake);
    Buffer field = {0};
    put(&field, "%s", sheet->spelling == LIST ? "[" : "");
    for (uint32_t place = 0; place < cells; place++) {
        const uint32_t cell = sheet->cells_backwards ? cells - 1 - place : place;
        const bool is_victim = cell == row->victim;
        if (is_victim && mistake == SHORT)
            continue;
        if (is_split)
            field.size = 0;
        else if (place > 0)
            put(&field, "%s", between[sheet->spelling]);
        if (is_victim && mistake == TYPO)
            put(&field, "o");
        else
            put(&field, "%u%s", state[is_victim && mistake == TWIN ? 0 : cell],
                sheet->spelling == DECIMALS ? ".0" : "");
        if (is_split)
            put_field(writer, instead && is_victim ? instead : field.bytes, false);
    }
    put(&field, "%s", sheet->spelling == LIST ? "]" : "");
    if (!is_split)
        put_field(writer, instead ? instead : field.bytes, false);
    buffer_free(&field);
}

static void put_column(Writer *writer, const Row *row, uint32_t column)
{
    const Sheet *sheet = writer->sheet;
    const bool is_goal = column == PART_GOAL;
    const Mistake mistake = is_goal == row->spoils_goal ? row->mistake : NO_MISTAKE;
    if (column == PART_STATE && sheet->schema.scramble) {
        char text[sizeof row->scramble + 2];
        snprintf(text, sizeof text, "%s%s", row->scramble, mistake == TYPO ? " Q" : "");
        put_field(writer, stand_in(sheet, row, mistake) ? stand_in(sheet, row, mistake) : text,
                  true);
    } else if (column == PART_STATE || is_goal) {
        if (is_goal && sheet->goal_below)
            end_line(writer);
        if (is_goal && sheet->goal_below && sheet->schema.labelled)
            put_field(writer, row->label, false);
        put_state(writer, row, row->states[is_goal], mistake);
    } else {
        put_field(writer,
                  column == PART_ID ? row->label
                  : column == NOTE  ? row->note
                                    : row->answer,
                  column == PART_ANSWER);
    }
}

static void put_row(Writer *writer, const Row *row)
{
    const Sheet *sheet = writer->sheet;
    if (row->mistake == OPEN_QUOTE)
        put(&writer->text, "\"");
    if (row->mistake == OTHER_DELIMITER)
        writer->delimiter = sheet->delimiter == ';' ? ',' : ';';
    for (uint32_t i = 0; i + (row->mistake == LOST_GOAL) < sheet->column_count; i++)
        put_column(writer, row, sheet->columns[i]);
    if (row->mistake == SURPLUS && sheet->ends_in_delimiter && sheet->delimiter != ' ')
        put_field(writer, "", false);
    if (row->mistake == SURPLUS)
        put_field(writer, "more", false);
    end_line(writer);
    writer->delimiter = sheet->delimiter;
    if (sheet->goal_below)
        put_line(writer, "");
    if (row->line_below)
        put_line(writer, row->line_below);
}

static void put_header(Writer *writer)
{
    const Sheet *sheet = writer->sheet;
    put(&writer->text, "%s", sheet->has_hash ? "# " : "");
    for (uint32_t i = 0; i < sheet->column_count; i++) {
        const uint32_t width = column_width(sheet, sheet->columns[i]);
        for (uint32_t cell = 0; cell < width; cell++) {
            char name[32];
            snprintf(name, sizeof name, width > 1 ? "%s%u" : "%s",
                     column_name(sheet, sheet->columns[i]),
                     sheet->cells_backwards ? width - cell : cell);
            put_field(writer, name, false);
        }
    }
    end_line(writer);
}

Buffer sheet_write(const Sheet *sheet)
{
    Writer writer = {.sheet = sheet, .delimiter = sheet->delimiter};
    put(&writer.text, "%s", sheet->has_mark ? "\xEF\xBB\xBF" : "");
    if (sheet->has_title) {
        put_field(&writer, "Results", false);
        end_line(&writer);
    }
    if (sheet->has_header)
        put_header(&writer);
    if (sheet->has_ruler)
        put_line(&writer, sheet->has_outer_bars ? "|---|:-:|" : "------+-----");
    for (uint32_t number = 0; number < sheet->row_count; number++)
        put_row(&writer, &sheet->rows[number]);
    if (sheet->has_footer)
        put_line(&writer, "(12 rows)");
    return writer.text;
}
