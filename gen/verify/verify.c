#include "gen/verify/verify.h"

/* The planes must follow each other with no gap, so that a checksum covers every byte. */
static bool planes_fill_file(const Table *table)
{
    uint64_t offset = header_size(table->header);
    for (uint32_t number = 0; number < table->header->plane_count; number++) {
        const Plane *plane = &table->planes[number];
        const uint64_t blocks = plane_block_count(&plane->entry);
        const BlockEntry *directory =
            (const BlockEntry *)(plane->file + plane->entry.directory_offset);
        if (plane->entry.blocks_offset != offset ||
            directory[blocks - 1].end != plane->entry.directory_offset)
            return false;
        offset = plane->entry.directory_offset + blocks * sizeof(BlockEntry);
    }
    return offset == table->size;
}

bool verify_table(Table *table, const char *title, uint32_t jobs, Error *error)
{
    for (uint32_t number = 0; number < table->header->plane_count; number++)
        plane_load_all(&table->planes[number], jobs);
    if (table_is_damaged(table) || !planes_fill_file(table))
        return FAIL(error, TABLE_DAMAGED);
    if (table_is_full(table))
        return verify_states(table, title, jobs, error);
    for (uint32_t number = 0; number < table->puzzle->pattern_count; number++)
        if (!verify_pattern(table, number, title, jobs, error))
            return false;
    return true;
}
