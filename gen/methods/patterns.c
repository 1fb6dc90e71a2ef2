/* Builds patterns for any puzzle. */
#include <stdlib.h>

#include "gen/methods/method.h"
#include "gen/patterns/choose.h"
#include "gen/patterns/levels.h"
#include "gen/patterns/look_ups.h"
#include "gen/verify/verify.h"

static bool add_pattern(Build *build, uint32_t number, Audition *audition, Error *error)
{
    Pattern *pattern = &build->patterns.patterns[number];
    Error title;
    error_set(&title, "%s, pattern %u", build->title, number + 1);
    Search search;
    const bool searched =
        search_numbering(&search, pattern->numbering,
                         &(SearchPlan){title.text, UINT16_MAX, false, build->jobs}, error);
    if (searched) {
        choose_levels(pattern, &search);
        audition_pattern(audition, number, &search);
        distances_to_levels(pattern, &search, build->jobs);
        const PlaneEntry plane = {.role = ROLE_BOUND,
                                  .part = (uint8_t)number,
                                  .width = (uint8_t)pattern->width,
                                  .codec = CODEC_STORED,
                                  .block_shift = BLOCK_SHIFT,
                                  .entries = numbering_entries(pattern->numbering)};
        writer_add_plane(&build->writer, plane,
                         (Packer){.slices = &search.distance, .seen = search.seen});
    }
    search_free(&search);
    return searched;
}

static BuildEnd build_patterns(Build *build, Error *error)
{
    Audition *audition = audition_create(&build->plan, &build->patterns);
    bool added = true;
    for (uint32_t number = 0; added && number < build->patterns.count; number++)
        added = add_pattern(build, number, audition, error);
    audition_finish(audition);
    if (build->patterns.takes_least)
        build->writer.header.signature.version = FORMAT_VERSION;
    pattern_set_encode(&build->patterns, &build->bytes);
    return added ? BUILD_DONE : BUILD_FAILED;
}

static uint32_t prepare(Build *build, Error *error)
{
    return choose_patterns(&build->plan, &build->patterns, error) ? build->patterns.count : 0;
}

static void name(const Build *build, Error *text)
{
    error_append(text, "%u pattern%s", build->patterns.count,
                 build->patterns.count == 1 ? "" : "s");
}

const Builder patterns_builder = {prepare, name, build_patterns, verify_patterns};
