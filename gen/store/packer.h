/* From what a search leaves in memory to the bytes of a plane. */
#pragma once

#include "gen/search/search.h"

/* It has its values in one of three forms. */
typedef struct {
    uint32_t width;
    const Slices *slices;
    const uint8_t *seen;  /* with slices: the entries outside it, if it is given, become all ones */
    const uint8_t *bytes; /* or a byte for each entry, of which the lowest bits count ... */
    bool packed;          /* ... or, with this, the plane's very bytes */
    uint64_t entries;
    uint64_t spread[256]; /* a byte's bits, `width` apart */
} Packer;

/* Needs all but `spread`. */
void packer_start(Packer *packer);

/* Writes the plane's bytes from `offset` on, and may spill two words past them. */
void packer_fill(const Packer *packer, uint64_t offset, size_t size, uint8_t *out);

/* Writes a bitmap of rows, each padded to whole bytes, column by column, each `stride` entries
 * long. */
void transpose_bitmap(const uint8_t *bitmap, uint32_t rows, uint32_t columns, uint32_t stride,
                      uint8_t *out, uint32_t jobs);
