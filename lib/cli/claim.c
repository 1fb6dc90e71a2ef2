#include "lib/cli/claim.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "lib/cli/source.h"
#include "lib/cli/variant.h"
#include "lib/table/stored_puzzle.h"

/* A file that is there but can't be compared gets the benefit of the doubt. Reading anything but a
 * regular file might never end. */
static bool may_define(const char *path, const Definition *variant, const Puzzle *puzzle)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return errno == EACCES;
    if (!S_ISREG(status.st_mode) || !puzzle)
        return S_ISREG(status.st_mode);
    Error cause;
    Puzzle *defined = read_puzzle(path, *variant, &cause);
    const bool same = defined ? puzzle_same(defined, puzzle) : cause.code != ERROR_INVALID;
    puzzle_free(defined);
    return same;
}

/* Adds to `others` the files in a table's record that count, except `own`. */
static void list_others(const char *table_path, const Table *table, const char *own,
                        Encoder *others)
{
    char record[sizeof(Path) + sizeof RECORD_SUFFIX];
    snprintf(record, sizeof record, "%s" RECORD_SUFFIX, table_path);
    FILE *file = fopen(record, "rb");
    if (!file)
        return;
    char *source = NULL;
    for (size_t room = 0; getdelim(&source, &room, '\0', file) > 0;)
        if (strcmp(source, own) != 0 && may_define(source, &table->definition, table->puzzle))
            encode_bytes(others, source, strlen(source) + 1);
    free(source);
    fclose(file);
}

/* Only the first table of the name is at stake, as it already hides any other. One that is damaged
 * serves nobody. */
static bool spares_table(const Claim *claim, const char *own, Encoder *others, Error *error)
{
    Folders folders;
    Path path;
    folders_list(&folders, claim->folder);
    if (!find_table(&folders, claim->name, path))
        return true;
    Table table;
    const bool opened = table_open(&table, path, error);
    if (opened || error->code != ERROR_DAMAGED)
        list_others(path, &table, own, others);
    const bool same_moves = opened && same_variant(&table.definition, claim->variant);
    const bool same = same_moves && puzzle_same(table.puzzle, claim->puzzle);
    table_close(&table);
    bool spared = true;
    if (!same && !claim->folder && others->size > 0)
        spared = FAIL(
            error, "this would replace or hide %s, which was built from %s and gives other answers",
            path, (const char *)others->bytes);
    else if (opened && !same_moves && is_variant(claim->variant))
        spared = FAIL(error, "this would replace or hide %s, which has other moves", path);
    others->size = same ? others->size : 0;
    return spared;
}

static bool spares_bundled(const Claim *claim, Error *error)
{
    Folders usual;
    Path path;
    folders_list(&usual, NULL);
    return !usual.bundled || !find_definition(usual.bundled, claim->name, path) ||
           (!is_variant(claim->variant) &&
            (claim->folder || may_define(path, claim->variant, claim->puzzle))) ||
           FAIL(error, "%s is the name of a bundled puzzle", claim->name);
}

bool may_take_name(const Claim *claim, Encoder *record, Error *error)
{
    Encoder unwanted = {0};
    Path own;
    /* A pipe has no path. */
    if (!realpath(claim->source, own))
        *own = '\0';
    const bool table_spared = spares_table(claim, own, record ? record : &unwanted, error);
    free(unwanted.bytes);
    if (record)
        encode_bytes(record, own, strlen(own) + 1);
    const bool bundled_spared = spares_bundled(claim, error);
    if (bundled_spared && table_spared)
        return true;
    error_append(error, "; build yours under another name with -o");
    if (!claim->folder && (bundled_spared || !is_variant(claim->variant)))
        error_append(error, ", or in a folder of its own with -d");
    return false;
}
