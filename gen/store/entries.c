#include "gen/store/entries.h"

#include "lib/base/threads.h"

enum { TILE_ROWS = 512 };

/* The entries that are packed at a time: a byte's worth, if they fit a word. */
INLINE uint32_t group_size(uint32_t width)
{
    return MIN(8, 64 / width);
}

void packer_start(Packer *packer, uint32_t width, const Slices *values, const uint8_t *seen)
{
    *packer = (Packer){.width = width, .values = values, .seen = seen};
    for (uint32_t byte = 0; byte < 256; byte++)
        for (uint32_t bit = 0; bit < group_size(width); bit++)
            packer->spread[byte] |= (uint64_t)(byte >> bit & 1) << bit * width;
}

INLINE void fill_width(const Packer *packer, uint32_t width, uint64_t offset, size_t size,
                       uint8_t *out)
{
    const uint32_t group = group_size(width);
    const uint64_t none = (1U << width) - 1;
    const Slices values = *packer->values;
    const uint8_t *seen = packer->seen;
    uint64_t entry = offset * 8 / width;
    for (size_t done = 0; done < size; done += group * width / 8, entry += group) {
        const uint64_t byte = entry / 8;
        const uint32_t shift = group < 8 ? entry % 8 : 0;
        uint64_t word = seen ? packer->spread[(uint8_t)~seen[byte] >> shift] * none : 0;
        for (uint32_t bit = 0; bit < width; bit++)
            if (values.bit[bit])
                word |= packer->spread[values.bit[bit][byte] >> shift] << bit;
        store_word(out + done, word);
    }
}

void packer_fill(const Packer *packer, uint64_t offset, size_t size, uint8_t *out)
{
    if (packer->width == 1 && !packer->seen)
        memcpy(out, packer->values->bit[0] + offset, size);
    else if (packer->width == 4)
        fill_width(packer, 4, offset, size, out);
    else if (packer->width == 8)
        fill_width(packer, 8, offset, size, out);
    else
        fill_width(packer, packer->width, offset, size, out);
}

typedef struct {
    const Graph *graph;
    const uint8_t *bitmap;
    size_t out_stride; /* bytes */
    uint8_t *out;
} Transposition;

/* Flips eight bytes of eight bits about their diagonal. */
static uint64_t transpose_square(uint64_t square)
{
    static const uint64_t masks[] = {0x00AA00AA00AA00AA, 0x0000CCCC0000CCCC, 0x00000000F0F0F0F0};
    for (uint32_t round = 0; round < 3; round++) {
        const uint32_t distance = 7U << round;
        const uint64_t differing = (square ^ square >> distance) & masks[round];
        square ^= differing ^ differing << distance;
    }
    return square;
}

static void transpose_tile(void *context, uint64_t task)
{
    const Transposition job = *(const Transposition *)context;
    const size_t bytes = job.graph->stride / 8;
    const size_t columns = job.graph->columns;
    const size_t end = MIN((task + 1) * TILE_ROWS, job.graph->rows);
    for (size_t byte = 0; byte < bytes; byte++)
        for (size_t row = task * TILE_ROWS; row < end; row += 8) {
            uint64_t square = 0;
            for (size_t i = 0; i < MIN(8, end - row); i++)
                square |= (uint64_t)job.bitmap[(row + i) * bytes + byte] << 8 * i;
            square = transpose_square(square);
            for (size_t i = 0; i < MIN(8, columns - 8 * byte); i++)
                job.out[(8 * byte + i) * job.out_stride + row / 8] = (uint8_t)(square >> 8 * i);
        }
}

void transpose_bitmap(const Graph *graph, const uint8_t *bitmap, uint32_t stride, uint8_t *out,
                      uint32_t jobs)
{
    Transposition job = {.graph = graph, .bitmap = bitmap, .out_stride = stride / 8};
    job.out = out;
    run_tasks(jobs, divide_up(graph->rows, TILE_ROWS), transpose_tile, &job);
}
