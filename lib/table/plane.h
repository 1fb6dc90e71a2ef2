/* One value for each entry of an index. A block is checked and inflated when first read, by
 * whichever thread gets there. */
#pragma once

#include <stdatomic.h>

#include "lib/index/index.h"
#include "lib/table/format.h"

enum { BLOCK_UNREAD, BLOCK_READY, BLOCK_BUSY };
enum { LARGE_PLANE = 1 << 20 }; /* bytes; worth threads and huge pages */

typedef struct {
    PlaneEntry entry;
    const uint8_t *file;
    const uint8_t *values; /* `inflated`, or the file itself */
    uint8_t *inflated;
    _Atomic uint8_t *blocks;
    atomic_bool complete; /* plane_gather need not ask whether its blocks are ready */
    atomic_bool damaged;  /* once set, values read may be wrong and must not be used */
} Plane;

/* Whether the entry describes something that lies within the file. */
bool plane_entry_fits(const PlaneEntry *entry, uint64_t file_size);

/* False when out of memory. */
bool plane_open(Plane *plane, const PlaneEntry *entry, const uint8_t *file);
void plane_close(Plane *plane);

void plane_load_block(Plane *plane, uint64_t block);
void plane_load_all(Plane *plane, uint32_t jobs);

/* Loads these entries. From then on plane_gather may be asked only for them, and for entry 0. */
void plane_load_only(Plane *plane, uint64_t first, uint64_t count, uint32_t jobs);

/* Checks every block's checksum without inflating it. */
void plane_check(Plane *plane);

/* All ones: the state is unreachable. */
INLINE uint32_t plane_none(const Plane *plane)
{
    return (1U << plane->entry.width) - 1;
}

INLINE void plane_need_byte(Plane *plane, uint64_t byte)
{
    const uint64_t block = byte >> plane->entry.block_shift;
    if (atomic_load_explicit(&plane->blocks[block], memory_order_acquire) != BLOCK_READY)
        plane_load_block(plane, block);
}

/* The value of an entry whose block is ready. */
INLINE uint32_t packed_value(const uint8_t *values, uint32_t width, uint64_t entry)
{
    const uint64_t bit = entry * width;
    if (width == 16)
        return values[bit / 8] | (uint32_t)values[bit / 8 + 1] << 8;
    return (uint32_t)values[bit / 8] >> bit % 8 & ((1U << width) - 1);
}

INLINE uint32_t plane_get(Plane *plane, uint64_t entry)
{
    plane_need_byte(plane, entry * plane->entry.width / 8);
    return packed_value(plane->values, plane->entry.width, entry);
}

/* Reads the values at all the places at once, so that their cache misses overlap. */
void plane_gather(Plane *plane, const Index *index, const Places *places, uint16_t *values);
