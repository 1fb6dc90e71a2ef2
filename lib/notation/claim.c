#include "lib/notation/claim.h"

/* These may surround a stated distance, in a file of any dialect. */
INLINE bool is_padding(char byte)
{
    return (uint8_t)byte <= ' ' || byte == ',' || byte == ';' || byte == '"';
}

static const char *skip_padding(const char *at, const char *end)
{
    while (at < end && is_padding(*at))
        at++;
    return at;
}

static Claim claim_in_words(Text text)
{
    static const char *const words[] = {"unsolvable", "none", "no solution", "impossible"};
    while (text.end > text.start && is_padding(text.end[-1]))
        text.end--;
    for (size_t i = 0; i < LENGTH(words); i++)
        if ((*text.start | 0x20) == *words[i] && text_is(text, words[i]))
            return (Claim){text, -1, {text.end, text.end}};
    return (Claim){0};
}

/* A spreadsheet writes 3 as 3.0. */
Claim claim_read(Text answer)
{
    const char *start = skip_padding(answer.start, answer.end);
    if (start == answer.end)
        return (Claim){0};
    const bool negative = *start == '-';
    Text digits = {start + negative, start + negative};
    while (digits.end < answer.end && is_digit(*digits.end))
        digits.end++;
    if (text_size(digits) == 0)
        return claim_in_words((Text){start, answer.end});
    const char *end = digits.end;
    if (end < answer.end && *end == '.')
        for (end++; end < answer.end && *end == '0';)
            end++;
    if (end < answer.end && !is_padding(*end))
        return (Claim){0};
    const char *rest = skip_padding(end, answer.end);
    /* The moves keep the quote that opens them. */
    rest -= rest < answer.end && rest[-1] == '"';
    const int64_t size = (int64_t)MIN(text_number(digits), INT64_MAX);
    return (Claim){{start, end}, !negative ? size : size == 1 ? -1 : INT64_MIN, {rest, answer.end}};
}
