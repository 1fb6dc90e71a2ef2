/* A search with weak patterns may take too long for a test. So these comparisons first find how
 * deep it gets within a budget of nodes, and expect `>D` beyond that. */
#include <stdlib.h>
#include <string.h>

#include "tests/property/compare.h"
#include "tests/property/draw.h"

enum { SAMPLE = 200, PROBES = 32, PROBE_NODES = 40000, RUN_NODES = 400000, UNLIMITED = 4000 };

/* Starting a record's search takes about as long as so many nodes. */
enum { RECORD_NODES = 100 };

typedef struct {
    int depth, records;
    char option[32];
} Limit;

static Limit limit_of(int depth, int records)
{
    Limit limit = {depth, records, ""};
    if (depth != UNLIMITED)
        snprintf(limit.option, sizeof limit.option, "--max-depth=%d", depth);
    return limit;
}

void subject_aim(Subject *subject, const char *option, const Position *end)
{
    const Model *model = &subject->model;
    subject->end = end ? *end : model->solved;
    subject->at[0] = '\0';
    if (end) {
        FILE *file = fmemopen(subject->at, sizeof subject->at, "w");
        fprintf(file, "%s=", option);
        position_write(model, end, " ", file);
        fclose(file);
    }
    if (end ? strcmp(option, "--from") == 0 : model->reach)
        plain_from(&subject->plain, model, &subject->end);
    else
        plain_to(&subject->plain, model, end);
}

static void give(const Subject *subject, const Trial *trial, const Position *position,
                 const char *between, const char *after)
{
    /* As a file's first line, 0,1,2,... could be a header. */
    position_write(&subject->model, position, ftell(trial->given) > 0 ? between : " ",
                   trial->given);
    fputs(after, trial->given);
}

/* Within reach at least two times in three, where many are. */
static Position any_position(const Subject *subject)
{
    const Plain *plain = &subject->plain;
    if (!random_below(3))
        return draw_position(&subject->model);
    int number = random_below(plain->count);
    for (int tries = 0; tries < 100 && plain->distance[number] < 0; tries++)
        number = random_below(plain->count);
    return plain->positions[number];
}

/* Whether an unsolvable state must be known for one. */
static bool knows_unsolvable(const Subject *subject)
{
    return !subject->searches || !model_has_rules(&subject->model);
}

/* Writes the line for a position that gets no solution, or else returns false. */
static bool expect_none(const Subject *subject, const Trial *trial, const Position *position,
                        const Limit *limit, const char *after)
{
    const int distance = plain_distance(&subject->plain, position);
    if (distance > limit->depth)
        fprintf(trial->expected, ">%d%s\n", limit->depth, after);
    else if (distance < 0 && !knows_unsolvable(subject))
        fprintf(trial->expected, "-1%s|>%d%s\n", after, limit->depth, after);
    else if (distance < 0)
        fprintf(trial->expected, "-1%s\n", after);
    return distance < 0 || distance > limit->depth;
}

/* A table with one goal is asked backwards if the goal's blank is at no mirror image of its own. */
static bool is_asked_backwards(const Subject *subject, const Position *position)
{
    const Model *model = &subject->model;
    if (!getenv("ONE_GOAL") || model->kind != RECTANGLE)
        return false;
    const int home = position_blank(&model->solved);
    const int blank = position_blank(subject->plain.from_start ? position : &subject->end);
    const int columns = model->columns;
    return (blank / columns != home / columns &&
            blank / columns + home / columns + 1 != model->rows) ||
           (blank % columns != home % columns && blank % columns + home % columns + 1 != columns);
}

static void expect_solutions(const Subject *subject, const Trial *trial, const Position *position,
                             const Limit *limit, int slack, int count)
{
    const int longest = plain_distance(&subject->plain, position) + slack;
    if (expect_none(subject, trial, position, limit, "\t"))
        return;
    const bool any = count == 1 && is_asked_backwards(subject, position);
    char *lines;
    size_t size;
    FILE *file = open_memstream(&lines, &size);
    plain_write_solutions(&subject->plain, plain_find(&subject->plain, position),
                          longest < limit->depth ? longest : limit->depth, any ? SAMPLE : count,
                          file);
    fclose(file);
    for (size_t i = 0; i < size; i++)
        fputc(any && lines[i] == '\n' && i + 1 < size ? '|' : lines[i], trial->expected);
    free(lines);
}

