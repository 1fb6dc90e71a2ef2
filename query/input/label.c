#include "query/input/label.h"

static const char separators[] = "\t;,| ";

static Text trimmed(Text text)
{
    while (text.start < text.end && *text.start == ' ')
        text.start++;
    while (text.start < text.end && text.end[-1] == ' ')
        text.end--;
    return text;
}

/* Cuts a quoted label off the front, if there is one. */
static bool take_quoted(Text *text, Label *label)
{
    if (text->start == text->end || *text->start != '"')
        return false;
    for (const char *at = text->start + 1; at < text->end; at++) {
        if (*at != '"')
            continue;
        if (++at < text->end && *at == '"')
            continue;
        *label = (Label){{text->start + 1, at - 1}, true};
        text->start = at;
        return true;
    }
    return false;
}

/* Cuts off what comes before the first `separator`, if there is one. */
static bool take_until(Text *text, char separator, Label *label)
{
    const char *at = memchr(text->start, separator, text_size(*text));
    if (!at)
        return false;
    *label = (Label){trimmed((Text){text->start, at}), false};
    text->start = at + 1;
    return true;
}

Label label_before_moves(Text *text)
{
    *text = trimmed(*text);
    Label label = {*text, false};
    bool taken = take_quoted(text, &label);
    for (const char *separator = separators; *separator && !taken; separator++)
        taken = take_until(text, *separator, &label);
    if (!taken)
        text->start = text->end;
    return label;
}

bool line_has_whole_count(const Grammar *grammar, const Line *line)
{
    const uint32_t cells = grammar->puzzle->cells;
    return line->count == cells || line->count == states_per_record(grammar) * cells ||
           (grammar->grids && line->count == grammar->puzzle->columns);
}

/* The more cells a reading explains, the likelier it is the one meant. */
static uint32_t merit(const Grammar *grammar, const Line *line)
{
    if (!line_has_whole_count(grammar, line))
        return line->fault.kind == FAULT_NONE && line->count > 0;
    return 2 * line->count + (line->fault.kind == FAULT_NONE);
}

Label line_parse_labelled(const Grammar *grammar, Text text, Line *line)
{
    text = trimmed(text);
    Text rest = text;
    Label best = label_before_moves(&rest);
    line_parse(grammar, rest, line);
    const uint32_t perfect = 2 * states_per_record(grammar) * grammar->puzzle->cells + 1;
    for (const char *separator = separators; *separator; separator++) {
        if (best.quoted || merit(grammar, line) == perfect)
            break;
        Label label;
        Line trial;
        rest = text;
        if (!take_until(&rest, *separator, &label))
            continue;
        line_parse(grammar, rest, &trial);
        if (merit(grammar, &trial) > merit(grammar, line)) {
            *line = trial;
            best = label;
        }
    }
    return best;
}

size_t label_unquote(Label label, char *out)
{
    size_t size = 0;
    for (const char *at = label.text.start; at < label.text.end; at++) {
        out[size++] = *at;
        at += label.quoted && *at == '"';
    }
    return size;
}
