#include "lib/notation/text.h"

#include <strings.h>

#include "lib/base/text.h"

uint32_t wide_separator(const char *at, const char *end)
{
    static const char *const separators[] = {
        u8"\u00A0", u8"\u2002", u8"\u2003", u8"\u2007", u8"\u2009",
        u8"\u200B", u8"\u202F", u8"\u3000", u8"\uFEFF", u8"\u2018",
        u8"\u2019", u8"\u201C", u8"\u201D", u8"\uFF0C", "\xA0", /* the no-break space of Latin-1 */
    };
    for (size_t i = 0; (uint8_t)*at >= 0x80 && i < LENGTH(separators); i++) {
        const size_t length = strlen(separators[i]);
        if ((size_t)(end - at) >= length && memcmp(at, separators[i], length) == 0)
            return (uint32_t)length;
    }
    return 0;
}

bool text_is(Text text, const char *word)
{
    return text_size(text) == strlen(word) && strncasecmp(text.start, word, text_size(text)) == 0;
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
