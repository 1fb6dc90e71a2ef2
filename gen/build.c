#include "gen/build.h"

#include <stdio.h>
#include <stdlib.h>

#include "gen/capacity.h"
#include "gen/methods/method.h"
#include "lib/base/clock.h"
#include "lib/base/system.h"
#include "lib/cli/locate.h"
#include "lib/cli/report.h"
#include "lib/cli/variant.h"

/* A build that is expected to take longer is announced. */
enum { LONG_SECONDS = 3 };

static void start_line(const Request *request, const Build *build, Error *line)
{
    error_set(line, "%s", request->name);
    error_append_variant(line, &request->definition);
    error_append(line, ": %s states", census_text(build->census).text);
}

static void announce(const Request *request, const Build *build)
{
    const Cost *cost = &build->plan.cost;
    Error line;
    start_line(request, build, &line);
    error_append(&line, "; ");
    builder_for(build->plan.method)->name(build, &line);
    error_append(&line, " will take %s of memory, %s of disk and %s",
                 rough_size_text(cost->memory).text, rough_size_text(cost->disk).text,
                 rough_time_text(cost->seconds).text);
    if (request->dry_run)
        puts(line.text);
    else if (!request->quiet && cost->seconds >= LONG_SECONDS)
        report("%s", line.text);
}

static void summarise(const Request *request, const Build *build, double seconds)
{
    Error line;
    start_line(request, build, &line);
    if (build->plan.method == METHOD_FULL) {
        error_append(&line, ", deepest %u", build->depth);
    } else {
        error_append(&line, ", ");
        builder_for(build->plan.method)->name(build, &line);
    }
    error_append(&line, ", %s, %.2f s, %s", size_text(build->writer.size).text, seconds,
                 request->path);
    describe_rotations(build->plan.puzzle, &line);
    progress_clear();
    puts(line.text);
}

static BuildEnd write_table(const Request *request, Build *build, uint32_t planes, Error *error)
{
    Writer *writer = &build->writer;
    if (!fits_disk(request->name, request->folder, &build->plan.cost, error) ||
        !writer_open(writer, request->path, request->name, planes, request->jobs, error))
        return BUILD_FAILED;
    BuildEnd end = builder_for(build->plan.method)->build(build, error);
    if (end == BUILD_DONE)
        writer_describe(writer, &(Description){build->plan.method, &request->definition,
                                               build->plan.puzzle, build->census, &build->bytes});
    if (end == BUILD_DONE && request->size > 0 && writer->size > request->size)
        end = BUILD_TOO_LARGE;
    if (end != BUILD_DONE)
        staged_file_discard(&writer->file);
    else if (!commit_to_destination(request->destination, writer, error))
        end = BUILD_FAILED;
    return end;
}

/* The advice leaves a margin for the description, whose size is known only once it is written. */
static void explain_misfit(const Allowance *allowance, const Cost *cost, Error *error)
{
    const bool in_megabytes = cost->disk > 1e7L;
    if (cost->memory > allowance->memory)
        error_set(error, "its Pattern lines need %s of memory, and there is %s",
                  rough_size_text(cost->memory).text, size_text(allowance->memory).text);
    else
        error_set(error, "--size is too small for its Pattern lines, which need --size %.0Lf%c",
                  cost->disk / (in_megabytes ? 1e6L : 1e3L) + 2, in_megabytes ? 'M' : 'k');
    error_append(error, "; without them, gen chooses patterns that fit");
}

/* Builds what is planned, or under --dry-run only announces it. */
static BuildEnd carry_out(const Request *request, Build *build, const Allowance *allowance,
                          Error *error)
{
    Cost *cost = &build->plan.cost;
    Error cause;
    const uint32_t planes = builder_for(build->plan.method)->prepare(build, &cause);
    const uint64_t size = request->size ? request->size : DEFAULT_PATTERN_SIZE;
    if (planes > 0 &&
        !(allowance->keeps_patterns && (cost->disk > size || cost->memory > allowance->memory))) {
        announce(request, build);
        const BuildEnd end =
            request->dry_run ? BUILD_DONE : write_table(request, build, planes, error);
        if (end != BUILD_TOO_LARGE || !allowance->keeps_patterns)
            return end;
        cost->disk = build->writer.size;
    }
    if (planes > 0)
        explain_misfit(allowance, cost, &cause);
    error_set(error, "%s: %s", request->name, cause.text);
    return BUILD_FAILED;
}

/* A full table's size is known only once it is built, and that of the description likewise. So a
 * table that proves too large is planned again: without a full table, or with less room. */
static BuildEnd attempt(const Request *request, const Puzzle *puzzle, Allowance *allowance,
                        double start, Error *error)
{
    Build *build = allocated(calloc(1, sizeof *build));
    build->title = request->name;
    build->jobs = request->jobs;
    if (!plan_table(&build->plan, puzzle, *allowance))
        die("out of memory");
    build->census = build->plan.census;
    const BuildEnd end = carry_out(request, build, allowance, error);
    if (end == BUILD_DONE && !request->dry_run && !request->quiet)
        summarise(request, build, seconds_now() - start);
    if (end == BUILD_TOO_LARGE && build->plan.method != METHOD_FULL)
        allowance->size = allowance->size * 3 / 4 + 1;
    allowance->no_full_table = true;
    pattern_set_free(&build->patterns);
    plan_free(&build->plan);
    free(build->bytes.bytes);
    free(build);
    return end;
}

/* A bundled puzzle's patterns are only our suggestion, wherever a copy of its file lies. */
static bool is_as_bundled(const Request *request)
{
    Folders usual;
    Path name;
    Path path;
    Error unused;
    size_t size = 0;
    folders_list(&usual, NULL);
    path_stem(request->source, name);
    char *text = usual.bundled && find_definition(usual.bundled, name, path)
                     ? read_definition_file(path, &size, &unused)
                     : NULL;
    const bool same = text && size == request->definition.size &&
                      memcmp(text, request->definition.text, size) == 0;
    free(text);
    return same;
}

bool build_table(const Request *request, Error *error)
{
    const double start = seconds_now();
    const Puzzle *puzzle = request->puzzle;
    Allowance allowance = {.size = request->size,
                           .memory = system_memory_limit(),
                           .keeps_patterns = puzzle->pattern_count > 0 && !is_as_bundled(request)};
    BuildEnd end = BUILD_TOO_LARGE;
    while (end == BUILD_TOO_LARGE)
        end = attempt(request, puzzle, &allowance, start, error);
    return end == BUILD_DONE;
}
