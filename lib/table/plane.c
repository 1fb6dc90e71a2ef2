#include "lib/table/plane.h"

#include <sched.h>
#include <stdlib.h>

#include "lib/base/pages.h"
#include "lib/base/threads.h"

enum { BLOCKS_PER_TASK = 1024 };

bool plane_entry_fits(const PlaneEntry *entry, uint64_t file_size)
{
    enum { BEST_DEFLATE_RATIO = 1032 };
    if (entry->width > 16 || count_bits(entry->width) != 1 || entry->entries >> 56 ||
        entry->block_shift < MIN_BLOCK_SHIFT || entry->block_shift > MAX_BLOCK_SHIFT ||
        entry->blocks_offset > entry->directory_offset || entry->directory_offset > file_size ||
        plane_block_count(entry) > (file_size - entry->directory_offset) / sizeof(BlockEntry))
        return false;
    const uint64_t stored = entry->directory_offset - entry->blocks_offset;
    if (entry->codec == CODEC_STORED)
        return stored == plane_size(entry);
    return entry->codec == CODEC_DEFLATE && plane_size(entry) / BEST_DEFLATE_RATIO <= stored;
}

bool plane_open(Plane *plane, const PlaneEntry *entry, const uint8_t *file)
{
    plane->entry = *entry;
    plane->file = file;
    plane->values = file + entry->blocks_offset;
    if (entry->codec == CODEC_DEFLATE)
        plane->values = plane->inflated = pages_reserve(plane_size(entry));
    plane->blocks = calloc(plane_block_count(entry), 1);
    return plane->values && plane->blocks;
}

void plane_close(Plane *plane)
{
    pages_free(plane->inflated, plane_size(&plane->entry));
    free(plane->blocks);
}

/* Finds a block in the file; false if its bytes are not as gen wrote them. */
static bool find_block(const Plane *plane, uint64_t block, uint64_t *start, size_t *size)
{
    const PlaneEntry *entry = &plane->entry;
    const BlockEntry *directory = (const BlockEntry *)(plane->file + entry->directory_offset);
    const uint64_t end = directory[block].end;
    *start = block ? directory[block - 1].end : entry->blocks_offset;
    *size = end - *start;
    return *start <= end && end <= entry->directory_offset && *size <= 2U << entry->block_shift &&
           block_checksum(block, plane->file + *start, *size) == directory[block].checksum;
}

static bool inflate_block(const uint8_t *from, size_t size, uint8_t *to, size_t expected)
{
    /* zlib leaves its fast loop 258 bytes before the end of the room that it is given. */
    uint8_t room[(1 << MAX_BLOCK_SHIFT) + 258];
    uint8_t *start = room + sizeof room - expected - 258;
    z_stream stream = {.next_in = from,
                       .avail_in = (uInt)size,
                       .next_out = start,
                       .avail_out = (uInt)expected + 258};
    const bool whole = inflateInit2(&stream, -MAX_WBITS) == Z_OK &&
                       inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.total_out == expected;
    inflateEnd(&stream);
    if (whole)
        memcpy(to, start, expected);
    return whole;
}

static bool read_block(Plane *plane, uint64_t block)
{
    const uint64_t offset = block << plane->entry.block_shift;
    const size_t expected = MIN(1U << plane->entry.block_shift, plane_size(&plane->entry) - offset);
    uint64_t start;
    size_t size;
    if (!find_block(plane, block, &start, &size))
        return false;
    if (plane->entry.codec == CODEC_STORED)
        return start == plane->entry.blocks_offset + offset && size == expected;
    return inflate_block(plane->file + start, size, plane->inflated + offset, expected);
}

void plane_load_block(Plane *plane, uint64_t block)
{
    uint8_t state = BLOCK_UNREAD;
    if (atomic_compare_exchange_strong(&plane->blocks[block], &state, BLOCK_BUSY)) {
        if (!read_block(plane, block))
            plane->damaged = true;
        plane->blocks[block] = BLOCK_READY;
    }
    while (plane->blocks[block] != BLOCK_READY)
        sched_yield();
}

typedef struct {
    Plane *plane;
    uint64_t first, last; /* blocks */
} Range;

static void load_run(void *context, uint64_t task)
{
    const Range *range = context;
    const uint64_t first = range->first + task * BLOCKS_PER_TASK;
    for (uint64_t block = first; block <= MIN(first + BLOCKS_PER_TASK - 1, range->last); block++)
        plane_load_block(range->plane, block);
}

void plane_load_only(Plane *plane, uint64_t first, uint64_t count, uint32_t jobs)
{
    const PlaneEntry *entry = &plane->entry;
    Range range = {plane, first * entry->width / 8 >> entry->block_shift,
                   ((first + count) * entry->width - 1) / 8 >> entry->block_shift};
    if (plane->inflated && count * entry->width / 8 >= LARGE_PLANE)
        pages_expect_heavy_use(plane->inflated, plane_size(entry));
    run_tasks(jobs, (range.last - range.first) / BLOCKS_PER_TASK + 1, load_run, &range);
    plane_load_block(plane, 0);
    plane->complete = true;
}

void plane_load_all(Plane *plane, uint32_t jobs)
{
    plane_load_only(plane, 0, plane->entry.entries, jobs);
}

void plane_check(Plane *plane)
{
    uint64_t start;
    size_t size;
    for (uint64_t block = 0; block < plane_block_count(&plane->entry); block++)
        if (!find_block(plane, block, &start, &size))
            plane->damaged = true;
}

INLINE void gather_width(Plane *plane, const uint64_t *entries, uint32_t width, uint16_t *values)
{
    const uint8_t *packed = plane->values;
    if (!plane->complete)
        for (size_t l = 0; l < LANES; l++)
            plane_need_byte(plane, entries[l] * width / 8);
#pragma GCC unroll 8
    for (size_t l = 0; l < LANES; l++)
        values[l] = (uint16_t)packed_value(packed, width, entries[l]);
}

INLINE void plane_gather_body(Plane *plane, const Index *index, const Places *places,
                              uint16_t *values)
{
    uint64_t entries[LANES];
    EACH_LANE (l)
        entries[l] = index_entry(index, places, l);
    /* A constant width saves half the instructions. */
    switch (plane->entry.width) {
    case 2:
        gather_width(plane, entries, 2, values);
        break;
    case 4:
        gather_width(plane, entries, 4, values);
        break;
    case 8:
        gather_width(plane, entries, 8, values);
        break;
    default:
        gather_width(plane, entries, plane->entry.width, values);
    }
}
VECTORIZED(extern, plane_gather,
           (Plane * plane, const Index *index, const Places *places, uint16_t *values),
           (plane, index, places, values))
