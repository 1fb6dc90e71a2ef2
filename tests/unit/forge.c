#include "tests/unit/forge.h"

#include "lib/table/table.h"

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
    if (size < sizeof *header || header->definition_size > size || header->goal_count > MAX_CELLS ||
        header_size(header) > size)
        return;
    header->file_size = size;
    for (uint32_t number = 0; number < MIN(header->plane_count, MAX_PATTERNS); number++) {
        const PlaneEntry plane = ((const PlaneEntry *)(header + 1))[number];
        if (plane_entry_fits(&plane, size) && plane.directory_offset >= header_size(header))
            reseal_plane(file, &plane);
    }
    header->checksum = header_checksum(header);
}
