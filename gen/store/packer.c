#include "gen/store/packer.h"

#include "lib/base/threads.h"

enum { TILE_ROWS = 512 };

/* The entries that are packed at a time: a byte's worth, if they fit a word. */
INLINE uint32_t group_size(uint32_t width)
{
    return MIN(8, 64 / width);
}

void packer_start(Packer *packer)
{
    for (uint32_t byte = 0; byte < 256; byte++) {
        packer->spread[byte] = 0;
        for (uint32_t bit = 0; bit < group_size(packer->width); bit++)
            packer->spread[byte] |= (uint64_t)(byte >> bit & 1) << bit * packer->width;
    }
}

INLINE void fill_width(const Packer *packer, uint32_t width, uint64_t offset, size_t size,
                       uint8_t *out)
{
    const uint32_t group = group_size(width);
    const uint64_t none = (1U << width) - 1;
    const Slices values = *packer->slices;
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

static void fill_from_bytes(const Packer *packer, uint64_t offset, size_t size, uint8_t *out)
{
    const uint32_t width = packer->width;
    const uint64_t first = offset * 8 / width;
    memset(out, 0, size);
    for (uint64_t i = 0; i < MIN(size * 8 / width, packer->entries - first); i++)
        out[i * width / 8] |=
            (uint8_t)((packer->bytes[first + i] & ((1U << width) - 1)) << i * width % 8);
}

void packer_fill(const Packer *packer, uint64_t offset, size_t size, uint8_t *out)
{
    if (packer->bytes && (packer->packed || packer->width == 8)) {
        memcpy(out, packer->bytes + offset, size);
    } else if (packer->bytes) {
        fill_from_bytes(packer, offset, size, out);
    } else if (packer->width == 3) {
        /* Eight entries fill three bytes, so packing starts at a multiple of three. */
        fill_width(packer, 3, offset - offset % 3, size + offset % 3, out);
        memmove(out, out + offset % 3, size);
    } else if (packer->width == 4) {
        fill_width(packer, 4, offset, size, out);
    } else if (packer->width == 8) {
        fill_width(packer, 8, offset, size, out);
    } else {
        fill_width(packer, packer->width, offset, size, out);
    }
}

typedef struct {
    const uint8_t *bitmap;
    size_t rows, columns;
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
    const size_t bytes = divide_up(job.columns, 8);
    const size_t columns = job.columns;
    const size_t end = MIN((task + 1) * TILE_ROWS, job.rows);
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

void transpose_bitmap(const uint8_t *bitmap, uint32_t rows, uint32_t columns, uint32_t stride,
                      uint8_t *out, uint32_t jobs)
{
    Transposition job = {
        .bitmap = bitmap, .rows = rows, .columns = columns, .out_stride = stride / 8};
    job.out = out;
    run_tasks(jobs, divide_up(rows, TILE_ROWS), transpose_tile, &job);
}
