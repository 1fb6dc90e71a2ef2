#include "tests/unit/forge.h"

#include <stdlib.h>

#include "lib/table/version_1.h"

/* Version 1 has a longer header, with its count of planes where `description_size` is now. */
enum { VERSION_1_SIZE = 56, STORED_BLOCK_SIZE = 5 };

static void reseal_plane(uint8_t *file, const PlaneEntry *plane)
{
    BlockEntry *directory = (BlockEntry *)(file + plane->directory_offset);
    uint64_t start = plane->blocks_offset;
    for (uint64_t block = 0, count = plane_block_count(plane); block < count;
         start = directory[block++].end)
        if (start <= directory[block].end && directory[block].end <= plane->directory_offset)
            directory[block].checksum =
                block_checksum(block, file + start, directory[block].end - start);
}

void reseal_table(uint8_t *file, size_t size)
{
    FileHeader *header = (FileHeader *)file;
    if (size < sizeof *header)
        return;
    const bool first_version = header->signature.version == 1;
    const uint64_t end = first_version ? version_1_header_size(file, size) : header_size(header);
    if (end > size)
        return;
    header->signature.file_size = size;
    const uint32_t count = first_version ? header->description_size : header->plane_count;
    const PlaneEntry *planes =
        (const PlaneEntry *)(file + (first_version ? VERSION_1_SIZE : sizeof *header));
    for (uint32_t number = 0; number < MIN(count, MAX_PLANES); number++) {
        const PlaneEntry plane = planes[number];
        if (plane_entry_fits(&plane, size) && plane.directory_offset >= end)
            reseal_plane(file, &plane);
    }
    if (!first_version && header->stored_size <= size)
        header->stored_checksum =
            (uint32_t)crc32_z(0, file + size - header->stored_size, header->stored_size);
    header->signature.checksum = header_checksum(&header->signature, end);
}

uint8_t *unpack_description(const uint8_t *file, size_t *size)
{
    const FileHeader *header = (const FileHeader *)file;
    const size_t planes_end = *size - header->stored_size;
    const uint16_t length = (uint16_t)header->description_size;
    uint8_t *unpacked = malloc(planes_end + STORED_BLOCK_SIZE + length + INFLATE_SLACK);
    if (!unpacked)
        abort();
    const uint8_t block[STORED_BLOCK_SIZE] = {1, (uint8_t)length, (uint8_t)(length >> 8),
                                              (uint8_t)~length, (uint8_t)(~length >> 8)};
    memcpy(unpacked, file, planes_end);
    memcpy(unpacked + planes_end, block, sizeof block);
    inflate_exactly(file + planes_end, header->stored_size, unpacked + planes_end + sizeof block,
                    length);
    *size = planes_end + (((FileHeader *)unpacked)->stored_size = length + STORED_BLOCK_SIZE);
    reseal_table(unpacked, *size);
    return unpacked;
}
