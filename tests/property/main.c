/* Holds gen and query, named by $GEN and $QUERY, against the plain solver. The program named by
 * $TABLE_KIND says what each table is, in a line of the file `kinds`.
 * Usage: property full|patterns FAMILY FIRST_SEED COUNT
 * A family is magic, 8puzzle or one of those in draw.c. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "tests/property/compare.h"
#include "tests/property/draw.h"

enum { SMALLEST_FULL_TABLE = 3000 };

static Subject subject;

static long table_size(void)
{
    struct stat status;
    return stat(TABLE, &status) == 0 ? (long)status.st_size : -1;
}

/* A size of 0 sets no limit. */
static bool build(long size)
{
    const Model *model = &subject.model;
    char option[32] = "";
    if (size > 0)
        snprintf(option, sizeof option, "--size=%ld", size);
    FILE *file = open_file("p.def", "w");
    model_write(model, file);
    fclose(file);
    const bool built =
        run("GEN", ARGUMENTS("-d.", "-op", "p.def", option, model->quarter ? "--quarter" : "",
                             model->multi_tile ? "--multi-tile" : "")) == 0;
    subject.searches = file_holds("got", "pattern");
    return built;
}

/* Either the definition asks for patterns, or the size is too small for the full table. */
static bool build_patterns(void)
{
    const long full = table_size();
    if (!random_below(4)) {
        draw_patterns(&subject.model);
        if (build(0) && subject.searches)
            return true;
        /* The goals may rule a pattern out, and gen must then say so. */
        verdict(!file_holds("said", ":") ||
                    (!model_has_exact_goal(&subject.model) && file_holds("said", "gives no bound")),
                "gen failed");
        memset(subject.model.pattern_of, 0, sizeof subject.model.pattern_of);
    }
    long size = full / 3 + random_below((int)(full * 2 / 3));
    for (; !build(size); size += 100)
        if (!verdict(file_holds("said", "too small"), "gen failed") || size + 100 >= full)
            return false;
    return verdict(subject.searches && table_size() <= size, "no patterns within the size");
}

static void read_first_line(char line[LONGEST_OPTION])
{
    FILE *got = open_file("got", "r");
    if (!fgets(line, LONGEST_OPTION, got))
        *line = '\0';
    fclose(got);
}

static void record_kind(void)
{
    char line[LONGEST_OPTION];
    verdict(run("TABLE_KIND", ARGUMENTS(TABLE)) == 0 && !file_holds("got", "none"),
            "the table does not open, or has no bounds");
    read_first_line(line);
    FILE *kinds = open_file("kinds", "a");
    fputs(line, kinds);
    fclose(kinds);
}

static void try_dry_run(void)
{
    const Model *model = &subject.model;
    char line[LONGEST_OPTION];
    run("GEN", ARGUMENTS("--dry-run", "p.def", model->quarter ? "--quarter" : "",
                         model->multi_tile ? "--multi-tile" : ""));
    read_first_line(line);
    compare_census(&subject, line);
}

static void try_end(const char *option, const Position *end)
{
    subject_aim(&subject, option, end);
    compare_answers(&subject, !end);
    compare_surveys(&subject);
}

static void expect_refusal(const char *option)
{
    verdict(run("QUERY", ARGUMENTS(TABLE, option)) == 2 && file_holds("said", "only its own goal"),
            "another goal was not refused");
}

static void try_table(void)
{
    const Model *model = &subject.model;
    record_kind();
    verdict(run("GEN", ARGUMENTS("--verify", TABLE)) == 0, "the table does not verify");
    try_end(NULL, NULL);
    try_dry_run();
    const Position goal = draw_position(model);
    const Position start = draw_position(model);
    if (model_serves_any_goal(model)) {
        try_end("--to", &goal);
        try_end("--from", &start);
        compare_pairs(&subject);
    } else if (!position_equal(&goal, &model->solved)) {
        subject_aim(&subject, "--to", &goal);
        expect_refusal(subject.at);
        expect_refusal("--pairs");
    }
}

/* A puzzle is drawn again if its full table is so small that patterns would have no room. */
static bool build_any(const char *family, bool patterns)
{
    do {
        if (strcmp(family, "magic") == 0)
            model_magic(&subject.model);
        else if (strcmp(family, "8puzzle") == 0)
            model_board(&subject.model, 3, 3, false);
        else if (!draw_model(&subject.model, family, SMALL >> random_below(patterns ? 1 : 10)))
            return false;
        if (!verdict(build(0) && !subject.searches, "no full table"))
            return false;
    } while (patterns && table_size() < SMALLEST_FULL_TABLE);
    return !patterns || build_patterns();
}

int main(int argc, char **argv)
{
    const long first = argc == 5 ? strtol(argv[3], NULL, 10) : 0;
    const long count = argc == 5 ? strtol(argv[4], NULL, 10) : 0;
    for (long seed = first; seed < first + count; seed++) {
        trial_subject(argv[2], (int)seed);
        seed_random((uint64_t)seed);
        if (build_any(argv[2], strcmp(argv[1], "patterns") == 0))
            try_table();
    }
    return trial_summary();
}
