#include "lib/cli/locate.h"

#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "lib/base/text.h"
#include "lib/cli/report.h"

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

char *read_definition_file(const char *path, size_t *size, Error *error)
{
    char *text = allocated(malloc(MAX_DEFINITION_SIZE + 1));
    FILE *file = fopen(path, "rbe");
    *size = file ? fread(text, 1, MAX_DEFINITION_SIZE + 1, file) : 0;
    bool read = file && !ferror(file);
    if (!read)
        error_set(error, "%s: %s", path, strerror(errno));
    else if (*size > MAX_DEFINITION_SIZE)
        read = FAIL(error, "%s: a definition may have %d bytes", path, MAX_DEFINITION_SIZE);
    if (file)
        fclose(file);
    if (read)
        return text;
    free(text);
    return NULL;
}

static void append_gen(Error *error, const char *folder)
{
    error_append(error, "%s ", sibling_name("gen"));
    if (!folder)
        return;
    error_append(error, "-d ");
    error_append_word(error, folder);
    error_append(error, " ");
}

bool cost_of_named(const char *name, Cost *cost, Error *error)
{
    Path path;
    if (!find_definition(name, path))
        return FAIL(error, "no definition is named '%s'", name);
    Definition definition = {.kept_moves = ""};
    char *text = read_definition_file(path, &definition.size, error);
    definition.text = text;
    Puzzle *puzzle = text ? definition_parse(&definition, path, error) : NULL;
    const bool parsed = puzzle != NULL;
    if (parsed)
        *cost = estimate_cost(puzzle);
    free(puzzle);
    free(text);
    return parsed;
}

static void explain_missing(const Folders *folders, const char *name, const char *folder,
                            Error *error)
{
    error_set(error, "no table named '%s' in ", name);
    for (uint32_t i = 0; i < folders->count; i++)
        error_append(error, "%s%s", i ? ", " : "", folders->names[i]);
    Cost cost;
    Error unused;
    if (!cost_of_named(name, &cost, &unused)) {
        suggest_puzzle(folders, name, error);
        error_append(error, " (to build a table of your own, run: ");
        append_gen(error, folder);
        error_append(error, "FILE)");
        return;
    }
    if (cost.seconds >= 1)
        error_append(error, "; it takes about %.0Lf s, %s of memory and %s of disk", cost.seconds,
                     size_text(cost.memory).text, size_text(cost.disk).text);
    error_append(error, "; build it with: ");
    append_gen(error, folder);
    error_append_word(error, name);
}

void explain_bad_table(const TableFile *file, const char *cause, Error *error)
{
    Path name;
    Path scratch;
    path_stem(file->path, name);
    const bool known = find_definition(name, scratch);
    memcpy(scratch, file->path, sizeof scratch);
    error_set(error, "%s: %s; rebuild it with: ", file->path, cause);
    append_gen(error, dirname(scratch));
    const Definition *definition = &file->table.definition;
    if (definition->quarter)
        error_append(error, "--quarter ");
    if (definition->kept_moves && *definition->kept_moves) {
        error_append(error, "--moves ");
        error_append_word(error, definition->kept_moves);
        error_append(error, " ");
    }
    error_append(error, known ? "" : "-o ");
    error_append_word(error, name);
    error_append(error, known ? "" : " DEFINITION");
}

bool open_named_table(TableFile *file, const char *operand, const char *folder, Error *error)
{
    file->table = (Table){0};
    if (names_definition(operand)) {
        path_stem(operand, file->path);
        error_set(error,
                  "%s is a definition; name its table, %s, after building it with: ", operand,
                  file->path);
        append_gen(error, folder);
        error_append_word(error, operand);
        return false;
    }
    if (strchr(operand, '/') || has_suffix(operand, TABLE_SUFFIX)) {
        const bool lacks_suffix = !has_suffix(operand, TABLE_SUFFIX) && access(operand, F_OK) != 0;
        snprintf(file->path, sizeof file->path, "%s%s", operand, lacks_suffix ? TABLE_SUFFIX : "");
    } else {
        Folders folders = folders_list(folder);
        const bool found = folders_find(&folders, operand, TABLE_SUFFIX, file->path);
        if (!found)
            explain_missing(&folders, operand, folder, error);
        folders_free(&folders);
        if (!found)
            return false;
    }
    Error cause;
    if (table_open(&file->table, file->path, &cause))
        return true;
    if (strstr(cause.text, "memory"))
        return FAIL(error, "%s: %s", file->path, cause.text);
    explain_bad_table(file, cause.text, error);
    return false;
}
