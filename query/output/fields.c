#include "query/output/fields.h"

#include "lib/base/text.h"

#define ZEROS 0x3030303030303030

enum { C1_END = 0xA0 };

/* The eight digits of a number below 10^8, the first in the lowest byte. The number is halved into
 * groups of four digits, of two and of one, with all the groups of a step side by side in one word.
 * Multiplying by 10486 / 2^20 divides a group below 10,000 by 100, and 103 / 2^10 one below 100 by
 * 10; the masks drop what each group's product spills into its neighbour. */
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
    size_t done = 0;
    for (const Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++) {
        if (!set->letters)
            continue;
        out = put_numbers(out, state + done, set->first - done, separator);
        for (done = set->first; done < (size_t)set->first + set->pieces; done++) {
            const char letter = (char)(state[done] ? set->letters[state[done] - 1] : '0');
            const bool quoted = separator == ',' && state[done];
            *out = '"';
            out += quoted;
            *out++ = letter;
            *out = '"';
            out += quoted;
            *out++ = separator;
        }
    }
    return put_numbers(out, state + done, puzzle->cells - done, separator) - 1;
}

/* Reads one character, where a byte that is not UTF-8 is taken as Latin-1. Returns its code if it
 * is a control character or such a byte, and else -1. */
INLINE int32_t next_odd_character(const char **at, const char *end)
{
    const uint8_t byte = (uint8_t) * *at;
    const uint32_t length = byte < 0x80 ? 1 : utf8_length(*at, end);
    *at += MAX(length, 1);
    if (length == 2 && byte == 0xC2 && (uint8_t)(*at)[-1] < C1_END)
        return (uint8_t)(*at)[-1];
    return length == 0 || byte < ' ' || byte == DELETE ? byte : -1;
}

char *put_plain_text(char *out, Text text)
{
    for (const char *at = text.start; at < text.end;) {
        const char *start = at;
        const int32_t odd = next_odd_character(&at, text.end);
        if (odd >= 0 && odd < C1_END)
            *out++ = ' ';
        else
            while (start < at)
                *out++ = *start++;
    }
    return out;
}

static bool is_formula(Text label)
{
    if (*label.start == '=' || *label.start == '@')
        return true;
    if (*label.start != '+' && *label.start != '-')
        return false;
    const char *point = memchr(label.start, '.', text_size(label));
    return !text_is_number((Text){label.start + 1, point ? point : label.end}) ||
           (point && !text_is_number((Text){point + 1, label.end}));
}

char *put_guarded_label(char *out, Text label)
{
    if (!text_is_empty(label) && is_formula(label))
        *out++ = '\'';
    return put_plain_text(out, label);
}

char *put_json_text(char *out, Text text)
{
    for (const char *at = text.start; at < text.end;) {
        const char *start = at;
        const int32_t odd = next_odd_character(&at, text.end);
        if (odd >= 0) {
            out = stpcpy(out, "\\u00");
            *out++ = "0123456789abcdef"[odd / 16];
            *out++ = "0123456789abcdef"[odd % 16];
            continue;
        }
        if (*start == '"' || *start == '\\')
            *out++ = '\\';
        while (start < at)
            *out++ = *start++;
    }
    return out;
}
