/* Builds a full table: every state's distance and first best move. */
#include "gen/methods/method.h"
#include "gen/search/listing.h"
#include "gen/verify/verify.h"
#include "lib/index/decode.h"

/* One answer inflates a block for each of its moves but only one for its distance, so moves go in
 * smaller blocks, and in the smallest where the table is too small for their overhead to matter. */
enum { MOVE_BLOCK_SHIFT = 11, SMALL_BLOCK_SHIFT = 9, SMALL_TABLE = 1 << 21 };

static PlaneEntry plane_of(Role role, uint32_t largest, uint64_t entries)
{
    return (PlaneEntry){.role = (uint8_t)role,
                        .width = (uint8_t)width_for(largest),
                        .codec = CODEC_DEFLATE,
                        .block_shift = role == ROLE_DISTANCE    ? BLOCK_SHIFT
                                       : entries <= SMALL_TABLE ? SMALL_BLOCK_SHIFT
                                                                : MOVE_BLOCK_SHIFT,
                        .entries = entries};
}

/* `counts` are for each depth, for each run. */
static void describe(Build *build, const uint64_t *counts, uint32_t depths)
{
    const Numbering *numbering = build->plan.numbering;
    const uint32_t own_run = numbering->runs > 1 ? state_blank(numbering->puzzle->solved) : 0;
    numbering_encode(numbering, &build->bytes);
    encode_number(&build->bytes, depths, 4);
    build->census = (Census){0, COUNT_EXACT};
    for (uint32_t run = 0; run < numbering->runs; run++)
        for (uint32_t depth = 0; depth < depths; depth++) {
            const uint64_t count = counts[(size_t)depth * numbering->runs + run];
            encode_number(&build->bytes, count, sizeof count);
            build->census.states += run == own_run ? count : 0;
            build->depth = run == own_run && count > 0 ? depth : build->depth;
        }
}

static BuildEnd build_listed(Build *build, const SearchPlan *plan, Error *error)
{
    Listed *listed = (Listed *)build->plan.numbering;
    Listing listing;
    const ListingEnd end = list_states(&listing, listed, build->plan.max_listed, plan);
    if (end == LISTING_DONE) {
        place_states(&listing, build->jobs);
        PlaneEntry pilots = plane_of(ROLE_PILOT, UINT16_MAX, listed->buckets);
        PlaneEntry moves = plane_of(ROLE_MOVE, listed->numbering.puzzle->move_count - 1,
                                    numbering_entries(&listed->numbering));
        pilots.block_shift = moves.block_shift = MOVE_BLOCK_SHIFT;
        writer_add_plane(&build->writer, pilots,
                         (Packer){.bytes = (const uint8_t *)listing.pilots, .packed = true});
        writer_add_plane(&build->writer, moves, (Packer){.bytes = listing.moves});
        describe(build, listing.counts, listing.depths);
    }
    listing_free(&listing);
    if (end == LISTING_TOO_DEEP)
        error_set(error, TOO_DEEP, build->title, MAX_DEPTH);
    return end == LISTING_DONE        ? BUILD_DONE
           : end == LISTING_TOO_LARGE ? BUILD_TOO_LARGE
                                      : BUILD_FAILED;
}

static BuildEnd build_full(Build *build, Error *error)
{
    const Numbering *numbering = build->plan.numbering;
    const SearchPlan plan = {build->title, UINT16_MAX, true, build->jobs};
    if (!numbering->kind->unrank)
        return build_listed(build, &plan, error);
    if (numbering->was_listed)
        build->writer.header.signature.version = FORMAT_VERSION;
    Search search;
    const bool searched = search_numbering(&search, numbering, &plan, error);
    if (searched) {
        /* All ones must be no distance, and no move either if some state needs to have none. */
        const uint64_t entries = numbering_entries(numbering);
        const uint32_t moves = numbering->puzzle->move_count;
        writer_add_plane(&build->writer, plane_of(ROLE_DISTANCE, search.depths, entries),
                         (Packer){.slices = &search.distance, .seen = search.seen});
        writer_add_plane(&build->writer, plane_of(ROLE_MOVE, moves - !search.has_gaps, entries),
                         (Packer){.slices = &search.move, .seen = search.seen});
        describe(build, search.counts, search.depths);
    }
    search_free(&search);
    return searched ? BUILD_DONE : BUILD_FAILED;
}

static uint32_t prepare(Build *build, Error *error)
{
    (void)build, (void)error;
    return 2;
}

static void name(const Build *build, Error *text)
{
    (void)build;
    error_append(text, "a full table");
}

const Builder full_builder = {prepare, name, build_full, verify_full};
