/* Makes a changed table's checksums right again, to reach the checks behind them. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* `file` must be aligned for 64-bit words. Whatever lies outside it is left alone. */
void reseal_table(uint8_t *file, size_t size);

/* Returns a copy of a small, whole table, to free(), whose description is one stored block of
 * deflate. A changed byte then changes one byte of the description. */
uint8_t *unpack_description(const uint8_t *file, size_t *size);
