/* From the search's bitmaps to the entries of a plane. */
#pragma once

#include "gen/search/search.h"

typedef struct {
    uint32_t width;
    const Slices *values;
    const uint8_t *seen;
    uint64_t spread[256]; /* a byte's bits, `width` apart */
} Packer;

void packer_start(Packer *packer, uint32_t width, const Slices *values, const uint8_t *seen);

/* Writes the plane's bytes from `offset` on, and may spill a word past them. */
void packer_fill(const Packer *packer, uint64_t offset, size_t size, uint8_t *out);

/* Writes a bitmap of the graph's rows column by column, each `stride` entries long. */
void transpose_bitmap(const Graph *graph, const uint8_t *bitmap, uint32_t stride, uint8_t *out,
                      uint32_t jobs);
