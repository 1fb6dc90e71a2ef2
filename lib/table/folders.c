#include "lib/table/folders.h"

#include <dirent.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "lib/base/bits.h"
#include "lib/base/system.h"
#include "lib/table/format.h"

#ifndef INSTALLED_FOLDER
#define INSTALLED_FOLDER "share/solvetab"
#endif
#define DIGITS "0123456789"

static const char *const definition_suffixes[] = {".def", ".tws"};

bool path_join(const char *folder, const char *name, const char *suffix, Path path)
{
    if (strlen(folder) + 1 + strlen(name) + strlen(suffix) >= sizeof(Path))
        return false;
    stpcpy(stpcpy(stpcpy(stpcpy(path, folder), "/"), name), suffix);
    return true;
}

static bool find_in(const char *folder, const char *name, const char *suffix, Path path)
{
    return path_join(folder, name, suffix, path) && access(path, F_OK) == 0;
}

static const char *setting(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

/* The XDG specification has a relative path ignored. */
static void add_users_folder(Folders *folders)
{
    const char *data = setting("XDG_DATA_HOME");
    const char *home = setting("HOME");
    char *folder = folders->names[folders->count];
    if (data && *data == '/' ? path_join(data, "solvetab", "", folder)
                             : home && path_join(home, ".local/share/solvetab", "", folder))
        folders->personal = folders->names[folders->count++];
}

static bool add_bundled_folder(Folders *folders, const char *root, const char *name)
{
    if (!root || !find_in(root, name, "", folders->names[folders->count]))
        return false;
    folders->bundled = folders->names[folders->count++];
    return true;
}

/* The installation's prefix or the checkout, or NULL. A program is PREFIX/bin/solvetab-NAME or
 * CHECKOUT/build/NAME; the library may be in any program, so the Makefile tells it, and likewise
 * programs that are installed elsewhere. */
static const char *find_root(Path scratch)
{
#ifdef FIXED_ROOT
    snprintf(scratch, sizeof(Path), "%s", FIXED_ROOT);
    return scratch;
#else
    return system_program_path(scratch) ? dirname(dirname(scratch)) : NULL;
#endif
}

void folders_list(Folders *folders, const char *chosen)
{
    folders->count = 0;
    folders->bundled = folders->personal = NULL;
    const char *first = chosen ? chosen : setting("SOLVETAB_DIR");
    if (first)
        snprintf(folders->names[folders->count++], sizeof(Path), "%s", first);
    if (chosen)
        return;
    Path scratch;
    const char *root = find_root(scratch);
    const bool installed =
        root && find_in(root, INSTALLED_FOLDER, "", folders->names[folders->count]);
    if (!installed)
        add_bundled_folder(folders, root, "data");
    add_users_folder(folders);
    if (installed)
        add_bundled_folder(folders, root, INSTALLED_FOLDER);
}

bool has_suffix(const char *name, const char *suffix)
{
    const char *dot = strrchr(name, '.');
    return dot && strcmp(dot, suffix) == 0;
}

bool names_definition(const char *operand)
{
    return has_suffix(operand, definition_suffixes[0]) ||
           has_suffix(operand, definition_suffixes[1]);
}

bool is_plain_name(const char *operand)
{
    return !strchr(operand, '/') && !has_suffix(operand, TABLE_SUFFIX) &&
           !names_definition(operand);
}

void path_stem(const char *path, Path stem)
{
    const char *slash = strrchr(path, '/');
    snprintf(stem, sizeof(Path), "%s", slash ? slash + 1 : path);
    char *dot = strrchr(stem, '.');
    if (dot && dot != stem)
        *dot = '\0';
}

bool find_table(const Folders *folders, const char *name, Path path)
{
    for (uint32_t i = 0; i < folders->count; i++)
        if (find_in(folders->names[i], name, TABLE_SUFFIX, path))
            return true;
    return false;
}

bool find_definition(const char *folder, const char *name, Path path)
{
    Folders folders;
    folders_list(&folders, folder);
    for (uint32_t i = 0; i < folders.count; i++)
        for (size_t suffix = 0; suffix < LENGTH(definition_suffixes); suffix++)
            if (find_in(folders.names[i], name, definition_suffixes[suffix], path))
                return true;
    return false;
}

/* As strcmp, but the longer of two numbers is the greater, so that 8puzzle precedes 11puzzle. */
static int compare_names(const char *one, const char *other)
{
    for (;; one++, other++) {
        const size_t digits = strspn(one, DIGITS);
        const size_t other_digits = strspn(other, DIGITS);
        if (digits > 0 && other_digits > 0 && digits != other_digits)
            return digits < other_digits ? -1 : 1;
        if (*one != *other || !*one)
            return (uint8_t)*one - (uint8_t)*other;
    }
}

/* Lowers `next` to the least name after `last` among the folders' tables or definitions. */
static void find_next(const Folders *folders, bool tables, const char *last, Path next)
{
    for (uint32_t i = 0; i < folders->count; i++) {
        DIR *folder = opendir(folders->names[i]);
        for (const struct dirent *file; folder && (file = readdir(folder));) {
            Path name;
            path_stem(file->d_name, name);
            if ((tables ? has_suffix(file->d_name, TABLE_SUFFIX)
                        : names_definition(file->d_name)) &&
                compare_names(name, last) > 0 && (!*next || compare_names(name, next) < 0))
                snprintf(next, sizeof(Path), "%s", name);
        }
        if (folder)
            closedir(folder);
    }
}

void visit_puzzles(const Folders *folders, void visit(void *context, const char *name),
                   void *context)
{
    Folders usual;
    folders_list(&usual, NULL);
    for (Path last = "";;) {
        Path next = "";
        find_next(folders, true, last, next);
        find_next(&usual, false, last, next);
        if (!*next)
            break;
        visit(context, next);
        memcpy(last, next, sizeof last);
    }
}

static bool locate_table(const char *operand, const char *chosen, Path path, Error *error)
{
    if (!is_plain_name(operand)) {
        const bool lacks_suffix = !has_suffix(operand, TABLE_SUFFIX) && access(operand, F_OK) != 0;
        snprintf(path, sizeof(Path), "%s%s", operand, lacks_suffix ? TABLE_SUFFIX : "");
        return true;
    }
    Folders folders;
    folders_list(&folders, chosen);
    if (find_table(&folders, operand, path))
        return true;
    *path = '\0';
    error_raise(error, ERROR_SYSTEM, "no table named '%s'", operand);
    for (uint32_t i = 0; i < folders.count; i++)
        error_append(error, "%s%s", i ? ", " : " in ", folders.names[i]);
    return false;
}

bool table_file_open(TableFile *file, const char *operand, const char *chosen, Error *error)
{
    memset(&file->table, 0, sizeof file->table);
    return locate_table(operand, chosen, file->path, error) &&
           table_open(&file->table, file->path, error);
}