static long total_of_lines(void)
{
    long total = 0;
    FILE *got = open_file("got", "r");
    for (char line[64]; fgets(line, sizeof line, got);)
        total += strtol(line, NULL, 10);
    fclose(got);
    return total;
}

static Limit affordable(const Subject *subject)
{
    if (!subject->searches)
        return limit_of(UNLIMITED, MOST_POSITIONS);
    const Plain *plain = &subject->plain;
    const Trial trial = trial_begin();
    for (int i = 0; i < PROBES; i++) {
        const Position position =
            i % 2 ? any_position(subject) : plain->positions[random_below(plain->count)];
        give(subject, &trial, &position, " ", "\n");
    }
    fclose(trial.given);
    fclose(trial.expected);
    for (int depth = 2;; depth += 1 + depth / 12) {
        Limit limit = limit_of(depth, 0);
        run("QUERY", ARGUMENTS(TABLE, subject->at, limit.option, "-f%n\\n"));
        const long nodes = total_of_lines();
        limit.records = (int)(RUN_NODES / (nodes / PROBES + RECORD_NODES) + 4);
        if (nodes > PROBE_NODES || depth > plain->deepest)
            return limit;
    }
}

/* The listed positions, spread evenly if they are too many, and then a sample of any. */
static void compare_solutions(const Subject *subject, const Limit *limit, int listed, bool bare)
{
    static const char *const separators[] = {" ", ",", "\t", ", ", ";"};
    const char *between = separators[random_below(5)];
    const Plain *plain = &subject->plain;
    const Trial trial = trial_begin();
    listed = listed < limit->records ? listed : limit->records;
    for (long i = 0; i < listed + SAMPLE && i < 2L * limit->records; i++) {
        const Position position =
            i < listed ? plain->positions[i * plain->count / listed] : any_position(subject);
        /* From a start, the plain solver knows only the first solution. */
        if (!bare && plain->from_start && is_asked_backwards(subject, &position))
            continue;
        give(subject, &trial, &position, between, "\n");
        if (!bare)
            expect_solutions(subject, &trial, &position, limit, 0, 1);
        else if (!expect_none(subject, &trial, &position, limit, ""))
            fprintf(trial.expected, "%d\n", plain_distance(plain, &position));
    }
    trial_end(trial, ARGUMENTS(TABLE, subject->at, limit->option, bare ? "-n" : ""));
}

static int sample_size(const Limit *limit, int cost)
{
    const int size = limit->records / cost + 2;
    return size < SAMPLE ? size : SAMPLE;
}

static void compare_best_moves(const Subject *subject, const Limit *limit)
{
    const Trial trial = trial_begin();
    for (int i = sample_size(limit, 8); i > 0; i--) {
        const Position position = any_position(subject);
        give(subject, &trial, &position, " ", "\n");
        if (expect_none(subject, &trial, &position, limit, ":"))
            continue;
        fprintf(trial.expected, "%d:", plain_distance(&subject->plain, &position));
        plain_write_best_moves(&subject->plain, plain_find(&subject->plain, &position),
                               trial.expected);
        fputs("\n", trial.expected);
    }
    trial_end(trial, ARGUMENTS(TABLE, subject->at, limit->option, "-f%d:%a\\n"));
}

static void compare_lists(const Subject *subject, const Limit *limit, int slack)
{
    const int count = 1 + random_below(60);
    char options[2][32];
    snprintf(options[0], sizeof *options, "--slack=%d", slack);
    snprintf(options[1], sizeof *options, "--limit=%d", count);
    const Trial trial = trial_begin();
    for (int i = sample_size(limit, 32) / 4 + 1; i > 0; i--) {
        const Position position = any_position(subject);
        give(subject, &trial, &position, " ", "\n");
        expect_solutions(subject, &trial, &position, limit, slack, count);
    }
    trial_end(trial, ARGUMENTS(TABLE, subject->at, limit->option, "--all", options[0], options[1]));
}

