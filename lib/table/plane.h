/* One value for each entry of a numbering. A block is checked and inflated when first read, by
 * whichever thread gets there. */
#pragma once

#include <stdatomic.h>

#include "lib/base/lanes.h"
#include "lib/table/format.h"

enum { BLOCK_UNREAD, BLOCK_READY, BLOCK_BUSY };
enum { LARGE_PLANE = 1 << 20 }; /* bytes; worth threads and huge pages */

/* zlib leaves its fast loop this many bytes before the end of the room that it is given. */
enum { INFLATE_SLACK = 258 };

typedef struct {
    PlaneEntry entry;
    const uint8_t *file;
    const uint8_t *values; /* `copy`, or the file itself */
    bool mapped;           /* the file's bytes are a mapping of our own */
    uint8_t *copy;
    _Atomic uint8_t *blocks;
    _Atomic uint64_t ready; /* blocks */
    atomic_bool complete;   /* every block is ready */
    atomic_bool damaged;    /* once set, values read may be wrong and must not be used */
} Plane;

/* Whether raw deflate data gives exactly `expected` bytes. `to` needs INFLATE_SLACK more. */
bool inflate_exactly(const uint8_t *from, size_t size, uint8_t *to, size_t expected);

/* Whether the entry describes something that lies within the file. */
bool plane_entry_fits(const PlaneEntry *entry, uint64_t file_size);

/* False when out of memory. */
bool plane_open(Plane *plane, const PlaneEntry *entry, const uint8_t *file);
void plane_close(Plane *plane);

void plane_load_block(Plane *plane, uint64_t block);

/* Loads these entries, and entry 0, which stands in for states that have none. */
void plane_load(Plane *plane, uint64_t first, uint64_t count, uint32_t jobs);
void plane_load_all(Plane *plane, uint32_t jobs);

/* Checks every block's checksum without inflating it. */
void plane_check(Plane *plane);

/* Reads a run of values without keeping their blocks, so that a scan takes little memory. */
void plane_scan(Plane *plane, uint64_t first, uint32_t count, uint16_t *values);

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

INLINE void plane_need_entry(Plane *plane, uint32_t width, uint64_t entry)
{
    plane_need_byte(plane, entry * width / 8);
    if (8 % width != 0)
        plane_need_byte(plane, (entry * width + width - 1) / 8);
}

/* The value of an entry whose block is ready. A byte past the plane's end may be read. */
INLINE uint32_t packed_value(const uint8_t *values, uint32_t width, uint64_t entry)
{
    const uint64_t bit = entry * width;
    uint16_t bits = values[bit / 8];
    if (8 % width != 0)
        memcpy(&bits, values + bit / 8, sizeof bits);
    return (uint32_t)bits >> bit % 8 & ((1U << width) - 1);
}

INLINE uint32_t plane_get(Plane *plane, uint64_t entry)
{
    plane_need_entry(plane, plane->entry.width, entry);
    return packed_value(plane->values, plane->entry.width, entry);
}

/* Reads LANES values at once, so that their cache misses overlap. `loaded` promises that their
 * blocks are ready. */
void plane_gather(Plane *plane, bool loaded, const uint64_t *entries, uint16_t *values);
