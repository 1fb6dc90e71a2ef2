#include "query/options.h"

#include <stdlib.h>

#include "lib/base/bits.h"
#include "lib/base/system.h"
#include "lib/base/threads.h"
#include "lib/cli/arguments.h"
#include "lib/cli/report.h"

/* clang-format off */
typedef enum {
    DISTANCE, INPUT, TABLES, JOBS, QUIET, FORMAT, ID, TO, FROM, PAIRS, SCRAMBLE, UNSOLVABLE, JSON,
    NOTATION, ALL, SHOW, CHECK, RANDOM, DEPTH, SEED, STATS, COLUMNS, HEADER, LINES, OPTION_COUNT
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
    [UNSOLVABLE] = {"unsolvable", required_argument, NULL, FIRST_OWN_OPTION + UNSOLVABLE},
    [JSON] = {"json", no_argument, NULL, FIRST_OWN_OPTION + JSON},
    [NOTATION] = {"notation", required_argument, NULL, FIRST_OWN_OPTION + NOTATION},
    [ALL] = {"all", no_argument, NULL, FIRST_OWN_OPTION + ALL},
    [SHOW] = {"show", no_argument, NULL, FIRST_OWN_OPTION + SHOW},
    [CHECK] = {"check", no_argument, NULL, FIRST_OWN_OPTION + CHECK},
    [RANDOM] = {"random", required_argument, NULL, FIRST_OWN_OPTION + RANDOM},
    [DEPTH] = {"depth", required_argument, NULL, FIRST_OWN_OPTION + DEPTH},
    [SEED] = {"seed", required_argument, NULL, FIRST_OWN_OPTION + SEED},
    [STATS] = {"stats", no_argument, NULL, FIRST_OWN_OPTION + STATS},
    [COLUMNS] = {"columns", required_argument, NULL, FIRST_OWN_OPTION + COLUMNS},
    [HEADER] = {"header", no_argument, NULL, FIRST_OWN_OPTION + HEADER},
    [LINES] = {"lines", no_argument, NULL, FIRST_OWN_OPTION + LINES},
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
        "                         lower case, %1 first move, %s state, %g goal, %k label,\n"
        "                         %i record number, %%, \\n, \\t, \\\\\n"
        "      --unsolvable TEXT  print this line for an unsolvable record\n"
        "      --json             print JSON Lines\n"
        "      --notation WORD    write a slide by the blank's direction (blank, the default),\n"
        "                         the tile's direction (tile) or the tile's number (number)\n"
        "      --all              print every shortest solution\n"
        "      --show             draw the board after each move\n"
        "  -q, --quiet            print no answers; exit 1 if a state is unsolvable\n"
        "Other work:\n"
        "      --check            grade the answer that follows each state; exit 1 unless all\n"
        "                         are optimal\n"
        "      --random N         print N solvable states, drawn uniformly\n"
        "      --depth D|A-B      with --random: at this distance; -1 for unsolvable states\n"
        "      --seed S           with --random: the same states on every machine\n"
        "      --stats            print how many states lie at each distance\n"
        "General:\n"
        "  -d, --tables DIR       look for tables in DIR and nowhere else\n"
        "  -j, --jobs N           use N threads (default: every processor)\n"
        "  -h, --help             show this help\n"
        "      --version          show the version\n"
        "\n"
        "Examples of operands:  8puzzle 103425786    magic 2 6 8 4 5 7 3 1\n"
        "Exit status: 0 if every record got an answer, 1 as -q and --check say, 2 after any "
        "error.\n",
};

#define BIT(option) (1U << (option))

enum {
    READING =
        BIT(INPUT) | BIT(ID) | BIT(PAIRS) | BIT(SCRAMBLE) | BIT(COLUMNS) | BIT(HEADER) | BIT(LINES),
    PRINTING = BIT(FORMAT) | BIT(UNSOLVABLE) | BIT(JSON) | BIT(ALL) | BIT(SHOW),
    ANSWERING = READING | PRINTING | BIT(DISTANCE) | BIT(QUIET) | BIT(NOTATION) | BIT(CHECK),
};

