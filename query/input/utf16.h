/* UTF-16, as Windows saves text. glibc's iconv loads its converters at run time, and so would keep
 * query from being linked statically, which makes it start faster. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    size_t read, written;
    bool damaged; /* it stopped at a surrogate that has no partner */
} Conversion;

/* Converts as many whole characters as there are, and as surely fit in `room`. */
Conversion utf16_to_utf8(const char *wide, size_t size, bool big_endian, char *text, size_t room);
