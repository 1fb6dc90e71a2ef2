#include "query/options.h"

#include <stdlib.h>

#include "lib/base/bits.h"
#include "lib/base/system.h"
#include "lib/base/threads.h"
#include "lib/cli/arguments.h"
#include "lib/cli/report.h"

/* clang-format off */
typedef enum {
    DISTANCE, INPUT, TABLES, JOBS, QUIET, FORMAT, ID, TO, FROM, PAIRS, SCRAMBLE, UNSOLVABLE_OPTION, JSON,
    NOTATION, ALL, SHOW, SVG, CHECK, RANDOM, DEPTH, SEED, STATS, COLUMNS, HEADER, LINES,
    MAX_DEPTH_OPTION, TIME_LIMIT, EVERY, UNIQUE, SLACK, LIMIT, OPTION_COUNT
} Option;
/* clang-format on */

static const struct option long_options[] = {
    [DISTANCE] = {"distance", no_argument, NULL, 'n'},
    [INPUT] = {"input", required_argument, NULL, 'i'},
    [TABLES] = {"tables", required_argument, NULL, 'd'},
    [JOBS] = {"jobs", required_argument, NULL, 'j'},
    [QUIET] = {"quiet", no_argument, NULL, 'q'},
    [FORMAT] = {"format", required_argument, NULL, 'f'},
    [ID] = {"id", no_argument, NULL, FIRST_OWN_OPTION + ID},
    [TO] = {"to", required_argument, NULL, FIRST_OWN_OPTION + TO},
    [FROM] = {"from", required_argument, NULL, FIRST_OWN_OPTION + FROM},
    [PAIRS] = {"pairs", no_argument, NULL, FIRST_OWN_OPTION + PAIRS},
    [SCRAMBLE] = {"scramble", no_argument, NULL, FIRST_OWN_OPTION + SCRAMBLE},
    [UNSOLVABLE_OPTION] = {"unsolvable", required_argument, NULL,
                           FIRST_OWN_OPTION + UNSOLVABLE_OPTION},
    [JSON] = {"json", no_argument, NULL, FIRST_OWN_OPTION + JSON},
    [NOTATION] = {"notation", required_argument, NULL, FIRST_OWN_OPTION + NOTATION},
    [ALL] = {"all", no_argument, NULL, FIRST_OWN_OPTION + ALL},
    [SHOW] = {"show", no_argument, NULL, FIRST_OWN_OPTION + SHOW},
    [SVG] = {"svg", no_argument, NULL, FIRST_OWN_OPTION + SVG},
    [CHECK] = {"check", optional_argument, NULL, FIRST_OWN_OPTION + CHECK},
    [RANDOM] = {"random", required_argument, NULL, FIRST_OWN_OPTION + RANDOM},
    [DEPTH] = {"depth", required_argument, NULL, FIRST_OWN_OPTION + DEPTH},
    [SEED] = {"seed", required_argument, NULL, FIRST_OWN_OPTION + SEED},
    [STATS] = {"stats", no_argument, NULL, FIRST_OWN_OPTION + STATS},
    [COLUMNS] = {"columns", required_argument, NULL, FIRST_OWN_OPTION + COLUMNS},
    [HEADER] = {"header", no_argument, NULL, FIRST_OWN_OPTION + HEADER},
    [LINES] = {"lines", no_argument, NULL, FIRST_OWN_OPTION + LINES},
    [MAX_DEPTH_OPTION] = {"max-depth", required_argument, NULL,
                          FIRST_OWN_OPTION + MAX_DEPTH_OPTION},
    [TIME_LIMIT] = {"time-limit", required_argument, NULL, FIRST_OWN_OPTION + TIME_LIMIT},
    [EVERY] = {"every", no_argument, NULL, FIRST_OWN_OPTION + EVERY},
    [UNIQUE] = {"unique", no_argument, NULL, FIRST_OWN_OPTION + UNIQUE},
    [SLACK] = {"slack", required_argument, NULL, FIRST_OWN_OPTION + SLACK},
    [LIMIT] = {"limit", required_argument, NULL, FIRST_OWN_OPTION + LIMIT},
    {"help", no_argument, NULL, OPTION_HELP},
    {"version", no_argument, NULL, OPTION_VERSION},
    {0},
};

