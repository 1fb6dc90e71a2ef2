/* The options that count, list and draw states. Those that count as one are counted once. */
#include <stdlib.h>
#include <string.h>

#include "tests/property/compare.h"
#include "tests/property/draw.h"

/* With so many draws for each state, a fair draw misses any in under one run of a million. */
enum { DRAWS = 100, DRAWS_A_STATE = 25, MOST_COVERED = 8000 };

typedef struct {
    int least, most;
    char option[32];
} Depths;

static Depths depths_of(int least, int most)
{
    Depths depths = {least, most, ""};
    snprintf(depths.option, sizeof depths.option, least < most ? "--depth=%d-%d" : "--depth=%d",
             least, most);
    return depths;
}

static int count_states(const Plain *plain, int least, int most)
{
    int count = 0;
    for (int number = 0; number < plain->count; number++)
        count += plain->standard[number] == number && plain->distance[number] >= least &&
                 plain->distance[number] <= most;
    return count;
}

/* Whether query printed so many states, all at these depths, and if `unique` no two alike. */
static bool got_states(const Subject *subject, int count, const Depths *depths, bool unique)
{
    static bool seen[MOST_POSITIONS];
    const Plain *plain = &subject->plain;
    memset(seen, 0, (size_t)plain->count);
    bool right = true;
    FILE *got = open_file("got", "r");
    for (Position position; right && position_read(&subject->model, &position, got); count--) {
        const int distance = plain_distance(plain, &position);
        right = distance >= depths->least && distance <= depths->most;
        if (right && unique) {
            bool *was_seen = &seen[plain->standard[plain_find(plain, &position)]];
            right = !*was_seen;
            *was_seen = true;
        }
    }
    fclose(got);
    return right && count == 0;
}

static void compare_draws(const Subject *subject, int count, const Depths *depths, bool unique)
{
    char option[32];
    snprintf(option, sizeof option, "--random=%d", count);
    const int status = run("QUERY", ARGUMENTS(TABLE, subject->at, option, "--seed=1",
                                              depths->option, unique ? "--unique" : ""));
    if (unique && count > count_states(&subject->plain, depths->least, depths->most))
        verdict(status == 2, "too many states were drawn");
    else
        verdict(status == 0 && got_states(subject, count, depths, unique), "wrong draws");
}

/* Long walks, and goals that are no plain painting of the pieces, draw some states less often than
 * others. Then --unique has to find them all, if they are few. */
static void compare_coverage(const Subject *subject, const Depths *all)
{
    static bool seen[MOST_POSITIONS];
    const Plain *plain = &subject->plain;
    const Model *model = &subject->model;
    int missing = count_states(plain, 0, plain->deepest);
    if (model_has_rules(model) || model_has_open_cells(model)) {
        if (missing < (model_has_rules(model) ? MOST_COVERED / 4 : MOST_COVERED * 4))
            compare_draws(subject, missing, all, true);
        return;
    }
    char option[32];
    snprintf(option, sizeof option, "--random=%d", missing * DRAWS_A_STATE);
    if (missing > MOST_COVERED ||
        run("QUERY", ARGUMENTS(TABLE, subject->at, option, "--seed=2")) != 0) {
        verdict(missing > MOST_COVERED, "no draws");
        return;
    }
    memset(seen, 0, (size_t)plain->count);
    FILE *got = open_file("got", "r");
    for (Position position;
         position_read(model, &position, got) && plain_distance(plain, &position) >= 0;) {
        bool *was_seen = &seen[plain->standard[plain_find(plain, &position)]];
        missing -= !*was_seen;
        *was_seen = true;
    }
    fclose(got);
    verdict(missing == 0, "some states are never drawn");
}

static void compare_unsolvable_draws(const Subject *subject)
{
    const Depths unsolvable = depths_of(-1, -1);
    if (count_states(&subject->plain, -1, -1) > subject->plain.count / 100)
        compare_draws(subject, DRAWS, &unsolvable, false);
}

