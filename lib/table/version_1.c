/* Version 1 holds its definition's text, which is parsed with the meaning that it had then. Its
 * planes and numberings are still in use, so only the header needs translating. */
#include "lib/table/version_1.h"

/* After this come the planes' entries, the depth counts, the layout, the moves kept and the
 * definition. */
typedef struct {
    Signature signature;
    uint32_t flags;
    uint32_t plane_count;
    uint32_t depth_count; /* for each goal */
    uint32_t goal_count;
    uint32_t layout_size;
    uint32_t kept_moves_size; /* with the closing zero byte */
    uint64_t definition_size;
} Header;

enum { NUMBERED_BY_ORBITS = 1, PADDED_ROWS = 1 };

uint64_t version_1_header_size(const uint8_t *file, size_t size)
{
    const Header *header = (const Header *)file;
    if (size < sizeof *header || header->definition_size > MAX_DEFINITION_SIZE ||
        header->goal_count > MAX_PIECES)
        return UINT64_MAX;
    return sizeof *header + (uint64_t)header->plane_count * sizeof(PlaneEntry) +
           (uint64_t)header->goal_count * header->depth_count * sizeof(uint64_t) +
           header->layout_size + header->kept_moves_size + header->definition_size;
}

static void describe_full(Table *table, const Header *header, const uint64_t *counts,
                          const uint8_t *layout, Encoder *encoder)
{
    table->method = METHOD_FULL;
    encode_number(encoder, NUMBERED_BY_ORBITS, 1);
    encode_bytes(encoder, layout, header->layout_size);
    encode_number(encoder, PADDED_ROWS, 1);
    encode_number(encoder, header->depth_count, 4);
    encode_bytes(encoder, counts, (size_t)(layout - (const uint8_t *)counts));
    for (uint32_t depth = 0; header->goal_count > 0 && depth < header->depth_count; depth++)
        table->states += (double)counts[depth];
}

static void describe_additive(Table *table, Encoder *encoder)
{
    const Puzzle *puzzle = table->puzzle;
    uint8_t pattern_of[256] = {0};
    for (uint32_t number = 0; number < puzzle->pattern_count; number++)
        for (uint32_t i = 0; i < puzzle->patterns[number].count; i++)
            pattern_of[puzzle->patterns[number].pieces[i].piece] = (uint8_t)number;
    table->method = METHOD_ADDITIVE;
    table->states = (double)puzzle_arrangements(puzzle) / 2;
    encode_number(encoder, puzzle->pattern_count, 1);
    encode_bytes(encoder, pattern_of, MIN(puzzle->cells, sizeof pattern_of));
}

bool version_1_read(Table *table, const PlaneEntry **planes, Error *error)
{
    const Header *header = (const Header *)table->file;
    table->plane_count = header->plane_count;
    *planes = (const PlaneEntry *)(header + 1);
    const uint64_t *counts = (const uint64_t *)(*planes + header->plane_count);
    const uint8_t *layout =
        (const uint8_t *)(counts + (size_t)header->goal_count * header->depth_count);
    const char *kept_moves = (const char *)layout + header->layout_size;
    if (header->kept_moves_size == 0 || kept_moves[header->kept_moves_size - 1] != '\0')
        return FAIL_WITH(error, ERROR_DAMAGED, TABLE_BAD_HEADER);
    table->definition = (Definition){.text = kept_moves + header->kept_moves_size,
                                     .size = header->definition_size,
                                     .kept_moves = kept_moves,
                                     .quarter = header->flags & FLAG_QUARTER,
                                     .version_1 = true};
    table->puzzle = definition_parse(&table->definition, "its definition", error);
    if (!table->puzzle) {
        error->code = error->code == ERROR_MEMORY ? ERROR_MEMORY : ERROR_DAMAGED;
        return false;
    }
    Encoder encoder = {0};
    if (table->puzzle->pattern_count > 0)
        describe_additive(table, &encoder);
    else
        describe_full(table, header, counts, layout, &encoder);
    table->description = encoder.bytes;
    if (encoder.failed)
        return OUT_OF_MEMORY(error);
    table->method_bytes = (Decoder){encoder.bytes, encoder.bytes + encoder.size, false};
    return true;
}