static const Syntax syntax = {
    .program = "query",
    .short_options = ":ni:d:j:qf:h",
    .long_options = long_options,
    .help =
        "[OPTION...] PUZZLE [STATE...]\n"
        "Print a shortest solution for each state: its length, a tab, and its moves (-1 if none).\n"
        "PUZZLE is a name, such as magic or 8puzzle, or the path of a table or its definition.\n"
        "With no STATE, states come from the -i files or standard input, one a line or as grids.\n"
        "\n"
        "Input:\n"
        "  -i, --input FILE       read FILE, plain or gzip; repeatable; - is standard input\n"
        "      --id               a record's first field is a label, which leads its answer\n"
        "      --columns LIST     where id, state, goal and answer are, by a header's name, a\n"
        "                         number or a range, as in id=name,state=2-10\n"
        "      --header           the first line is the names of the columns\n"
        "      --lines            every line is one record, and gets one line at once\n"
        "      --to STATE         solve to this goal; blank-first is 0 1 2 ..., snail a spiral\n"
        "      --from STATE       the states given are targets, reached from this start\n"
        "      --pairs            a record is a start and then a goal\n"
        "      --scramble         a record is moves made from the goal; the answer undoes them\n"
        "Output:\n"
        "  -n, --distance         print the distance alone\n"
        "  -f, --format TEXT      print TEXT for each record: %d distance, %m moves, %l moves in\n"
        "                         lower case, %1 first move, %a every best first move, %s state,\n"
        "                         %g goal, %k label, %i record number, %v verdict, %n nodes\n"
        "                         searched, %t seconds, %%, \\n, \\t, \\\\\n"
        "      --unsolvable TEXT  print this line for an unsolvable record\n"
        "      --json             print JSON Lines\n"
        "      --notation WORD    write a slide by the blank's direction (blank, the default),\n"
        "                         the tile's direction (tile) or the tile's number (number)\n"
        "      --all              print every shortest solution\n"
        "      --slack K          with --all: also solutions up to K moves longer\n"
        "      --limit N          with --all: at most N solutions for each record\n"
        "      --show             draw the board, or a cube's net, after each move\n"
        "      --svg              print one picture of the solutions, step by step\n"
        "  -q, --quiet            print no answers; exit 1 if a state is unsolvable\n"
        "Limits, after which a record gets >D: no solution has D moves or fewer\n"
        "      --max-depth D      look no deeper than this\n"
        "      --time-limit S     search each record for S seconds (default: 600; 0 for ever)\n"
        "Other work:\n"
        "      --check[=WORD]     grade the answer that follows each state; exit 1 unless all are\n"
        "                         optimal. moves: a bare distance fails; valid: any solution\n"
        "                         passes, with no search for a shorter one.\n"
        "                         With -i, an operand is the state and a record is an answer\n"
        "      --every            print every solvable state; with -n, -f or --json, their "
        "answers;\n"
        "                         with --scramble, a shortest scramble for each\n"
        "      --random N         likewise for N solvable states, drawn uniformly\n"
        "      --depth D|A-B      only states at this distance; with --random, -1 for unsolvable\n"
        "      --unique           with --random: repeat no state\n"
        "      --seed S           with --random: the same states on every machine\n"
        "      --stats            print how many states lie at each distance\n"
        "General:\n"
        "  -d, --tables DIR       look for tables in DIR and nowhere else\n"
        "  -j, --jobs N           use N threads (default: every processor)\n"
        "  -h, --help             show this help\n"
        "      --version          show the version\n"
        "\n"
        "Examples of operands:  8puzzle 103425786    magic 2 6 8 4 5 7 3 1\n"
        "A cube may be written as its stickers: faces U R F D L B, in those letters or W R G Y O "
        "B.\n"
        "Exit status: 0 if every record got an answer, 1 after a limit or as -q and --check say,\n"
        "2 after any "
        "error.\n",
};

