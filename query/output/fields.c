#include "query/output/fields.h"

#include "lib/base/text.h"

#define ZEROS 0x3030303030303030

/* The eight digits of a number below 10^8, the first in the lowest byte. */
static uint64_t eight_digits(uint64_t number)
{
    const uint64_t front = (uint32_t)number / 10000;
    const uint64_t fours = front | (number - 10000 * front) << 32;
    const uint64_t hundreds = fours * 10486 >> 20 & 0x0000007F0000007F;
    const uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    const uint64_t tens = twos * 103 >> 10 & 0x000F000F000F000F;
    return tens | (twos - 10 * tens) << 8;
}

INLINE char *put_leading_digits(char *out, uint64_t number)
{
    const uint64_t digits = eight_digits(number);
    const uint32_t unused = lowest_bit(digits | (uint64_t)1 << 56) / 8;
    store_word(out, (digits | ZEROS) >> 8 * unused);
    return out + 8 - unused;
}

char *put_number(char *out, uint64_t number)
{
    const uint64_t limit = 100000000;
    if (number < limit)
        return put_leading_digits(out, number);
    uint64_t groups[2];
    size_t count = 0;
    for (; number >= limit; number /= limit)
        groups[count++] = number % limit;
    for (out = put_leading_digits(out, number); count > 0; out += 8)
        store_word(out, eight_digits(groups[--count]) | ZEROS);
    return out;
}

char *put_state(char *out, const Puzzle *puzzle, const uint8_t *state, char separator)
{
    const size_t cells = puzzle->cells;
    size_t cell = 0;
    /* Four single digits at a time, as far as there are such. */
    for (uint32_t four; cell + 4 <= cells; cell += 4, out += 8) {
        memcpy(&four, state + cell, sizeof four);
        if ((four | (four + 0x76767676)) & 0x80808080)
            break;
        const uint64_t halves = (four | (uint64_t)four << 16) & 0x0000FFFF0000FFFF;
        store_word(out, ((halves | halves << 8) & 0x00FF00FF00FF00FF) |
                            0x0001000100010001U * (uint64_t)('0' | separator << 8));
    }
    for (; cell < cells; cell++)
        out = put_cell(out, state[cell], separator);
    return out - 1;
}

char *put_plain_text(char *out, Text text)
{
    for (const char *at = text.start; at < text.end; at++)
        *out++ = (char)((uint8_t)*at < ' ' || *at == 0x7F ? ' ' : *at);
    return out;
}

char *put_json_text(char *out, Text text)
{
    for (const char *at = text.start; at < text.end;) {
        const uint8_t byte = (uint8_t)*at;
        const uint32_t length =
            byte < 0x80 ? byte >= ' ' && byte != 0x7F : utf8_length(at, text.end);
        if (byte == '"' || byte == '\\')
            *out++ = '\\';
        for (uint32_t i = 0; i < length; i++)
            *out++ = *at++;
        if (length > 0)
            continue;
        out = stpcpy(out, "\\u00");
        *out++ = "0123456789abcdef"[byte / 16];
        *out++ = "0123456789abcdef"[byte % 16];
        at++;
    }
    return out;
}
