#include "lib/table/plane.h"

#include <assert.h>
#include <sched.h>
#include <stdlib.h>

#include "lib/base/pages.h"
#include "lib/base/system.h"
#include "lib/base/threads.h"

enum { BLOCKS_PER_TASK = 1024, ROOM = (1 << MAX_BLOCK_SHIFT) + INFLATE_SLACK };

bool plane_entry_fits(const PlaneEntry *entry, uint64_t file_size)
{
    enum { BEST_DEFLATE_RATIO = 1032 };
    if (entry->width > 16 || (count_bits(entry->width) != 1 && entry->width != 3) ||
        entry->entries == 0 || entry->entries >> 56 || entry->block_shift < MIN_BLOCK_SHIFT ||
        entry->block_shift > MAX_BLOCK_SHIFT || entry->blocks_offset > entry->directory_offset ||
        entry->directory_offset > file_size ||
        plane_block_count(entry) > (file_size - entry->directory_offset) / sizeof(BlockEntry))
        return false;
    const uint64_t stored = entry->directory_offset - entry->blocks_offset;
    if (entry->codec == CODEC_STORED)
        return stored == plane_size(entry);
    return entry->codec == CODEC_DEFLATE && entry->width != 3 &&
           plane_size(entry) / BEST_DEFLATE_RATIO <= stored;
}

bool plane_open(Plane *plane, const PlaneEntry *entry, const uint8_t *file)
{
    plane->entry = *entry;
    plane->file = file;
    plane->values = file + entry->blocks_offset;
    if (entry->codec == CODEC_DEFLATE)
        plane->values = plane->copy = pages_reserve(plane_size(entry));
    plane->blocks = calloc(plane_block_count(entry), 1);
    return plane->values && plane->blocks;
}

