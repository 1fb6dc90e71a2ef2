#include "lib/table/table.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lib/base/system.h"
#include "lib/table/stored_puzzle.h"
#include "lib/table/version_1.h"

#define DAMAGED(error, ...) FAIL_WITH(error, ERROR_DAMAGED, __VA_ARGS__)

static bool check_header(Table *table, Error *error)
{
    const FileHeader *header = (const FileHeader *)table->file;
    const Signature *signature = (const Signature *)table->file;
    const size_t size = table->size;
    if (size == 0 || memcmp(signature, TABLE_MAGIC, MIN(size, sizeof signature->magic)) != 0)
        return DAMAGED(error, "not a table");
    if (size < sizeof *header)
        return DAMAGED(error, "the table is cut short");
    if (signature->version < 1 || signature->version > FORMAT_VERSION)
        return DAMAGED(error, "the table has format version %u, and this program reads 1 to %d",
                       signature->version, FORMAT_VERSION);
    if (signature->file_size != size)
        return DAMAGED(error, "the table is %s: it has %zu bytes and should have %" PRIu64,
                       size < signature->file_size ? "cut short or damaged" : "damaged", size,
                       signature->file_size);
    table->header_size =
        signature->version == 1 ? version_1_header_size(table->file, size) : header_size(header);
    return (table->header_size <= size &&
            header_checksum(signature, table->header_size) == signature->checksum) ||
           DAMAGED(error, TABLE_BAD_HEADER);
}

static bool decode_description(Table *table, Decoder decoder, Error *error)
{
    table->method = (MethodCode)decode_number(&decoder, 1, UINT8_MAX);
    const uint64_t flags = decode_number(&decoder, 1, FLAG_QUARTER | FLAG_MULTI_TILE);
    table->certainty = (Certainty)decode_number(&decoder, 1, COUNT_AT_MOST);
    const uint64_t states = decode_number(&decoder, 8, UINT64_MAX);
    memcpy(&table->states, &states, sizeof states);
    const Decoder kept_moves = decode_section(&decoder);
    const Decoder puzzle = decode_section(&decoder);
    if (decoder.failed || !(table->states >= 1) || kept_moves.at == kept_moves.end ||
        kept_moves.end[-1] != '\0')
        return DAMAGED(error, TABLE_BAD_HEADER);
    table->definition = (Definition){.kept_moves = (const char *)kept_moves.at,
                                     .quarter = flags & FLAG_QUARTER,
                                     .multi_tile = flags & FLAG_MULTI_TILE};
    table->method_bytes = decoder;
    table->puzzle = puzzle_decode(puzzle.at, (size_t)(puzzle.end - puzzle.at), error);
    return table->puzzle != NULL;
}

static bool read_header(Table *table, const PlaneEntry **planes, Error *error)
{
    const FileHeader *header = (const FileHeader *)table->file;
    const size_t size = header->description_size;
    table->plane_count = header->plane_count;
    *planes = (const PlaneEntry *)(header + 1);
    if (size > MAX_DESCRIPTION_SIZE || header->stored_size > table->size)
        return DAMAGED(error, TABLE_BAD_HEADER);
    table->planes_end -= header->stored_size;
    const uint8_t *stored = table->file + table->planes_end;
    if (crc32_z(0, stored, header->stored_size) != header->stored_checksum)
        return DAMAGED(error, TABLE_BAD_HEADER);
    table->description = malloc(size + INFLATE_SLACK);
    if (!table->description)
        return OUT_OF_MEMORY(error);
    if (!inflate_exactly(stored, header->stored_size, table->description, size))
        return DAMAGED(error, TABLE_BAD_HEADER);
    return decode_description(
        table, (Decoder){table->description, table->description + size, false}, error);
}

bool table_read(Table *table, const void *file, size_t size, Error *error)
{
    *table = (Table){.file = file, .size = size, .planes_end = size};
    const PlaneEntry *planes;
    if (!check_header(table, error) ||
        !(((const Signature *)file)->version == 1 ? version_1_read : read_header)(table, &planes,
                                                                                  error))
        return false;
    for (uint32_t number = 0; number < table->plane_count; number++) {
        if (number == MAX_PLANES || !plane_entry_fits(&planes[number], size))
            return DAMAGED(error, TABLE_BAD_HEADER);
        if (!plane_open(&table->planes[number], &planes[number], file))
            return OUT_OF_MEMORY(error);
    }
    return true;
}

static bool map_file(int file, void **map, size_t *size, Error *error)
{
    struct stat status;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
        return DAMAGED(error, "not a table");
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
    for (uint32_t number = 0; number < MAX_PLANES; number++)
        table->planes[number].mapped = true;
    /* Planes are stored as they are only where they will be read all over. */
    if (read && table->plane_count > 0 && table->planes->entry.codec == CODEC_STORED)
        system_prefer_huge_pages(map, size);
    return read;
}

void table_close(Table *table)
{
    for (uint32_t number = 0; number < MAX_PLANES; number++)
        plane_close(&table->planes[number]);
    puzzle_free(table->puzzle);
    free(table->description);
    if (table->map)
        munmap(table->map, table->size);
}

Plane *table_plane(Table *table, Role role, uint32_t part)
{
    for (Plane *plane = table->planes; plane < table->planes + table->plane_count; plane++)
        if (plane->entry.role == role && plane->entry.part == part)
            return plane;
    return NULL;
}

bool table_check(const Table *table, Error *error)
{
    for (uint32_t number = 0; number < table->plane_count; number++)
        if (table->planes[number].damaged)
            return DAMAGED(error, TABLE_DAMAGED);
    return true;
}