static void compare_scrambles(const Subject *subject, const Limit *limit)
{
    const Model *model = &subject->model;
    const Trial trial = trial_begin();
    for (int i = sample_size(limit, 4); i > 0; i--) {
        Position position = subject->end;
        for (int length = random_below(30); length > 0; length--) {
            const int move = random_below(model->move_count);
            if (model_move(model, move, &position))
                fprintf(trial.given, "%s ", model->moves[move].name);
        }
        fputs("\n", trial.given);
        expect_solutions(subject, &trial, &position, limit, 0, 1);
    }
    trial_end(trial, ARGUMENTS(TABLE, subject->at, limit->option, "--scramble"));
}

/* -q and --unsolvable need no distance, so with no rules they have no limit to meet. */
static void compare_solvability(const Subject *subject)
{
    const Trial trial = trial_begin();
    for (int i = 0; i < SAMPLE; i++) {
        const Position position = any_position(subject);
        give(subject, &trial, &position, " ", "\n");
        fputs(plain_distance(&subject->plain, &position) < 0 ? "no\n" : "yes\n", trial.expected);
    }
    trial_end(trial, ARGUMENTS(TABLE, subject->at, "-fyes\\n", "--unsolvable=no",
                               subject->searches ? "--time-limit=0.001" : ""));
}

/* Writes a slide as the tile's direction or number, and makes it. */
static void write_slide(const Model *model, int move, bool by_number, Position *position,
                        FILE *file)
{
    const Position before = *position;
    const char *name = model->moves[move].name;
    model_move(model, move, position);
    static const char ways[] = "DLRU";
    if (by_number)
        fprintf(file, "%d", before.piece[position_blank(position)]);
    else
        fprintf(file, "%c%s", ways[3 - (strchr(ways, *name) - ways)], name + 1);
}

/* The first shortest solution in a notation, as query writes it. */
static void write_slides(const Subject *subject, Position position, bool by_number,
                         const char *between, FILE *file)
{
    for (int left = plain_distance(&subject->plain, &position); left > 0; left--) {
        write_slide(&subject->model, plain_first_move(&subject->plain, &position), by_number,
                    &position, file);
        fputs(left > 1 ? between : "", file);
    }
}

static void compare_notation(const Subject *subject, const Limit *limit, bool by_number)
{
    const Model *model = &subject->model;
    const char *option = by_number ? "--notation=number" : "--notation=tile";
    if (model->kind == GRAPH && !by_number) {
        verdict(run("QUERY", ARGUMENTS(TABLE, option)) == 2 && file_holds("said", "for rectangles"),
                "a graph's moves got directions");
        return;
    }
    const Trial trial = trial_begin();
    for (int i = sample_size(limit, 8); i > 0; i--) {
        const Position position = any_position(subject);
        if (is_asked_backwards(subject, &position))
            continue;
        give(subject, &trial, &position, " ", "\n");
        if (expect_none(subject, &trial, &position, limit, "\t"))
            continue;
        fprintf(trial.expected, "%d\t", plain_distance(&subject->plain, &position));
        write_slides(subject, position, by_number, by_number || model->move_count > 4 ? " " : "",
                     trial.expected);
        fputs("\n", trial.expected);
    }
    trial_end(trial, ARGUMENTS(TABLE, subject->at, limit->option, option));
}

