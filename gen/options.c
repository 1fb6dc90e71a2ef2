#include "gen/options.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/threads.h"
#include "lib/cli/arguments.h"
#include "lib/cli/variant.h"
#include "lib/table/folders.h"
#include "lib/table/format.h"

enum { VERIFY = FIRST_OWN_OPTION, LIST, MOVES, QUARTER, MULTI_TILE, SIZE, DRY_RUN };

static const struct option long_options[] = {
    {"tables", required_argument, NULL, 'd'},
    {"jobs", required_argument, NULL, 'j'},
    {"quiet", no_argument, NULL, 'q'},
    {"output", required_argument, NULL, 'o'},
    {"moves", required_argument, NULL, MOVES},
    {"quarter", no_argument, NULL, QUARTER},
    {"multi-tile", no_argument, NULL, MULTI_TILE},
    {"size", required_argument, NULL, SIZE},
    {"dry-run", no_argument, NULL, DRY_RUN},
    {"verify", no_argument, NULL, VERIFY},
    {"list", no_argument, NULL, LIST},
    {"help", no_argument, NULL, OPTION_HELP},
    {"version", no_argument, NULL, OPTION_VERSION},
    {0},
};

static const Syntax syntax = {
    .program = "gen",
    .short_options = ":d:j:qo:h",
    .long_options = long_options,
    .help =
        "[OPTION...] [PUZZLE|FILE...]\n"
        "Search a puzzle once and store every state's distance and next move in a table.\n"
        "PUZZLE is a name from --list and FILE a definition. The default is magic and 8puzzle.\n"
        "\n"
        "  -d, --tables DIR   keep tables in DIR and nowhere else\n"
        "  -j, --jobs N       use N threads (default: every processor)\n"
        "  -q, --quiet        print no summary and no progress\n"
        "  -o, --output NAME  name the table (default: after the definition's file)\n"
        "      --moves U,R,F  keep only these moves and their powers\n"
        "      --quarter      count only a move and its inverse as one step\n"
        "      --multi-tile   on a board, count sliding several tiles in a line as one step\n"
        "      --size SIZE    keep the table within SIZE, such as 50M or 4G: a full table if\n"
        "                     that fits, else patterns (default: a full table if memory allows,\n"
        "                     else 1G of patterns)\n"
        "      --dry-run      only say what would be built, and its memory, disk and time\n"
        "      --verify       check every checksum and every entry of built tables\n"
        "      --list         list the puzzles known, their sizes, and which are built\n"
        "  -h, --help         show this help\n"
        "      --version      show the version\n"
        "\n"
        "A puzzle needs -o or -d to take the name of a bundled one, or of another file's table.\n"
        "--moves, --quarter and --multi-tile make a variant, which needs -o to take the name of\n"
        "a bundled puzzle or of another table.\n"
        "Exit status: 0, or 2 after any error.\n",
};

static const char *name_argument(char *name)
{
    if (has_suffix(name, TABLE_SUFFIX))
        *strrchr(name, '.') = '\0';
    if (!*name || !is_plain_name(name))
        usage_error("-o needs a plain name, such as my-cube; -d chooses the folder");
    return name;
}

/* The units are powers of 1,000, as in the sizes that gen prints. */
static uint64_t size_argument(const char *text)
{
    static const char units[] = "kmgt";
    char *end;
    double size = strtod(text, &end);
    const bool is_number = end > text && end == text + strspn(text, "0123456789.");
    const char *unit = *end ? strchr(units, tolower((uint8_t)*end)) : NULL;
    for (const char *power = units; unit && power <= unit; power++)
        size *= 1000;
    end += unit != NULL;
    if (!is_number || (*end && strcmp(end, "B") != 0) || size < 1 || size > 1e18)
        usage_error("--size needs a size such as 500k, 50M or 4G, not '%s'", text);
    return (uint64_t)size;
}

static void check_together(const Options *options, int operands)
{
    if (options->list && (options->verify || operands > 0))
        usage_error("--list takes no puzzle, and does not go with --verify");
    const bool variant = is_variant(&options->variant);
    if ((options->list || options->verify) && (options->name || variant))
        usage_error("-o, --moves, --quarter and --multi-tile are for building, not for --list or "
                    "--verify");
    if ((options->list || options->verify) && (options->size || options->dry_run))
        usage_error("--size and --dry-run are for building, not for --list or --verify");
    if ((options->name && operands != 1) || (variant && !operands))
        usage_error("-o, --moves, --quarter and --multi-tile need a puzzle, and -o just one");
}

Options options_parse(int argc, char **argv)
{
    static const char *const default_puzzles[] = {"magic", "8puzzle", NULL};
    Options options = {.variant = {.kept_moves = ""}, .jobs = processors_available()};
    for (int option; (option = next_option(&syntax, argc, argv)) != -1;) {
        options.quiet |= option == 'q';
        options.verify |= option == VERIFY;
        options.list |= option == LIST;
        options.variant.quarter |= option == QUARTER;
        options.variant.multi_tile |= option == MULTI_TILE;
        options.dry_run |= option == DRY_RUN;
        if (option == SIZE)
            options.size = size_argument(optarg);
        if (option == 'd')
            options.folder = folder_argument(optarg);
        if (option == 'j')
            options.jobs = jobs_argument(optarg);
        if (option == 'o')
            options.name = name_argument(optarg);
        if (option == MOVES && !optarg[strspn(optarg, ", ")])
            usage_error("--moves needs names, such as U,R,F");
        if (option == MOVES)
            options.variant.kept_moves = optarg;
    }
    check_together(&options, argc - optind);
    options.operands = optind < argc ? (const char *const *)argv + optind : default_puzzles;
    return options;
}