void compare_census(const Subject *subject, const char *line)
{
    const double count = count_states(&subject->plain, 0, subject->plain.deepest);
    const char *text = strstr(line, ": ");
    const bool about = strstr(line, ": about ") == text;
    const bool at_most = strstr(line, ": at most ") == text;
    double said = 0;
    for (text += text ? strcspn(text, "0123456789") : 0; text && *text && *text != ' '; text++)
        said = *text == ',' ? said : 10 * said + (*text - '0');
    verdict(about     ? said <= 2 * count && count <= 2 * said
            : at_most ? count <= said
                      : count == said,
            "the dry run's count is wrong");
}

static void compare_every(const Subject *subject, const Depths *depths)
{
    const int count = count_states(&subject->plain, depths->least, depths->most);
    verdict(run("QUERY", ARGUMENTS(TABLE, subject->at, "--every", depths->option)) == 0 &&
                got_states(subject, count, depths, true),
            "wrong list");
}

/* Each scramble, when given back, must lead to a state that is as deep as the scramble is long.
 * With one-way moves, the way back may have any length. */
static void compare_drawn_scrambles(const Subject *subject, int depth)
{
    const Model *model = &subject->model;
    Depths depths = depths_of(depth, depth);
    const int status = run("QUERY", ARGUMENTS(TABLE, subject->at, "--random=20", "--seed=1",
                                              depths.option, "--scramble"));
    if (status == 2 && !model_serves_any_goal(model) && file_holds("said", "a scramble needs"))
        return;
    rename("got", "given");
    if (model->one_way)
        depths = depths_of(0, subject->plain.deepest);
    verdict(status == 0 &&
                run("QUERY", ARGUMENTS(TABLE, subject->at, "--scramble", "-f%s\\n")) == 0 &&
                got_states(subject, 20, &depths, false),
            "wrong scrambles");
}

static void compare_statistics(const Subject *subject)
{
    const Trial trial = trial_begin();
    for (int depth = 0; depth <= subject->plain.deepest; depth++)
        fprintf(trial.expected, "%d\t%d\n", depth, count_states(&subject->plain, depth, depth));
    trial_end(trial, ARGUMENTS(TABLE, subject->at, "--stats"));
}

/* A table may know depths only for the goals whose blank is where its own is. */
static bool lacks_depths(const Subject *subject)
{
    return subject->model.kind != PERMUTATIONS &&
           position_blank(&subject->end) != position_blank(&subject->model.solved) &&
           run("QUERY", ARGUMENTS(TABLE, subject->at, "--stats")) == 2 &&
           file_holds("said", "by depth only");
}

void compare_surveys(const Subject *subject)
{
    const Plain *plain = &subject->plain;
    const Depths all = {0, plain->deepest, ""};
    compare_draws(subject, DRAWS, &all, false);
    if (subject->searches) {
        if (!*subject->at)
            compare_coverage(subject, &all);
        if (!model_has_rules(&subject->model))
            compare_unsolvable_draws(subject);
        verdict(run("QUERY", ARGUMENTS(TABLE, "--stats")) == 2 &&
                    file_holds("said", "needs a full table"),
                "patterns gave depths");
        return;
    }
    if (lacks_depths(subject))
        return;
    const int least = random_below(plain->deepest + 1);
    const Depths some = depths_of(least, least + random_below(3));
    const int count = count_states(plain, some.least, some.most);
    compare_statistics(subject);
    compare_every(subject, &all);
    compare_every(subject, &some);
    compare_draws(subject, DRAWS, &some, false);
    compare_draws(subject, count, &some, true);
    compare_draws(subject, count + 1, &some, true);
    compare_draws(subject, DRAWS, &all, true);
    compare_unsolvable_draws(subject);
    if (!plain->from_start)
        compare_drawn_scrambles(subject, least);
}
