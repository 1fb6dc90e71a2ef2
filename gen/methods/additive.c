/* Builds a board's additive patterns. They are stored as they are, since a search reads all over
 * them at once. */
#include "gen/methods/method.h"
#include "gen/verify/verify.h"
#include "lib/base/pages.h"
#include "lib/cli/report.h"

static bool add_pattern(Build *build, uint32_t number, Error *error)
{
    const TilePattern *pattern = &build->plan.partition.patterns[number];
    const TileNumbering *numbering = pattern->numbering;
    Error title;
    error_set(&title, "%s, pattern %u", build->title, number + 1);
    const PlaneEntry plane = {.role = ROLE_PARITY,
                              .part = (uint8_t)number,
                              .width = 1,
                              .codec = CODEC_STORED,
                              .block_shift = BLOCK_SHIFT,
                              .entries = tiles_entries(numbering)};
    Search search;
    const bool searched =
        search_tiles(&search, pattern, &(SearchPlan){title.text, 2, false, build->jobs}, error);
    uint8_t *bits = allocated(pages_allocate(plane_size(&plane)));
    if (search.distance.bit[1])
        transpose_bitmap(search.distance.bit[1], numbering->rows, numbering->columns,
                         numbering->stride, bits, build->jobs);
    search_free(&search);
    writer_add_plane(&build->writer, plane, (Packer){.bytes = bits, .packed = true});
    pages_free(bits, plane_size(&plane));
    return searched;
}

static BuildEnd build_additive(Build *build, Error *error)
{
    const Partition *partition = &build->plan.partition;
    for (uint32_t number = 0; number < partition->count && !build->writer.file.failure; number++)
        if (!add_pattern(build, number, error))
            return BUILD_FAILED;
    encode_number(&build->bytes, partition->count, 1);
    encode_number(&build->bytes, 0, 1); /* the blank is in no pattern */
    encode_bytes(&build->bytes, partition->pattern_of + 1, build->plan.puzzle->cells - 1);
    return BUILD_DONE;
}

static uint32_t prepare(Build *build, Error *error)
{
    (void)error;
    return build->plan.partition.count;
}

static void name(const Build *build, Error *text)
{
    const Partition *partition = &build->plan.partition;
    error_append(text, "patterns of ");
    for (uint32_t number = 0; number < partition->count; number++)
        error_append(text, "%s%u", number ? "+" : "", partition->patterns[number].numbering->tiles);
    error_append(text, " tiles");
}

const Builder additive_builder = {prepare, name, build_additive, verify_additive};
