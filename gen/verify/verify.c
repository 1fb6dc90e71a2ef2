#include "gen/verify/verify.h"

#include "gen/methods/method.h"

/* The planes must follow each other with no gap, so that a checksum covers every byte. */
static bool planes_fill_file(const Table *table)
{
    uint64_t offset = table->header_size;
    for (const Plane *plane = table->planes; plane < table->planes + table->plane_count; plane++) {
        const uint64_t blocks = plane_block_count(&plane->entry);
        const BlockEntry *directory =
            (const BlockEntry *)(plane->file + plane->entry.directory_offset);
        if (plane->entry.blocks_offset != offset ||
            directory[blocks - 1].end != plane->entry.directory_offset)
            return false;
        offset = plane->entry.directory_offset + blocks * sizeof(BlockEntry);
    }
    return offset == table->planes_end;
}

bool verify_table(Table *table, const char *title, uint32_t jobs, Error *error)
{
    for (uint32_t number = 0; number < table->plane_count; number++)
        plane_load_all(&table->planes[number], jobs);
    if (!table_check(table, error))
        return false;
    if (!planes_fill_file(table))
        return FAIL_WITH(error, ERROR_DAMAGED, TABLE_BAD_HEADER);
    Solver *solver = solver_open(table, error);
    const bool right = solver && builder_for(table->method)->verify(solver, title, jobs, error);
    solver_close(solver);
    return right;
}