#define BIT(option) ((uint64_t)1 << (option))

#define READING (BIT(INPUT) | BIT(ID) | BIT(PAIRS) | BIT(COLUMNS) | BIT(HEADER) | BIT(LINES))
#define PRINTING                                                                                   \
    (BIT(FORMAT) | BIT(UNSOLVABLE_OPTION) | BIT(JSON) | BIT(ALL) | BIT(SHOW) | BIT(SVG))
#define ANSWERING (PRINTING | BIT(DISTANCE))
#define LIMITING (BIT(MAX_DEPTH_OPTION) | BIT(TIME_LIMIT))
#define FROM_TABLE (BIT(RANDOM) | BIT(EVERY))

enum { DEFAULT_TIME_LIMIT = 600, MAX_SLACK = 1000 };

static const uint64_t contradicts[OPTION_COUNT] = {
    [TO] = BIT(FROM) | BIT(PAIRS),
    [FROM] = BIT(PAIRS) | BIT(SCRAMBLE),
    [PAIRS] = BIT(SCRAMBLE),
    [LINES] = BIT(HEADER),
    [DISTANCE] = BIT(FORMAT) | BIT(JSON) | BIT(ALL) | BIT(SHOW),
    [JSON] = BIT(FORMAT) | BIT(UNSOLVABLE_OPTION) | BIT(SHOW),
    [SVG] = BIT(DISTANCE) | BIT(FORMAT) | BIT(UNSOLVABLE_OPTION) | BIT(JSON) | BIT(SHOW) |
            BIT(CHECK) | BIT(LINES),
    [QUIET] = PRINTING,
    [CHECK] = BIT(UNSOLVABLE_OPTION) | BIT(ALL) | BIT(SHOW) | BIT(DISTANCE) | BIT(SCRAMBLE),
    [RANDOM] = READING | BIT(QUIET) | BIT(CHECK) | BIT(STATS) | BIT(EVERY),
    [EVERY] = READING | BIT(QUIET) | BIT(CHECK) | BIT(STATS),
    [STATS] =
        READING | ANSWERING | LIMITING | BIT(SCRAMBLE) | BIT(QUIET) | BIT(NOTATION) | BIT(CHECK),
};

/* An option needs at least one of these. */
static const uint64_t needs[OPTION_COUNT] = {
    [DEPTH] = FROM_TABLE, [SEED] = BIT(RANDOM), [UNIQUE] = BIT(RANDOM),
    [SLACK] = BIT(ALL),   [LIMIT] = BIT(ALL),
};

static const char *first_name(uint64_t options)
{
    return long_options[lowest_bit(options)].name;
}

static void check_together(uint64_t given, bool has_states)
{
    for (Option option = 0; option < OPTION_COUNT; option++) {
        const char *name = long_options[option].name;
        if ((given & BIT(option)) && (given & contradicts[option]))
            usage_error("--%s does not go with --%s", name,
                        first_name(given & contradicts[option]));
        if ((given & BIT(option)) && needs[option] && !(given & needs[option]))
            usage_error("--%s needs --%s%s", name, first_name(needs[option]),
                        needs[option] & BIT(EVERY) ? " or --every" : "");
    }
    const uint64_t without_states = given & (BIT(INPUT) | BIT(HEADER) | FROM_TABLE | BIT(STATS));
    if (has_states && without_states)
        usage_error("--%s does not go with states as operands", first_name(without_states));
    if ((given & FROM_TABLE) && (given & BIT(SCRAMBLE)) && (given & ANSWERING))
        usage_error("with --%s, --scramble prints a scramble for each state, and does not go with "
                    "--%s",
                    first_name(given & FROM_TABLE), first_name(given & ANSWERING));
    const uint64_t idle = given & (BIT(NOTATION) | LIMITING);
    if ((given & FROM_TABLE) && !(given & (ANSWERING | BIT(SCRAMBLE))) && idle)
        usage_error(
            "--%s is about answers, which --%s prints only with -n, -f, --json or --scramble",
            first_name(idle), first_name(given & FROM_TABLE));
}

