/* The table file, as docs/table-format.md describes it. Every number is little-endian. */
#pragma once

#include <stdint.h>
#include <zlib.h>

#define TABLE_MAGIC "\x89solvtab"
#define TABLE_SUFFIX ".table"

enum {
    FORMAT_VERSION = 3,
    USUAL_VERSION = 2, /* of a table that needs nothing newer, so that older programs read it */
    MAX_DEPTH = UINT16_MAX - 1,
    MAX_PLANES = 8,
    MIN_BLOCK_SHIFT = 8,
    MAX_BLOCK_SHIFT = 14,
    MAX_DESCRIPTION_SIZE = 1 << 26,
};

typedef enum { METHOD_FULL = 1, METHOD_ADDITIVE, METHOD_PATTERNS } MethodCode;
typedef enum { ROLE_DISTANCE = 1, ROLE_MOVE, ROLE_PARITY, ROLE_PILOT, ROLE_BOUND } Role;
typedef enum { CODEC_STORED = 1, CODEC_DEFLATE } Codec;

enum { FLAG_QUARTER = 1, FLAG_MULTI_TILE = 2 };

/* How well a count of states is known. */
typedef enum { COUNT_EXACT, COUNT_ABOUT, COUNT_AT_MOST } Certainty;

/* Every version starts so. */
typedef struct {
    char magic[8];
    uint32_t version;
    uint32_t checksum; /* of the rest of the header */
    uint64_t file_size;
} Signature;

/* After this come the planes' entries, which end the header, and then the planes. The deflated
 * description ends the file. */
typedef struct {
    Signature signature;
    uint32_t plane_count;
    uint32_t description_size; /* once inflated */
    uint32_t stored_size;      /* of the description */
    uint32_t stored_checksum;
} FileHeader;

typedef struct {
    uint8_t role;
    uint8_t part; /* which pattern */
    uint8_t unused;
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

_Static_assert(sizeof(FileHeader) == 40 && sizeof(PlaneEntry) == 32 && sizeof(BlockEntry) == 12,
               "the structures are the format");

static inline uint64_t header_size(const FileHeader *header)
{
    return sizeof *header + (uint64_t)header->plane_count * sizeof(PlaneEntry);
}

/* `size` is that of the whole header. */
static inline uint32_t header_checksum(const Signature *header, size_t size)
{
    const uint8_t *rest = (const uint8_t *)(&header->checksum + 1);
    return (uint32_t)crc32_z(0, rest, size - (size_t)(rest - (const uint8_t *)header));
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
