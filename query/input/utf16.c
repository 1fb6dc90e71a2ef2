#include "query/input/utf16.h"

#include <stdint.h>

enum { HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00, SURROGATE_MASK = 0xFC00, MAX_UTF8 = 4 };

static uint32_t read_unit(const char *at, bool big_endian)
{
    return (uint32_t)(uint8_t)at[!big_endian] << 8 | (uint8_t)at[big_endian];
}

static size_t write_utf8(uint32_t code, char *text)
{
    static const uint8_t leads[] = {0, 0, 0xC0, 0xE0, 0xF0};
    const size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = length - 1; i > 0; i--, code >>= 6)
        text[i] = (char)(0x80 | (code & 0x3F));
    text[0] = (char)(leads[length] | code);
    return length;
}

Conversion utf16_to_utf8(const char *wide, size_t size, bool big_endian, char *text, size_t room)
{
    Conversion done = {0};
    while (done.read + 2 <= size && done.written + MAX_UTF8 <= room) {
        uint32_t code = read_unit(wide + done.read, big_endian);
        const bool paired = (code & SURROGATE_MASK) == HIGH_SURROGATE;
        if (paired && done.read + 4 > size)
            break;
        const uint32_t last = paired ? read_unit(wide + done.read + 2, big_endian) : code;
        done.damaged = paired != ((last & SURROGATE_MASK) == LOW_SURROGATE);
        if (done.damaged)
            break;
        if (paired)
            code = 0x10000 + ((code - HIGH_SURROGATE) << 10) + (last - LOW_SURROGATE);
        done.read += paired ? 4 : 2;
        done.written += write_utf8(code, text + done.written);
    }
    return done;
}
