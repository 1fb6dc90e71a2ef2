#include "query/input/csv.h"

char csv_likely_delimiter(Text text)
{
    const char *delimiter = DELIMITERS;
    while (delimiter[1] && !text_has(text, *delimiter))
        delimiter++;
    return *delimiter;
}

/* These two return what follows the partner of the text's first byte, or NULL if it has none. */
static const char *after_quotes(Text text)
{
    for (const char *at = text.start + 1; at < text.end; at++)
        if (*at == '"' && (++at == text.end || *at != '"'))
            return at;
    return NULL;
}

static const char *after_brackets(Text text)
{
    uint32_t depth = 0;
    for (const char *at = text.start; at < text.end && *at != '\n' && *at != '\r'; at++) {
        depth += byte_does(*at, OPENS);
        if (byte_does(*at, CLOSES) && --depth == 0)
            return at + 1;
    }
    return NULL;
}

CsvCursor csv_open(Text line, char delimiter)
{
    if (delimiter == '|') {
        line = text_trim(line);
        line.start += !text_is_empty(line) && *line.start == '|';
        line.end -= !text_is_empty(line) && line.end[-1] == '|';
    }
    return (CsvCursor){line, delimiter, false};
}

bool csv_next(CsvCursor *cursor, CsvField *field)
{
    Text rest = cursor->rest;
    const char delimiter = cursor->delimiter;
    while (rest.start < rest.end && *rest.start == ' ')
        rest.start++;
    if (cursor->ended || (delimiter == ' ' && text_is_empty(rest)))
        return false;
    const char first = (char)(text_is_empty(rest) ? '\0' : *rest.start);
    const char *grouped = first == '"'              ? after_quotes(rest)
                          : byte_does(first, OPENS) ? after_brackets(rest)
                                                    : rest.start;
    const char *end = grouped ? grouped : rest.end;
    while (end < rest.end && *end != delimiter)
        end++;
    field->value = field->raw = text_trim((Text){rest.start, end});
    field->unclosed = (char)(grouped ? '\0' : first);
    field->is_stray = false;
    if (first == '"' && grouped == field->raw.end)
        field->value = (Text){rest.start + 1, grouped - 1};
    else if (first == '"' && grouped)
        field->is_stray = text_has((Text){rest.start, grouped}, delimiter);
    cursor->ended = end == rest.end;
    cursor->rest.start = cursor->ended ? end : end + 1;
    return true;
}

size_t csv_unquote(Text text, char delimiter, char joint, char *out)
{
    CsvCursor cursor = {text, delimiter, false};
    size_t size = 0;
    for (CsvField field; csv_next(&cursor, &field);) {
        const bool quoted = field.value.start != field.raw.start;
        for (const char *at = field.value.start; at < field.value.end; at++) {
            while (*at == '\r' && (at[1] == '\r' || at[1] == '\n'))
                at++;
            out[size++] = (char)(*at == '\r' ? '\n' : *at);
            at += quoted && *at == '"';
        }
        if (!cursor.ended)
            out[size++] = joint;
    }
    return size;
}

uint32_t csv_width(Text line, char delimiter)
{
    CsvCursor cursor = csv_open(line, delimiter);
    uint32_t width = 0;
    CsvField field;
    for (uint32_t column = 1; csv_next(&cursor, &field); column++)
        width = text_is_empty(field.value) ? width : column;
    return width;
}