void plane_close(Plane *plane)
{
    pages_free(plane->copy, plane_size(&plane->entry));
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

bool inflate_exactly(const uint8_t *from, size_t size, uint8_t *to, size_t expected)
{
    z_stream stream = {
        .next_in = from, .avail_in = (uInt)size, .avail_out = (uInt)expected + INFLATE_SLACK};
    stream.next_out = to;
    const bool whole = inflateInit2(&stream, -MAX_WBITS) == Z_OK &&
                       inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.total_out == expected;
    inflateEnd(&stream);
    return whole;
}

static size_t block_size(const Plane *plane, uint64_t block)
{
    const uint32_t shift = plane->entry.block_shift;
    return MIN(1U << shift, plane_size(&plane->entry) - (block << shift));
}

/* Returns the block's values, in the file or in `room`; NULL if it is damaged. */
static const uint8_t *read_block(Plane *plane, uint64_t block, uint8_t *room)
{
    const size_t expected = block_size(plane, block);
    const bool stored = plane->entry.codec == CODEC_STORED;
    uint64_t start;
    size_t size;
    if (find_block(plane, block, &start, &size) &&
        (stored ? start == plane->entry.blocks_offset + (block << plane->entry.block_shift) &&
                      size == expected
                : inflate_exactly(plane->file + start, size, room, expected)))
        return stored ? plane->file + start : room;
    plane->damaged = true;
    return NULL;
}

void plane_load_block(Plane *plane, uint64_t block)
{
    uint8_t state = BLOCK_UNREAD;
    if (atomic_compare_exchange_strong(&plane->blocks[block], &state, BLOCK_BUSY)) {
        /* A small block uses only the end of the room, and so touches few pages of the stack. */
        uint8_t room[ROOM];
        uint8_t *start = room + sizeof room - block_size(plane, block) - INFLATE_SLACK;
        if (read_block(plane, block, start) == start)
            memcpy(plane->copy + (block << plane->entry.block_shift), start,
                   block_size(plane, block));
        plane->blocks[block] = BLOCK_READY;
        if (++plane->ready == plane_block_count(&plane->entry))
            plane->complete = true;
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
    Plane *plane = range->plane;
    const uint32_t shift = plane->entry.block_shift;
    const uint64_t first = range->first + task * BLOCKS_PER_TASK;
    const uint64_t last = MIN(first + BLOCKS_PER_TASK - 1, range->last);
    if (plane->entry.codec == CODEC_STORED)
        system_map_ahead(plane->values + (first << shift),
                         ((last - first) << shift) + block_size(plane, last));
    for (uint64_t block = first; block <= last; block++)
        plane_load_block(plane, block);
}

void plane_load(Plane *plane, uint64_t first, uint64_t count, uint32_t jobs)
{
    const PlaneEntry *entry = &plane->entry;
    if (entry->codec == CODEC_DEFLATE && count * entry->width / 8 >= LARGE_PLANE)
        pages_expect_heavy_use(plane->copy, plane_size(entry));
    Range range = {plane, first * entry->width / 8 >> entry->block_shift,
                   ((first + count) * entry->width - 1) / 8 >> entry->block_shift};
    run_tasks(jobs, (range.last - range.first) / BLOCKS_PER_TASK + 1, load_run, &range);
    plane_load_block(plane, 0);
}

void plane_load_all(Plane *plane, uint32_t jobs)
{
    plane_load(plane, 0, plane->entry.entries, jobs);
}

void plane_check(Plane *plane)
{
    uint64_t start;
    size_t size;
    for (uint64_t block = 0; block < plane_block_count(&plane->entry); block++)
        if (!find_block(plane, block, &start, &size))
            plane->damaged = true;
}

void plane_scan(Plane *plane, uint64_t first, uint32_t count, uint16_t *values)
{
    const PlaneEntry *entry = &plane->entry;
    const uint64_t per_block = ((uint64_t)8 << entry->block_shift) / entry->width;
    assert(count_bits(entry->width) == 1 && first + count <= entry->entries);
    while (count > 0) {
        uint8_t room[ROOM];
        const uint64_t block = first / per_block;
        const uint64_t skipped = first % per_block;
        const uint32_t taken = (uint32_t)MIN(count, per_block - skipped);
        const uint8_t *packed = plane->blocks[block] == BLOCK_READY
                                    ? plane->values + (block << entry->block_shift)
                                    : read_block(plane, block, room);
        if (!packed)
            memset(values, 0xFF, taken * sizeof *values);
        else if (entry->width == 8)
            for (size_t i = 0; i < taken; i++)
                values[i] = packed[skipped + i];
        else
            for (size_t i = 0; i < taken; i++)
                values[i] = (uint16_t)packed_value(packed, entry->width, skipped + i);
        /* The pages of the file that have been read count as the process's memory, too. */
        if (plane->mapped && block % BLOCKS_PER_TASK == BLOCKS_PER_TASK - 1)
            system_release_pages(plane->file + entry->blocks_offset,
                                 entry->directory_offset - entry->blocks_offset);
        first += taken;
        values += taken;
        count -= taken;
    }
}

INLINE void gather_width(Plane *plane, bool loaded, const uint64_t *entries, uint32_t width,
                         uint16_t *values)
{
    if (!loaded && !plane->complete)
        for (size_t l = 0; l < LANES; l++)
            plane_need_entry(plane, width, entries[l]);
    const uint8_t *packed = plane->values;
#pragma GCC unroll 8
    for (size_t l = 0; l < LANES; l++)
        values[l] = (uint16_t)packed_value(packed, width, entries[l]);
}

INLINE void plane_gather_body(Plane *plane, bool loaded, const uint64_t *entries, uint16_t *values)
{
    /* A constant width saves half the instructions. */
    switch (plane->entry.width) {
    case 1:
        gather_width(plane, loaded, entries, 1, values);
        break;
    case 2:
        gather_width(plane, loaded, entries, 2, values);
        break;
    case 3:
        gather_width(plane, loaded, entries, 3, values);
        break;
    case 4:
        gather_width(plane, loaded, entries, 4, values);
        break;
    case 8:
        gather_width(plane, loaded, entries, 8, values);
        break;
    default:
        gather_width(plane, loaded, entries, 16, values);
    }
}
VECTORIZED(extern, plane_gather,
           (Plane * plane, bool loaded, const uint64_t *entries, uint16_t *values),
           (plane, loaded, entries, values))