static CheckMode check_argument(const char *text)
{
    if (text && strcmp(text, "moves") != 0 && strcmp(text, "valid") != 0)
        usage_error("--check takes moves or valid, not '%s'", text);
    return !text ? CHECK_SHORTEST : *text == 'm' ? CHECK_MOVES : CHECK_VALID;
}

static double seconds_argument(const char *text)
{
    char *end;
    const double seconds = strtod(text, &end);
    if (!*text || text[strspn(text, "0123456789.")] || *end)
        usage_error("--time-limit needs a number of seconds, such as 10 or 0.5, not '%s'", text);
    return seconds;
}

static Notation notation_argument(const char *text)
{
    static const char *const names[] = {
        [NOTATION_BLANK] = "blank", [NOTATION_TILE] = "tile", [NOTATION_NUMBER] = "number"};
    for (Notation notation = 0; notation < LENGTH(names); notation++)
        if (strcmp(text, names[notation]) == 0)
            return notation;
    usage_error("--notation is blank, tile or number, not '%s'", text);
}

static void read_depths(Selection *selection, char *text)
{
    selection->min_depth = selection->max_depth = -1;
    if (strcmp(text, "-1") == 0)
        return;
    char *dash = *text ? strchr(text + 1, '-') : NULL;
    if (dash)
        *dash = '\0';
    selection->min_depth = (int32_t)number_argument("--depth", text, 0, NO_DEPTH_LIMIT - 1);
    selection->max_depth =
        (int32_t)number_argument("--depth", dash ? dash + 1 : text, 0, NO_DEPTH_LIMIT - 1);
    if (selection->max_depth < selection->min_depth)
        usage_error("--depth: the range is backwards");
}

static void read_values(Options *options, char *const *values)
{
    options->folder = values[TABLES] ? folder_argument(values[TABLES]) : NULL;
    options->jobs = values[JOBS] ? jobs_argument(values[JOBS]) : processors_available();
    options->notation = values[NOTATION] ? notation_argument(values[NOTATION]) : NOTATION_BLANK;
    options->check_mode = check_argument(values[CHECK]);
    options->time_limit =
        values[TIME_LIMIT] ? seconds_argument(values[TIME_LIMIT]) : DEFAULT_TIME_LIMIT;
    if (values[MAX_DEPTH_OPTION])
        options->max_depth =
            (int32_t)number_argument("--max-depth", values[MAX_DEPTH_OPTION], 0, MAX_DEPTH);
    if (values[SLACK])
        options->slack = (uint32_t)number_argument("--slack", values[SLACK], 0, MAX_SLACK);
    if (values[LIMIT])
        options->limit = number_argument("--limit", values[LIMIT], 1, INT64_MAX);
    Selection *selection = &options->selection;
    if (values[RANDOM])
        selection->count = number_argument("--random", values[RANDOM], 0, INT64_MAX);
    if (values[DEPTH])
        read_depths(selection, values[DEPTH]);
    if (values[SEED])
        selection->seed = number_argument("--seed", values[SEED], 0, UINT64_MAX);
    else if (values[RANDOM] && !system_random_seed(&selection->seed))
        die("the system gave no random seed; give one with --seed");
}

