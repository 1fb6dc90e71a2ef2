/* Holds gen and query, named by $GEN and $QUERY, against the plain solver.
 * Usage: property magic|8puzzle|boards|mirrored|patterns|random [FIRST_SEED COUNT] */
#include <stdlib.h>
#include <string.h>

#include "tests/property/plain.h"
#include "tests/property/trial.h"

enum { SAMPLE = 300, FEW_SOLUTIONS = 200 };

static Model model;
static Plain plain;

/* The table has one goal, so only a blank in a corner can be the fixed end. */
static bool corners_only;

static const char *any_separator(void)
{
    static const char *const separators[] = {" ", ",", "\t", ", ", ";"};
    return separators[random_below(5)];
}

static void give(const Trial *trial, const Position *position, const char *between,
                 const char *after)
{
    /* As a file's first line, 0,1,2,... could be a header. */
    position_write(&model, position, ftell(trial->given) > 0 ? between : " ", trial->given);
    fputs(after, trial->given);
}

static const char *as_text(const Position *position)
{
    static char text[256];
    FILE *file = fmemopen(text, sizeof text, "w");
    position_write(&model, position, " ", file);
    fclose(file);
    return text;
}

/* Within reach two times in three. */
static Position any_position(void)
{
    return random_below(3) ? plain.positions[random_below(plain.count)] : model_shuffle(&model);
}

static bool has_corner_blank(const Position *position)
{
    const int blank = (int)strlen((const char *)position->piece);
    return blank / model.columns % (model.rows - 1) == 0 &&
           blank % model.columns % (model.columns - 1) == 0;
}

static Position any_end(void)
{
    Position position = model_shuffle(&model);
    while (corners_only && !has_corner_blank(&position))
        position = model_shuffle(&model);
    return position;
}

static int distance_of(const Position *position)
{
    const int number = plain_find(&plain, position);
    return number < 0 ? -1 : plain.distance[number];
}

static void build(void)
{
    FILE *file = open_file("p.def", "w");
    model_write(&model, file);
    fclose(file);
    verdict(run("GEN", "-d.", "-op", "p.def", model.quarter ? "--quarter" : NULL, NULL) == 0, "gen",
            NULL);
    verdict(run("GEN", "--verify", "./p.table", NULL) == 0, "gen --verify", NULL);
}

/* Every state within reach of the plain solver's end, if `every`, and a sample of all the others.
 */
static void compare_answers(bool targets, bool every, const char *option, const char *end)
{
    const char *between = any_separator();
    const int known = every ? plain.count : 0;
    for (int distances = model.patterns != NULL; distances < 2; distances++) {
        const Trial trial = trial_begin();
        for (int i = 0; i < known + SAMPLE; i++) {
            const Position position = i < known ? plain.positions[i] : any_position();
            give(&trial, &position, between, "\n");
            if (distances)
                fprintf(trial.expected, "%d\n", distance_of(&position));
            else if (targets)
                plain_write_path(&plain, plain_find(&plain, &position), trial.expected);
            else
                plain_write_solutions(&plain, plain_find(&plain, &position), false, trial.expected);
        }
        if (distances)
            trial_end(trial, "-n", option, end);
        else
            trial_end(trial, option, end, NULL);
    }
}

/* Where any shortest solution will do: the length is the least, and the moves lead to the goal. */
static void replay_answers(const Position *goal, bool every)
{
    const int count = every ? plain.count : SAMPLE;
    const Trial trial = trial_begin();
    for (int i = 0; i < count; i++) {
        Position start = plain.positions[every ? i : random_below(plain.count)];
        while (!every && !has_corner_blank(goal) && !has_corner_blank(&start))
            start = plain.positions[random_below(plain.count)];
        give(&trial, &start, " ", "\n");
    }
    fclose(trial.given);
    fclose(trial.expected);
    bool right = run("QUERY", "./p.table", "--to", as_text(goal), "-f%m\\n", NULL) == 0;
    FILE *given = open_file("given", "r");
    FILE *got = open_file("got", "r");
    for (Position position; right && position_read(&model, &position, given);) {
        int left = distance_of(&position);
        for (int letter; right && (letter = fgetc(got)) != '\n'; left--)
            right = letter > 0 && strchr("DLRU", letter) &&
                    model_move(&model, (int)strcspn("DLRU", (char[]){(char)letter, 0}), &position);
        right &= left == 0 && distance_of(&position) == 0;
    }
    fclose(given);
    fclose(got);
    verdict(right, "replaying solutions to", as_text(goal));
}

static void compare_all_solutions(const Position *goal, const char *option, const char *end)
{
    const Trial trial = trial_begin();
    for (int i = 0; i < SAMPLE; i++) {
        const Position start = any_position();
        const int number = plain_find(&plain, &start);
        if (plain_count_solutions(&plain, number, FEW_SOLUTIONS) == FEW_SOLUTIONS ||
            (corners_only && !has_corner_blank(goal) && !has_corner_blank(&start)))
            continue;
        give(&trial, &start, " ", "\n");
        plain_write_solutions(&plain, number, true, trial.expected);
    }
    trial_end(trial, "--all", option, end);
}

