#include "lib/cli/locate.h"

#include <errno.h>
#include <libgen.h>
#include <unistd.h>

#include "lib/base/system.h"
#include "lib/base/text.h"
#include "lib/cli/claim.h"
#include "lib/cli/report.h"
#include "lib/cli/variant.h"
#include "lib/table/stored_puzzle.h"

static const Definition as_defined = {.kept_moves = ""};

typedef struct {
    Suggestion suggestion;
    Error names;
} Known;

static void note_name(void *context, const char *name)
{
    Known *known = context;
    suggestion_consider(&known->suggestion, name);
    error_append(&known->names, "%s%s", *known->names.text ? ", " : "", name);
}

void suggest_puzzle(const Folders *folders, const char *typed, Error *error)
{
    Known known = {.suggestion = {.typed = typed}};
    visit_puzzles(folders, note_name, &known);
    if (known.suggestion.best[0])
        error_append(error, "; did you mean %s?", known.suggestion.best);
    else if (*known.names.text)
        error_append(error, "; the puzzles known are %s", known.names.text);
}

bool cost_of_definition(const char *path, Census *census, Cost *cost, Error *error)
{
    Puzzle *puzzle = read_puzzle(path, as_defined, error);
    if (!puzzle)
        return false;
    Plan plan;
    const bool planned = plan_table(&plan, puzzle, (Allowance){.memory = system_memory_limit()});
    *census = plan.census;
    *cost = plan.cost;
    plan_free(&plan);
    puzzle_free(puzzle);
    return planned || OUT_OF_MEMORY(error);
}

/* Appends the gen command that builds `source` into `folder`, which may be NULL. With a `name` it
 * builds the variant under that name. */
static void append_gen(Error *error, const char *folder, const char *name,
                       const Definition *variant, const char *source)
{
    error_append(error, "%s", sibling_name("gen"));
    if (folder) {
        error_append(error, " -d ");
        error_append_word(error, folder);
    }
    if (name) {
        error_append_variant(error, variant);
        error_append(error, " -o ");
        error_append_word(error, name);
    }
    error_append(error, " ");
    error_append_word(error, source);
}

/* Whether gen would build `source` under its own name, so that a message may advise that. */
static bool gen_would_accept(const char *source, const char *folder, const Definition *variant,
                             Error *refusal)
{
    Path name;
    path_stem(source, name);
    Puzzle *puzzle = read_puzzle(source, *variant, refusal);
    const bool accepted =
        puzzle && may_take_name(&(Claim){name, source, folder, variant, puzzle}, NULL, refusal);
    puzzle_free(puzzle);
    return accepted;
}

void explain_bad_table(const TableFile *file, const char *cause, Error *error)
{
    Path name;
    Path source;
    Path folder;
    path_stem(file->path, name);
    memcpy(folder, file->path, sizeof folder);
    /* The command has -d, so it must not put a stranger's puzzle in the usual places. */
    Folders usual;
    folders_list(&usual, NULL);
    const bool shared = find_table(&usual, name, source) && strcmp(source, file->path) == 0;
    const bool at_hand = find_definition(".", name, source) &&
                         (!shared || gen_would_accept(source, NULL, &as_defined, &(Error){0}));
    const bool known = at_hand || find_definition(NULL, name, source);
    const Definition *variant = &file->table.definition;
    error_raise(error, ERROR_DAMAGED, "%s: %s; rebuild it with: ", file->path, cause);
    append_gen(error, dirname(folder), !known || is_variant(variant) ? name : NULL, variant,
               at_hand ? source
               : known ? name
                       : "DEFINITION");
}

/* Adds to "no table named ...". `source` is the definition at hand, or NULL. */
static void explain_missing(const char *name, const char *source, const char *folder, Error *error)
{
    Path known;
    if (!source && !find_definition(NULL, name, known)) {
        Folders folders;
        folders_list(&folders, folder);
        suggest_puzzle(&folders, name, error);
        error_append(error, " (to build a table of your own, run: ");
        append_gen(error, folder, NULL, NULL, "FILE");
        error_append(error, ")");
        return;
    }
    Cost cost;
    Error refusal;
    if (source && !gen_would_accept(source, folder, &as_defined, &refusal)) {
        error_append(error, ", and gen won't build one from %s: %s", source, refusal.text);
        return;
    }
    if (cost_of_definition(source ? source : known, &(Census){0}, &cost, &refusal) &&
        cost.seconds >= 1)
        error_append(error, "; it takes %s, %s of memory and %s of disk",
                     rough_time_text(cost.seconds).text, size_text(cost.memory).text,
                     size_text(cost.disk).text);
    error_append(error, "; build it with: ");
    append_gen(error, folder, NULL, NULL, source ? source : name);
}

static bool check_source(const TableFile *file, const char *source, const char *folder,
                         Error *error)
{
    Error cause;
    const Definition *variant = &file->table.definition;
    Puzzle *puzzle = read_puzzle(source, *variant, &cause);
    if (!puzzle && is_variant(variant)) {
        /* Another puzzle need not have the variant's moves. */
        variant = &as_defined;
        puzzle = read_puzzle(source, *variant, &cause);
    }
    if (!puzzle)
        return FAIL_WITH(error, cause.code, "can't tell whether %s is the table of %s: %s",
                         file->path, source, cause.text);
    const bool same = puzzle_same(puzzle, file->table.puzzle);
    puzzle_free(puzzle);
    if (same)
        return true;
    error_set(error, "%s is the table of another puzzle than %s", file->path, source);
    if (!gen_would_accept(source, folder, variant, &cause)) {
        error_append(error, ", and gen won't replace it: %s", cause.text);
        return false;
    }
    error_append(error, "; build that with: ");
    Path name;
    path_stem(source, name);
    append_gen(error, folder, is_variant(variant) ? name : NULL, variant, source);
    return false;
}

/* `source` is the definition that the table must match, or NULL. */
static bool open_matching(TableFile *file, const char *operand, const char *source,
                          const char *folder, Error *error)
{
    if (table_file_open(file, operand, folder, error))
        return !source || check_source(file, source, folder, error);
    const Error cause = *error;
    if (!*file->path)
        explain_missing(operand, source, folder, error);
    else if (cause.code == ERROR_MEMORY || cause.code == ERROR_SYSTEM)
        error_raise(error, cause.code, "%s: %s", file->path, cause.text);
    else
        explain_bad_table(file, cause.text, error);
    return false;
}

bool open_named_table(TableFile *file, const char *operand, const char *folder, Error *error)
{
    Path path;
    if (!names_definition(operand)) {
        const bool at_hand = is_plain_name(operand) && find_definition(".", operand, path);
        return open_matching(file, operand, at_hand ? path : NULL, folder, error);
    }
    memset(&file->table, 0, sizeof file->table);
    if (access(operand, R_OK) != 0)
        return FAIL_WITH(error, ERROR_SYSTEM, "%s: %s", operand, strerror(errno));
    path_stem(operand, path);
    return open_matching(file, path, operand, folder, error);
}
