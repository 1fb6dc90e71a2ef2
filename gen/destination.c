#include "gen/destination.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "gen/store/staged_file.h"
#include "lib/cli/variant.h"
#include "lib/table/format.h"

static bool is_bundled(const char *name)
{
    Folders usual;
    Path path;
    folders_list(&usual, NULL);
    return usual.bundled && find_definition(usual.bundled, name, path);
}

/* A table that can't be read serves nobody, and may be replaced. */
static bool holds_another_variant(const char *path, const Definition *variant)
{
    Table table;
    Error unused;
    const bool another =
        table_open(&table, path, &unused) && !same_variant(&table.definition, variant);
    table_close(&table);
    return another;
}

/* Whether a table may take the name of its definition's file, which nobody asked for with -o. */
static bool may_take_name(const Options *options, const Folders *folders, const char *name,
                          Error *error)
{
    if (!is_plain_name(name))
        return FAIL(error, "query would take the name %s for a file's; give another with -o", name);
    if (!is_variant(&options->variant))
        return true;
    Path path;
    if (is_bundled(name))
        error_set(error, "%s is the name of a bundled puzzle", name);
    else if (find_table(folders, name, path) && holds_another_variant(path, &options->variant))
        error_set(error, "this would replace or hide %s, which has other moves", path);
    else
        return true;
    error_append(error, "; name the variant with -o, as in -o %s-variant", name);
    return false;
}

static bool make_writable_folder(char *folder)
{
    for (char *slash = folder; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(folder, 0777);
    }
    if (mkdir(folder, 0777) != 0 && errno != EEXIST)
        return false;
    Path inside;
    return path_join(folder, ".", "", inside) && access(inside, W_OK | X_OK) == 0;
}

/* Takes the first folder that can be written to, unless query would stop at an earlier one. */
static bool choose_folder(const Folders *folders, Destination *destination, Error *error)
{
    if (folders->count == 0)
        return FAIL(error, "there is no folder for tables: set HOME or SOLVETAB_DIR, or give -d");
    error_raise(error, ERROR_SYSTEM, "can't write tables to");
    for (uint32_t i = 0; i < folders->count; i++) {
        memcpy(destination->folder, folders->names[i], sizeof(Path));
        if (!path_join(destination->folder, destination->name, TABLE_SUFFIX, destination->path))
            return FAIL(error, "%s: the table's path is too long", destination->name);
        if (make_writable_folder(destination->folder))
            return true;
        error_append(error, "%s %s (%s)", i ? " or" : "", destination->folder, strerror(errno));
        if (access(destination->path, F_OK) == 0) {
            error_append(error,
                         ", and query would find %s before a new table; give another name "
                         "with -o, or a folder with -d",
                         destination->path);
            break;
        }
    }
    return false;
}

bool choose_destination(const Options *options, const char *source, Destination *destination,
                        Error *error)
{
    Folders folders;
    folders_list(&folders, options->folder);
    if (options->name)
        snprintf(destination->name, sizeof(Path), "%s", options->name);
    else
        path_stem(source, destination->name);
    if ((!options->name && !may_take_name(options, &folders, destination->name, error)) ||
        !choose_folder(&folders, destination, error))
        return false;
    staged_files_sweep(destination->folder);
    return true;
}