static const uint32_t contradicts[OPTION_COUNT] = {
    [TO] = BIT(FROM) | BIT(PAIRS),
    [FROM] = BIT(PAIRS) | BIT(SCRAMBLE),
    [PAIRS] = BIT(SCRAMBLE),
    [LINES] = BIT(HEADER),
    [DISTANCE] = BIT(FORMAT) | BIT(JSON) | BIT(ALL) | BIT(SHOW),
    [JSON] = BIT(FORMAT) | BIT(UNSOLVABLE) | BIT(SHOW),
    [QUIET] = PRINTING,
    [CHECK] = PRINTING | BIT(DISTANCE) | BIT(SCRAMBLE),
    [RANDOM] = ANSWERING | BIT(STATS),
    [STATS] = ANSWERING,
};

static void check_together(uint32_t given, bool has_states)
{
    for (Option option = 0; option < OPTION_COUNT; option++)
        if ((given & BIT(option)) && (given & contradicts[option]))
            usage_error("--%s does not go with --%s", long_options[option].name,
                        long_options[lowest_bit(given & contradicts[option])].name);
    if ((given & (BIT(DEPTH) | BIT(SEED))) && !(given & BIT(RANDOM)))
        usage_error("--depth and --seed need --random");
    const uint32_t without_states = given & (BIT(INPUT) | BIT(HEADER) | BIT(RANDOM) | BIT(STATS));
    if (has_states && without_states)
        usage_error("--%s does not go with states as operands",
                    long_options[lowest_bit(without_states)].name);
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

static void read_depths(Options *options, char *text)
{
    options->min_depth = options->max_depth = -1;
    if (strcmp(text, "-1") == 0)
        return;
    char *dash = *text ? strchr(text + 1, '-') : NULL;
    if (dash)
        *dash = '\0';
    options->min_depth = (int32_t)number_argument("--depth", text, 0, ANY_DEPTH - 1);
    options->max_depth =
        (int32_t)number_argument("--depth", dash ? dash + 1 : text, 0, ANY_DEPTH - 1);
    if (options->max_depth < options->min_depth)
        usage_error("--depth: the range is backwards");
}

static void read_values(Options *options, char *const *values)
{
    options->folder = values[TABLES] ? folder_argument(values[TABLES]) : NULL;
    options->jobs = values[JOBS] ? jobs_argument(values[JOBS]) : processors_available();
    options->notation = values[NOTATION] ? notation_argument(values[NOTATION]) : NOTATION_BLANK;
    if (values[RANDOM])
        options->random_count = number_argument("--random", values[RANDOM], 0, INT64_MAX);
    if (values[DEPTH])
        read_depths(options, values[DEPTH]);
    if (values[SEED])
        options->seed = number_argument("--seed", values[SEED], 0, UINT64_MAX);
    else if (values[RANDOM] && !system_random_seed(&options->seed))
        die("the system gave no random seed; give one with --seed");
}

/* Returns the options that the columns imply. */
static uint32_t check_columns(Columns *columns, uint32_t given, bool has_states)
{
    if (!columns->given)
        return 0;
    if ((given & BIT(ID)) && !columns_have(columns, PART_ID))
        columns->ranges[PART_ID] = (ColumnRange){1, 1};
    Error error;
    if (!columns_are_apart(columns->ranges, &error))
        usage_error("--columns: %s", error.text);
    if (!columns_have(columns, PART_STATE))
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
    uint32_t given = 0;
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
    given |= check_columns(&columns, given, optind + 1 < argc);
    check_together(given, optind + 1 < argc);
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
                       .check = given & BIT(CHECK),
                       .format = values[FORMAT],
                       .unsolvable = values[UNSOLVABLE],
                       .stats = given & BIT(STATS),
                       .random = given & BIT(RANDOM),
                       .max_depth = ANY_DEPTH};
    read_values(&options, values);
    return options;
}
