#include "lib/notation/text.h"

#include <strings.h>

#include "lib/base/text.h"

const uint8_t separators[256] = {
    [' '] = SEPARATES,
    ['\v'] = SEPARATES,
    ['\f'] = SEPARATES,
    ['"'] = SEPARATES,
    ['\''] = SEPARATES,
    [0x1A] = SEPARATES, /* the end of a file under DOS */
    ['\t'] = SEPARATES | DELIMITS,
    [','] = SEPARATES | DELIMITS,
    [';'] = SEPARATES | DELIMITS | ENDS_ROW,
    ['\n'] = SEPARATES | ENDS_ROW,
    ['\r'] = SEPARATES | ENDS_ROW,
    ['/'] = SEPARATES | ENDS_ROW,
    ['|'] = SEPARATES | DELIMITS | ENDS_ROW,
    ['['] = SEPARATES | ENDS_ROW | OPENS,
    ['('] = SEPARATES | ENDS_ROW | OPENS,
    ['{'] = SEPARATES | ENDS_ROW | OPENS,
    [']'] = SEPARATES | ENDS_ROW | CLOSES,
    [')'] = SEPARATES | ENDS_ROW | CLOSES,
    ['}'] = SEPARATES | ENDS_ROW | CLOSES,
};

uint32_t wide_separator(const char *at, const char *end)
{
    static const char *const wide[] = {
        u8"\u00A0", u8"\u2002", u8"\u2003", u8"\u2007", u8"\u2009",
        u8"\u200B", u8"\u202F", u8"\u3000", u8"\uFEFF", u8"\u2018",
        u8"\u2019", u8"\u201C", u8"\u201D", u8"\uFF0C", "\xA0", /* the no-break space of Latin-1 */
    };
    for (size_t i = 0; (uint8_t)*at >= 0x80 && i < LENGTH(wide); i++) {
        const size_t length = strlen(wide[i]);
        if ((size_t)(end - at) >= length && memcmp(at, wide[i], length) == 0)
            return (uint32_t)length;
    }
    return 0;
}

/* The length of the error that a spreadsheet left here in place of a value, or 0. */
static size_t spreadsheet_error(Text text)
{
    static const char *const errors[] = {"#N/A",  "#DIV/0!", "#NAME?",  "#NULL!", "#NUM!",
                                         "#REF!", "#VALUE!", "#SPILL!", "#CALC!", "#ERROR!"};
    for (size_t i = 0; !text_is_empty(text) && *text.start == '#' && i < LENGTH(errors); i++)
        if (text_size(text) >= strlen(errors[i]) &&
            memcmp(text.start, errors[i], strlen(errors[i])) == 0)
            return strlen(errors[i]);
    return 0;
}

bool text_starts_comment(Text text)
{
    return !text_is_empty(text) && *text.start == '#' && !spreadsheet_error(text);
}

INLINE uint32_t separator_size(const char *at, const char *end)
{
    return (uint8_t)*at < 0x80 ? byte_does(*at, SEPARATES) : wide_separator(at, end);
}

INLINE Text cut_any_word(Text *text)
{
    const char *const end = text->end;
    const char *at = text->start;
    for (uint32_t size; at < end && (size = separator_size(at, end)) > 0;)
        at += size;
    const char *const start = at;
    while (at < end && *at != '#' && !separator_size(at, end)) {
        const uint32_t length = (uint8_t)*at < 0x80 ? 1 : utf8_length(at, end);
        at += MAX(length, 1);
    }
    if (at == start && at < end)
        at += spreadsheet_error((Text){at, end});
    text->start = at;
    return (Text){start, at};
}

/* Whether a word is part of what numpy prints around cells: array([1, 0, 3], dtype=uint8). */
static bool is_array_markup(Text word, const char *end)
{
    static const char *const calls[] = {"array", "np.array", "numpy.array", NULL};
    if (word.end == end || text_is_empty(word) || !is_letter(*word.start))
        return false;
    const Text key = {word.start, word.start + MIN(text_size(word), strlen("dtype="))};
    return *word.end == '(' ? text_is_any(word, calls) : *word.end == ')' && text_is(key, "dtype=");
}

Text text_cut_word(Text *text)
{
    Text word;
    do
        word = cut_any_word(text);
    while (is_array_markup(word, text->end));
    return word;
}

bool text_is(Text text, const char *word)
{
    return text_size(text) == strlen(word) && strncasecmp(text.start, word, text_size(text)) == 0;
}

bool text_is_any(Text text, const char *const *words)
{
    while (*words && !text_is(text, *words))
        words++;
    return *words != NULL;
}

bool text_is_missing(Text text)
{
    static const char *const words[] = {"NA",  "N/A", "N.A.", "<NA>",  "NaN",     "NULL", "None",
                                        "nil", "\\N", "-",    "error", "missing", NULL};
    return text_size(text) == spreadsheet_error(text) || text_is_any(text, words);
}

bool text_is_number(Text text)
{
    const char *at = text.start;
    while (at < text.end && is_digit(*at))
        at++;
    return at == text.end && at > text.start;
}

uint64_t text_number(Text text)
{
    uint64_t value = 0;
    for (const char *at = text.start; at < text.end; at++)
        value = value >= UINT64_MAX / 10 ? UINT64_MAX : value * 10 + (uint64_t)(*at - '0');
    return value;
}

Excerpt text_excerpt(Text text)
{
    Excerpt excerpt = {""};
    size_t size = text_size(text);
    if (size >= sizeof excerpt.text) {
        size = sizeof excerpt.text - sizeof "...";
        while (size > 0 && (text.start[size] & 0xC0) == 0x80)
            size--;
        memcpy(excerpt.text + size, "...", sizeof "...");
    }
    if (size > 0)
        memcpy(excerpt.text, text.start, size);
    return excerpt;
}