/* Returns the options that the columns imply. */
static uint64_t check_columns(Columns *columns, uint64_t given, bool has_states, bool one_state)
{
    if (!columns->given)
        return 0;
    if ((given & BIT(ID)) && !columns_have(columns, PART_ID))
        columns->ranges[PART_ID] = (ColumnRange){1, 1};
    Error error;
    if (!columns_are_apart(columns->ranges, &error))
        usage_error("--columns: %s", error.text);
    if (one_state && columns_have(columns, PART_STATE))
        usage_error("the state is an operand, so --columns can't name it too");
    if (!one_state && !columns_have(columns, PART_STATE))
        usage_error("--columns must say where the state is, as in state=2");
    if ((given & BIT(PAIRS)) && !columns_have(columns, PART_GOAL))
        usage_error("with --pairs, --columns must say where the goal is");
    if (columns_have(columns, PART_ANSWER) != ((given & BIT(CHECK)) != 0))
        usage_error("--check and an answer in --columns need each other");
    if (columns->by_name && (has_states || (given & BIT(LINES))))
        usage_error("--columns needs numbers here: with --lines or operands, there is no header");
    return (columns_have(columns, PART_ID) ? BIT(ID) : 0) |
           (columns_have(columns, PART_GOAL) ? BIT(PAIRS) : 0);
}

Options options_parse(int argc, char **argv)
{
    const char **inputs = allocated(calloc((size_t)argc + 1, sizeof *inputs));
    size_t input_count = 0;
    char *values[OPTION_COUNT] = {NULL};
    uint64_t given = 0;
    Columns columns = {.given = false};
    for (int code; (code = next_option(&syntax, argc, argv)) != -1;) {
        Option option = 0;
        while (long_options[option].val != code)
            option++;
        if ((option == TO || option == FROM) && (given & BIT(option)))
            usage_error("--%s is given twice; --pairs gives each record its own goal",
                        long_options[option].name);
        Error error;
        if (option == COLUMNS && !columns_add(&columns, optarg, &error))
            usage_error("--columns: %s", error.text);
        given |= BIT(option);
        values[option] = optarg;
        if (option == INPUT)
            inputs[input_count++] = optarg;
    }
    if (optind == argc)
        usage_error("name a puzzle, such as magic or 8puzzle");
    const bool one_state = optind + 1 < argc && (given & BIT(CHECK)) && (given & BIT(INPUT));
    const bool has_states = optind + 1 < argc && !one_state;
    given |= check_columns(&columns, given, has_states, one_state);
    check_together(given, has_states);
    if (one_state && (given & BIT(PAIRS)))
        usage_error("where all answer one state, --to gives its goal, and not --pairs");
    if (input_count == 0)
        inputs[0] = "-";
    Options options = {.puzzle = argv[optind],
                       .states = argv + optind + 1,
                       .inputs = inputs,
                       .labelled = given & BIT(ID),
                       .pairs = given & BIT(PAIRS),
                       .scramble = given & BIT(SCRAMBLE),
                       .header = given & BIT(HEADER),
                       .lines = given & BIT(LINES),
                       .columns = columns,
                       .to = values[TO],
                       .from = values[FROM],
                       .quiet = given & BIT(QUIET),
                       .distance_only = given & BIT(DISTANCE),
                       .json = given & BIT(JSON),
                       .all = given & BIT(ALL),
                       .show = given & BIT(SHOW),
                       .svg = given & BIT(SVG),
                       .one_state = one_state,
                       .check = given & BIT(CHECK),
                       .format = values[FORMAT],
                       .unsolvable = values[UNSOLVABLE_OPTION],
                       .stats = given & BIT(STATS),
                       .limit = UINT64_MAX,
                       .max_depth = NO_DEPTH_LIMIT,
                       .from_table = given & FROM_TABLE,
                       .answers = given & ANSWERING,
                       .selection = {.max_depth = NO_DEPTH_LIMIT,
                                     .every = given & BIT(EVERY),
                                     .unique = given & BIT(UNIQUE)}};
    read_values(&options, values);
    return options;
}
