#include "lib/table/table.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define BAD_HEADER "the table is damaged: its header is wrong"

static bool check_header(const FileHeader *header, size_t size, Error *error)
{
    if (size == 0 || memcmp(header, TABLE_MAGIC, MIN(size, sizeof header->magic)) != 0)
        return FAIL(error, "not a table");
    if (size < sizeof *header)
        return FAIL(error, "the table is cut short");
    if (header->version != FORMAT_VERSION)
        return FAIL(error, "the table has format version %u, and this program reads version %d",
                    header->version, FORMAT_VERSION);
    if (header->file_size != size)
        return FAIL(error, "the table is %s: it has %zu bytes and should have %" PRIu64,
                    size < header->file_size ? "cut short or damaged" : "damaged", size,
                    header->file_size);
    if (header->definition_size > MAX_DEFINITION_SIZE || header->goal_count > MAX_CELLS ||
        header->depth_count > MAX_DEPTH + 1 || header_size(header) > size ||
        header_checksum(header) != header->checksum)
        return FAIL(error, BAD_HEADER);
    return true;
}

static bool open_plane(Table *table, uint32_t number, PlaneEntry expected, Error *error)
{
    const PlaneEntry *entry = (const PlaneEntry *)(table->header + 1) + number;
    if (entry->role != expected.role || entry->part != expected.part ||
        entry->numbering != expected.numbering || entry->entries != expected.entries ||
        (expected.width && entry->width != expected.width) || !plane_entry_fits(entry, table->size))
        return FAIL(error, BAD_HEADER);
    return plane_open(&table->planes[number], entry, (const uint8_t *)table->header) ||
           OUT_OF_MEMORY(error);
}

static bool open_full(Table *table, const uint8_t *stored_layout, Error *error)
{
    const FileHeader *header = table->header;
    Layout layout = {0};
    if (header->plane_count != FULL_PLANES || header->depth_count == 0 ||
        header->layout_size != layout_size(table->index))
        return FAIL(error, BAD_HEADER);
    memcpy(&layout, stored_layout, header->layout_size);
    if (!index_arrange(table->index, &layout) || header->goal_count != layout.goals)
        return FAIL(error, BAD_HEADER);
    const PlaneEntry distances = {.role = ROLE_DISTANCE,
                                  .numbering = NUMBERING_ORBITS,
                                  .entries = index_entries(table->index)};
    PlaneEntry moves = distances;
    moves.role = ROLE_MOVE;
    return open_plane(table, PLANE_DISTANCE, distances, error) &&
           open_plane(table, PLANE_MOVE, moves, error);
}

static bool open_patterns(Table *table, Error *error)
{
    if (table->header->plane_count != table->puzzle->pattern_count)
        return FAIL(error, BAD_HEADER);
    table->index->goals = 1;
    for (uint32_t number = 0; number < table->puzzle->pattern_count; number++) {
        table->patterns[number] = pattern_create(table->puzzle, number);
        if (!table->patterns[number])
            return OUT_OF_MEMORY(error);
        const PlaneEntry expected = {.role = ROLE_PATTERN,
                                     .part = (uint8_t)number,
                                     .numbering = NUMBERING_REGIONS,
                                     .width = 1,
                                     .entries = pattern_entries(table->patterns[number])};
        if (!open_plane(table, number, expected, error))
            return false;
    }
    return true;
}

bool table_read(Table *table, const void *file, size_t size, Error *error)
{
    const FileHeader *header = file;
    *table = (Table){.header = header, .size = size};
    if (!check_header(header, size, error))
        return false;
    table->depth_counts =
        (const uint64_t *)((const PlaneEntry *)(header + 1) + header->plane_count);
    const uint8_t *layout =
        (const uint8_t *)(table->depth_counts + (size_t)header->goal_count * header->depth_count);
    const char *kept_moves = (const char *)layout + header->layout_size;
    if (header->kept_moves_size == 0 || kept_moves[header->kept_moves_size - 1] != '\0')
        return FAIL(error, BAD_HEADER);
    table->definition = (Definition){.text = kept_moves + header->kept_moves_size,
                                     .size = header->definition_size,
                                     .kept_moves = kept_moves,
                                     .quarter = header->flags & FLAG_QUARTER};
    table->puzzle = definition_parse(&table->definition, "its definition", error);
    if (!table->puzzle)
        return false;
    table->index = index_analyse(table->puzzle);
    if (!table->index)
        return OUT_OF_MEMORY(error);
    return table_is_full(table) ? open_full(table, layout, error) : open_patterns(table, error);
}

static bool map_file(int file, void **map, size_t *size, Error *error)
{
    struct stat status;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
        return FAIL(error, "not a table");
    *size = (size_t)status.st_size;
    *map = mmap(NULL, *size, PROT_READ, MAP_SHARED, file, 0);
    return *map != MAP_FAILED || FAIL_WITH(error, errno == ENOMEM ? ERROR_MEMORY : ERROR_SYSTEM,
                                           "can't map its %zu bytes: %s", *size, strerror(errno));
}

bool table_open(Table *table, const char *path, Error *error)
{
    *table = (Table){0};
    /* Without O_NONBLOCK, a FIFO in the table's place would hang. */
    const int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return FAIL_WITH(error, ERROR_SYSTEM, "%s", strerror(errno));
    void *map;
    size_t size;
    const bool mapped = map_file(file, &map, &size, error);
    close(file);
    if (!mapped)
        return false;
    const bool read = table_read(table, map, size, error);
    table->map = map;
    return read;
}

void table_close(Table *table)
{
    for (uint32_t number = 0; number < MAX_PATTERNS; number++) {
        plane_close(&table->planes[number]);
        pattern_free(table->patterns[number]);
    }
    index_free(table->index);
    free(table->puzzle);
    if (table->map)
        munmap(table->map, table->size);
}

bool table_is_damaged(const Table *table)
{
    bool damaged = false;
    for (uint32_t number = 0; number < MAX_PATTERNS; number++)
        damaged |= table->planes[number].damaged;
    return damaged;
}

const uint64_t *table_depth_counts(const Table *table, uint32_t home, uint32_t *depths)
{
    *depths = table->header->depth_count;
    const uint64_t *counts =
        table->depth_counts + (size_t)(table->index->goals > 1 ? home : 0) * *depths;
    while (*depths > 1 && counts[*depths - 1] == 0)
        --*depths;
    return counts;
}

long double table_states(const Table *table)
{
    if (!table_is_full(table))
        return table->index->states;
    uint32_t depths;
    const uint64_t *counts = table_depth_counts(table, 0, &depths);
    long double states = 0;
    for (uint32_t depth = 0; depth < depths; depth++)
        states += counts[depth];
    return states;
}
