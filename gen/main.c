/* gen: builds, verifies and lists tables. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "gen/build.h"
#include "gen/list.h"
#include "gen/options.h"
#include "gen/verify/verify.h"
#include "lib/cli/locate.h"
#include "lib/cli/report.h"

static bool find_source(const char *operand, Path source, Error *error)
{
    const bool is_path = strchr(operand, '/') || names_definition(operand);
    if (!is_path && find_definition(operand, source))
        return true;
    snprintf(source, sizeof(Path), "%s", operand);
    if (is_path || access(source, F_OK) == 0)
        return true;
    error_set(error, "no puzzle or file is named '%s'", operand);
    suggest_puzzle(&(Folders){0}, operand, error);
    return false;
}

static void print_summary(const char *name, const Built *built, double seconds)
{
    progress_clear();
    if (built->patterns > 0)
        printf("%s: %u patterns, %s entries", name, built->patterns,
               count_text(built->states).text);
    else
        printf("%s: %s states, deepest %u", name, count_text(built->states).text, built->depth);
    printf(", %s, %.2f s, %s\n", size_text(built->file_size).text, seconds, built->path);
}

static bool build(const Options *options, const char *operand, Error *error)
{
    const double start = seconds_now();
    Path source;
    Path name;
    if (!find_source(operand, source, error))
        return false;
    path_stem(source, name);
    Order order = {.name = options->name ? options->name : name,
                   .source = source,
                   .folder = options->folder,
                   .definition = {.kept_moves = options->kept_moves, .quarter = options->quarter},
                   .jobs = options->jobs};
    char *text = read_definition_file(source, &order.definition.size, error);
    order.definition.text = text;
    Built built;
    const bool done = text && build_table(&order, &built, error);
    free(text);
    if (done && !options->quiet)
        print_summary(order.name, &built, seconds_now() - start);
    return done;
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
