/* The table file, as docs/table-format.md describes it. Every number is little-endian. */
#pragma once

#include <stdint.h>
#include <zlib.h>

#define TABLE_MAGIC "\x89solvtab"
#define TABLE_SUFFIX ".table"

enum { FORMAT_VERSION = 1, MAX_DEPTH = UINT16_MAX - 1, MIN_BLOCK_SHIFT = 8, MAX_BLOCK_SHIFT = 14 };

typedef enum { ROLE_DISTANCE = 1, ROLE_MOVE, ROLE_PATTERN } Role;
typedef enum { NUMBERING_ORBITS = 1, NUMBERING_REGIONS } Numbering;
typedef enum { CODEC_STORED = 1, CODEC_DEFLATE } Codec;

enum { FLAG_QUARTER = 1 };

/* After this come the planes' entries, the depth counts, the layout, the moves kept and the
 * definition. All of that is the header. */
typedef struct {
    char magic[8];
    uint32_t version;
    uint32_t checksum; /* of the rest of the header */
    uint64_t file_size;
    uint32_t flags;
    uint32_t plane_count;
    uint32_t depth_count; /* for each goal */
    uint32_t goal_count;
    uint32_t layout_size;
    uint32_t kept_moves_size; /* with the closing zero byte */
    uint64_t definition_size;
} FileHeader;

typedef struct {
    uint8_t role;
    uint8_t part; /* which pattern */
    uint8_t numbering;
    uint8_t width; /* bits in an entry */
    uint8_t codec;
    uint8_t block_shift; /* a block holds 2^block_shift bytes of entries */
    uint16_t reserved;
    uint64_t entries;
    uint64_t blocks_offset;
    uint64_t directory_offset;
} PlaneEntry;

/* A block starts where the one before it ends. */
typedef struct __attribute__((packed)) {
    uint64_t end;
    uint32_t checksum;
} BlockEntry;

_Static_assert(sizeof(FileHeader) == 56 && sizeof(PlaneEntry) == 32 && sizeof(BlockEntry) == 12,
               "the structures are the format");

static inline uint64_t header_size(const FileHeader *header)
{
    return sizeof *header + (uint64_t)header->plane_count * sizeof(PlaneEntry) +
           (uint64_t)header->goal_count * header->depth_count * sizeof(uint64_t) +
           header->layout_size + header->kept_moves_size + header->definition_size;
}

static inline uint32_t header_checksum(const FileHeader *header)
{
    const uint8_t *start = (const uint8_t *)header;
    const uint8_t *rest = (const uint8_t *)(&header->checksum + 1);
    return (uint32_t)crc32_z(0, rest, header_size(header) - (size_t)(rest - start));
}

/* It starts from the block's number, so a block that is whole but misplaced fails too. */
static inline uint32_t block_checksum(uint64_t number, const uint8_t *bytes, size_t size)
{
    return (uint32_t)crc32_z((uint32_t)number, bytes, size);
}

static inline uint64_t plane_size(const PlaneEntry *entry)
{
    return (entry->entries * entry->width + 7) / 8;
}

static inline uint64_t plane_block_count(const PlaneEntry *entry)
{
    return (plane_size(entry) + (1U << entry->block_shift) - 1) >> entry->block_shift;
}