/* Each answer is a few moves at random, and then a shortest solution from there. */
static void compare_grades(const Subject *subject, const Limit *limit, bool only_valid)
{
    const Model *model = &subject->model;
    const Plain *plain = &subject->plain;
    const Trial trial = trial_begin();
    for (int i = sample_size(limit, 8); i > 0; i--) {
        const Position start = any_position(subject);
        Position position = start;
        int moves[UNLIMITED];
        int length = 0;
        for (int tries = random_below(3); tries > 0; tries--) {
            moves[length] = random_below(model->move_count);
            length += model_move(model, moves[length], &position);
        }
        const int distance = plain_distance(plain, &start);
        if (plain_distance(plain, &position) < 0 || (!only_valid && distance > limit->depth))
            continue;
        for (; plain_distance(plain, &position) > 0; length++)
            model_move(model, moves[length] = plain_first_move(plain, &position), &position);
        /* Where moves are numbers, these might also be read as a distance and the moves after it.
         */
        if (length == 0 ||
            (model->kind == GRAPH && (length == 1 ? only_valid : moves[0] + 2 == length)))
            continue;
        give(subject, &trial, &start, " ", "\t");
        moves_write(model, moves, length, trial.given);
        fputs("\n", trial.given);
        const bool unproved = only_valid && subject->searches && length > 1 && distance > 0;
        fputs(unproved ? "valid\n" : length == distance ? "optimal\n" : "longer\n", trial.expected);
    }
    trial_end(trial, ARGUMENTS(TABLE, subject->at, only_valid ? "--check=valid" : "--check=moves",
                               "-f%v\\n"));
}

/* The answers and the nodes are the same on any threads and vectors. */
static void compare_machines(const Subject *subject, const Limit *limit)
{
    static const char format[] = "-f%d %m %n\\n";
    const Trial trial = trial_begin();
    for (int i = sample_size(limit, 8); i > 0; i--) {
        const Position position = any_position(subject);
        give(subject, &trial, &position, " ", "\n");
    }
    fflush(trial.given);
    run("QUERY", ARGUMENTS(TABLE, subject->at, limit->option, format, "-j1"));
    rename("got", "expected");
    const char *vectors = getenv("SOLVETAB_VECTORS");
    setenv("SOLVETAB_VECTORS", random_below(2) ? "portable" : "avx2", false);
    trial_end(trial, ARGUMENTS(TABLE, subject->at, limit->option, format, "-j3"));
    if (!vectors)
        unsetenv("SOLVETAB_VECTORS");
}

void compare_answers(Subject *subject, bool every)
{
    const Limit limit = affordable(subject);
    const int deepest = subject->plain.deepest;
    const Limit lower =
        limit_of(random_below(deepest < limit.depth ? deepest : limit.depth), limit.records);
    compare_solutions(subject, &limit, every ? subject->plain.count : 0, false);
    compare_solutions(subject, &limit, every && !subject->searches ? subject->plain.count : 0,
                      true);
    compare_solutions(subject, &lower, 0, random_below(2));
    if (subject->searches)
        compare_machines(subject, &limit);
    if (knows_unsolvable(subject))
        compare_solvability(subject);
    if (subject->plain.from_start)
        return;
    if (subject->model.kind != PERMUTATIONS)
        compare_notation(subject, &limit, !subject->model.letters && random_below(2));
    compare_grades(subject, &limit, random_below(2));
    compare_best_moves(subject, &limit);
    compare_lists(subject, &limit, 0);
    compare_lists(subject, random_below(4) ? &limit : &lower, 1 + random_below(2));
    compare_scrambles(subject, &limit);
}

/* Enough pairs to be answered as a batch. On a board, the goals have their blanks in three cells.
 */
void compare_pairs(Subject *subject)
{
    Position goal = draw_position(&subject->model);
    subject_aim(subject, "--to", &goal);
    const Limit limit = affordable(subject);
    const char *middle = random_below(2) ? "\n" : "  ";
    const Trial trial = trial_begin();
    for (int goals = 0; goals < 3; goals++) {
        if (goals > 0) {
            goal = draw_position(&subject->model);
            subject_aim(subject, "--to", &goal);
        }
        for (int i = 2 * sample_size(&limit, 16); i > 0; i--) {
            const Position start = any_position(subject);
            give(subject, &trial, &start, " ", middle);
            give(subject, &trial, &goal, " ", "\n");
            expect_solutions(subject, &trial, &start, &limit, 0, 1);
        }
    }
    trial_end(trial, ARGUMENTS(TABLE, limit.option, "--pairs"));
}
