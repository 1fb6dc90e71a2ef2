#include "query/input/lines.h"

#include "lib/base/vector.h"
#include "query/input/fields.h"
#include "query/input/source.h"

enum { MAX_QUOTED_LINES = 100 };

static const char *find_line_end(const char *at)
{
    for (;; at += VECTOR_SIZE) {
        const Vector bytes = vector_load(at);
        const uint32_t place = vector_first((Vector)((bytes == '\n') | (bytes == '\r')));
        if (place < VECTOR_SIZE)
            return at + place;
    }
}

/* Whether some line of a quoted text looks like a record of its own. */
static bool hides_record(const Schema *schema, char delimiter, Text quoted)
{
    for (Text line = quoted; line.start < quoted.end; line.start = after_line_end(line.end)) {
        line.end = find_line_end(line.start);
        line.end = MIN(line.end, quoted.end);
        if (text_has(line, delimiter) &&
            find_state_columns(&schema->syntax, line, delimiter, 1).first > 0)
            return true;
    }
    return false;
}

typedef enum { QUOTES_CLOSED, QUOTES_OPEN, QUOTES_STRAY } Quotes;

/* A quote is a stray one if the field that it starts runs over a line break, and then goes on after
 * its closing quote or has swallowed a record. */
static Quotes check_quotes(const Schema *schema, char delimiter, Text text)
{
    CsvCursor cursor = csv_open(text, delimiter);
    for (CsvField field; csv_next(&cursor, &field);) {
        if (field.unclosed == '"')
            return QUOTES_OPEN;
        if (find_line_end(field.raw.start) < field.raw.end &&
            (field.value.start == field.raw.start || hides_record(schema, delimiter, field.value)))
            return QUOTES_STRAY;
    }
    return QUOTES_CLOSED;
}

bool lines_next(const Schema *schema, const Layout *layout, Lines *lines, Line *line)
{
    if (text_is_empty(lines->rest))
        return false;
    *line = (Line){{lines->rest.start, find_line_end(lines->rest.start)}, lines->passed + 1};
    uint64_t count = 1;
    if (layout->delimiter && !schema->lines && text_has(line->text, '"') &&
        (layout->delimiter != ' ' || !line_is_comment(schema, layout, line->text))) {
        Text longer = line->text;
        Quotes quotes = check_quotes(schema, layout->delimiter, longer);
        while (quotes == QUOTES_OPEN && count < MAX_QUOTED_LINES && text_size(longer) <= MAX_LINE) {
            if (after_line_end(longer.end) == lines->rest.end) {
                if (!lines->ends_file)
                    return false;
                break;
            }
            longer.end = find_line_end(after_line_end(longer.end));
            quotes = check_quotes(schema, layout->delimiter, longer);
            count++;
        }
        /* A quote that is never closed spoils only its own line. */
        if (quotes == QUOTES_CLOSED && text_size(longer) <= MAX_LINE)
            line->text = longer;
        else
            count = 1;
    }
    lines->rest.start = after_line_end(line->text.end);
    lines->passed += count;
    return true;
}

bool line_is_empty(Text line)
{
    const Text whole = text_trim(line);
    return text_is_empty(text_cut_word(&line)) && text_is_empty(line) && !text_is(whole, "\"\"");
}

/* A lone dash or two may be a missing value, and so is no ruler. */
static bool is_ruler(Text line)
{
    uint32_t strokes = 0;
    for (const char *at = line.start; at < line.end; at++) {
        if (*at == '\0' || !strchr("-=+|: \t", *at))
            return false;
        strokes += (*at == '-' || *at == '=') && at > line.start && at[-1] > ' ';
    }
    return strokes >= 2;
}

bool line_is_decoration(Text line)
{
    line = text_trim(line);
    if (text_size(line) >= 3 && memcmp(line.start, "```", 3) == 0)
        return !text_has(line, csv_likely_delimiter(line));
    if (text_is_empty(line) || *line.start != '(')
        return is_ruler(line);
    return text_is_number(text_cut_word(&line)) &&
           text_is_any(line, (const char *const[]){" row)", " rows)", NULL});
}

bool line_is_comment(const Schema *schema, const Layout *layout, Text line)
{
    line = text_trim(line);
    return text_starts_comment(line) &&
           (!schema->labelled || line.start[1] == ' ' ||
            !text_has(line,
                      (char)(layout->delimiter ? layout->delimiter : csv_likely_delimiter(line))));
}
