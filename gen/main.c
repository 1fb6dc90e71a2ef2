/* gen: builds, verifies and lists tables. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "gen/build.h"
#include "gen/destination.h"
#include "gen/list.h"
#include "gen/options.h"
#include "gen/verify/verify.h"
#include "lib/cli/locate.h"
#include "lib/cli/report.h"

/* A name is that of a definition in the usual places, or else in the current folder. */
static bool find_source(const char *operand, Path source, Error *error)
{
    const bool is_name = is_plain_name(operand);
    if (is_name &&
        (find_definition(NULL, operand, source) || find_definition(".", operand, source)))
        return true;
    snprintf(source, sizeof(Path), "%s", operand);
    if (!is_name || access(source, F_OK) == 0)
        return true;
    error_set(error, "no puzzle or file is named '%s'", operand);
    suggest_puzzle(&(Folders){0}, operand, error);
    return false;
}

static bool build(const Options *options, const char *operand, Error *error)
{
    Path source;
    if (!find_source(operand, source, error))
        return false;
    Path stem;
    path_stem(source, stem);
    Definition definition = options->variant;
    char *text = read_definition_file(source, &definition.size, error);
    definition.text = text;
    Puzzle *puzzle = text ? definition_parse(&definition, source, error) : NULL;
    const char *name = options->name ? options->name : stem;
    Destination destination = {.claim = {name, source, options->folder, &definition, puzzle},
                               .named = options->name != NULL};
    const Request request = {.name = name,
                             .source = source,
                             .folder = destination.folder,
                             .path = destination.path,
                             .destination = &destination,
                             .puzzle = puzzle,
                             .definition = definition,
                             .size = options->size,
                             .jobs = options->jobs,
                             .quiet = options->quiet,
                             .dry_run = options->dry_run};
    const bool done = puzzle && (options->dry_run || choose_destination(&destination, error)) &&
                      build_table(&request, error);
    puzzle_free(puzzle);
    free(text);
    return done;
}

/* The name of an operand's table. One that leads to no file keeps its own, and fails in its turn.
 */
static void default_name(const char *operand, Path name)
{
    Path source;
    Error unused;
    find_source(operand, source, &unused);
    path_stem(source, name);
}

/* Ends the process before anything is built if one table would replace another of this run. */
static void refuse_shared_names(const char *const *operands)
{
    for (; *operands; operands++) {
        Path name;
        Path other_name;
        default_name(*operands, name);
        for (const char *const *other = operands + 1; *other; other++) {
            default_name(*other, other_name);
            if (strcmp(name, other_name) == 0)
                die("%s and %s would both be named %s; build one by itself, with -o", *operands,
                    *other, name);
        }
    }
}

static bool verify(const Options *options, const char *operand, Error *error)
{
    TableFile file;
    Error cause;
    bool sound = open_named_table(&file, operand, options->folder, error);
    if (sound && !verify_table(&file.table, operand, options->jobs, &cause)) {
        explain_bad_table(&file, cause.text, error);
        sound = false;
    }
    progress_clear();
    if (sound && !options->quiet)
        printf("%s: ok, every checksum and every entry\n", file.path);
    table_close(&file.table);
    return sound;
}

int main(int argc, char **argv)
{
    const Options options = options_parse(argc, argv);
    int status = EXIT_SUCCESS;
    if (options.list) {
        list_puzzles(options.folder);
        return finish_output(status);
    }
    if (!options.verify)
        refuse_shared_names(options.operands);
    if (!options.quiet)
        progress_enable();
    for (const char *const *operand = options.operands; *operand; operand++) {
        Error error;
        if (!(options.verify ? verify : build)(&options, *operand, &error)) {
            report("%s", error.text);
            status = EXIT_ERROR;
        }
        fflush(stdout);
    }
    progress_clear();
    return finish_output(status);
}