static void compare_survey(const char *option, const char *end)
{
    int deepest = 0;
    const Trial trial = trial_begin();
    for (int depth = 0, count = 1; count > 0; depth++) {
        count = 0;
        for (int number = 0; number < plain.count; number++)
            count += plain.distance[number] == depth;
        if (count > 0)
            fprintf(trial.expected, "%d\t%d\n", deepest = depth, count);
    }
    trial_end(trial, "--stats", option, end);

    const int depth = random_below(deepest + 1);
    char depth_option[32];
    snprintf(depth_option, sizeof depth_option, "--depth=%d", depth);
    int right = 0;
    run("QUERY", "./p.table", "--random=100", "--seed=1", depth_option, option, end, NULL);
    FILE *got = open_file("got", "r");
    for (Position position; position_read(&model, &position, got);)
        right += distance_of(&position) == depth;
    fclose(got);
    verdict(right == 100, "--random", depth_option);
}

static void compare_scrambles(const Position *goal, const char *option, const char *end)
{
    const Trial trial = trial_begin();
    for (int i = 0; i < SAMPLE; i++) {
        Position position = *goal;
        for (int length = random_below(30); length > 0; length--) {
            const int move = random_below(model.move_count);
            if (model_move(&model, move, &position))
                fprintf(trial.given, "%s ", model.moves[move].name);
        }
        fputs("\n", trial.given);
        plain_write_solutions(&plain, plain_find(&plain, &position), false, trial.expected);
    }
    trial_end(trial, "--scramble", option, end);
}

/* With no option, `goal` is the puzzle's own. */
static void try_goal(const Position *goal, const char *option, bool every)
{
    plain_to(&plain, &model, goal);
    compare_answers(false, every, option, option ? as_text(goal) : NULL);
    if (model.patterns) {
        replay_answers(goal, every);
        return;
    }
    const char *end = option ? as_text(goal) : NULL;
    compare_all_solutions(goal, option, end);
    compare_survey(option, end);
    compare_scrambles(goal, option, end);
}

static void try_start(const Position *start, const char *option, bool every)
{
    plain_from(&plain, &model, start);
    compare_answers(true, every, option, option ? as_text(start) : NULL);
    compare_survey(option, option ? as_text(start) : NULL);
}

/* Enough pairs to be answered as a batch; on a board, with the goal's blank in every cell. */
static void try_pairs(void)
{
    const Trial trial = trial_begin();
    const char *middle = random_below(2) ? "\n" : "  ";
    for (int cell = 0; cell < (model.rows ? model.slots : 3); cell++) {
        Position goal = model_shuffle(&model);
        while (model.rows && goal.piece[cell] != 0)
            goal = model_shuffle(&model);
        plain_to(&plain, &model, &goal);
        for (int i = 0; i < 2 * SAMPLE; i++) {
            const Position start = any_position();
            give(&trial, &start, " ", middle);
            give(&trial, &goal, " ", "\n");
            plain_write_solutions(&plain, plain_find(&plain, &start), false, trial.expected);
        }
    }
    trial_end(trial, "--pairs", NULL, NULL);
}

static void try_model(void)
{
    build();
    if (model.reach)
        try_start(&model.solved, NULL, true);
    else
        try_goal(&model.solved, NULL, true);
    if (!model.distinct)
        return;
    for (int goals = corners_only ? 8 : 1; goals > 0; goals--) {
        const Position goal = any_end();
        try_goal(&goal, "--to", false);
    }
    if (!corners_only) {
        const Position start = any_end();
        try_start(&start, "--from", false);
        try_pairs();
    }
    /* Only the starts have their blanks in a corner, so the questions are asked backwards. */
    for (Position goal = model_shuffle(&model); corners_only && model.slots > 4;
         goal = model_shuffle(&model))
        if (!has_corner_blank(&goal)) {
            plain_to(&plain, &model, &goal);
            replay_answers(&goal, false);
            if (!model.patterns)
                compare_all_solutions(&goal, "--to", as_text(&goal));
            break;
        }
}

static void try_boards(const char *kind)
{
    static const int shapes[][2] = {{2, 2}, {2, 3}, {3, 2}, {2, 4}, {4, 2}};
    for (int seed = 0; seed < 10; seed++) {
        trial_subject(kind, seed);
        model_board(&model, shapes[seed / 2][0], shapes[seed / 2][1]);
        if (seed % 2)
            model.solved = any_end();
        try_model();
    }
}

static void try_patterns(void)
{
    static const struct {
        int rows, columns;
        const char *patterns;
    } boards[] = {
        {3, 3, "Pattern 1 2 3 4\nPattern 5 6 7 8\n"},
        {2, 4, "Pattern 1 2\nPattern 3 4 7\nPattern 5 6\n"},
        {4, 2, "Pattern 1 2 3 4 5 6\nPattern 7\n"},
        {2, 2, "Pattern 1 2 3\n"},
    };
    for (int seed = 0; seed < 4; seed++) {
        trial_subject("patterns", seed);
        model_board(&model, boards[seed].rows, boards[seed].columns);
        model.patterns = boards[seed].patterns;
        try_model();
    }
}

int main(int argc, char **argv)
{
    const char *kind = argc > 1 ? argv[1] : "";
    trial_subject(kind, 0);
    corners_only = strcmp(kind, "mirrored") == 0 || strcmp(kind, "patterns") == 0;
    if (strcmp(kind, "magic") == 0) {
        model_magic(&model);
        try_model();
    } else if (strcmp(kind, "8puzzle") == 0) {
        model_board(&model, 3, 3);
        try_model();
    } else if (strcmp(kind, "patterns") == 0) {
        try_patterns();
    } else if (strcmp(kind, "random") != 0) {
        try_boards(kind);
    }
    for (long i = 0; argc == 4 && i < strtol(argv[3], NULL, 10); i++) {
        trial_subject(kind, (int)(strtol(argv[2], NULL, 10) + i));
        do
            model_random(&model);
        while (model.move_count > 60);
        try_model();
    }
    return trial_summary();
}
