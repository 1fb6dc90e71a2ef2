/* Makes a changed table's checksums right again, to reach the checks behind them. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* `file` must be aligned for 64-bit words. Whatever lies outside it is left alone. */
void reseal_table(uint8_t *file, size_t size);
