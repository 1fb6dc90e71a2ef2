#include "lib/table/folders.h"

#include <dirent.h>
#include <libgen.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "lib/base/bits.h"
#include "lib/table/format.h"

static const char *const definition_suffixes[] = {".def", ".tws"};

PRINTF_LIKE(2, 3) static void add_folder(Folders *folders, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    folders->count += vasprintf(&folders->names[folders->count], format, arguments) >= 0;
    va_end(arguments);
}

/* The program is PREFIX/bin/solvetab-NAME once installed, and CHECKOUT/build/NAME before. */
static void add_own_folder(Folders *folders)
{
    Path program;
    const ssize_t length = readlink("/proc/self/exe", program, sizeof program - 1);
    if (length <= 0)
        return;
    program[length] = '\0';
    const char *root = dirname(dirname(program));
    add_folder(folders, "%s/share/solvetab", root);
    if (folders->count > 0 && access(folders->names[folders->count - 1], F_OK) != 0) {
        free(folders->names[--folders->count]);
        add_folder(folders, "%s/data", root);
    }
}

static const char *setting(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

Folders folders_list(const char *chosen)
{
    Folders folders = {0};
    const char *first = chosen ? chosen : setting("SOLVETAB_DIR");
    if (first)
        add_folder(&folders, "%s", first);
    if (chosen)
        return folders;
    add_own_folder(&folders);
    if (setting("XDG_DATA_HOME"))
        add_folder(&folders, "%s/solvetab", setting("XDG_DATA_HOME"));
    else if (setting("HOME"))
        add_folder(&folders, "%s/.local/share/solvetab", setting("HOME"));
    return folders;
}

void folders_free(Folders *folders)
{
    while (folders->count > 0)
        free(folders->names[--folders->count]);
}

bool has_suffix(const char *name, const char *suffix)
{
    const char *dot = strrchr(name, '.');
    return dot && strcmp(dot, suffix) == 0;
}

bool names_definition(const char *name)
{
    return has_suffix(name, definition_suffixes[0]) || has_suffix(name, definition_suffixes[1]);
}

void path_stem(const char *path, Path stem)
{
    const char *slash = strrchr(path, '/');
    snprintf(stem, sizeof(Path), "%s", slash ? slash + 1 : path);
    char *dot = strrchr(stem, '.');
    if (dot && dot != stem)
        *dot = '\0';
}

bool folders_find(const Folders *folders, const char *name, const char *suffix, Path path)
{
    for (uint32_t i = 0; i < folders->count; i++)
        if (snprintf(path, sizeof(Path), "%s/%s%s", folders->names[i], name, suffix) < PATH_MAX &&
            access(path, F_OK) == 0)
            return true;
    return false;
}

bool find_definition(const char *name, Path path)
{
    Folders folders = folders_list(NULL);
    bool found = false;
    for (size_t i = 0; i < LENGTH(definition_suffixes) && !found; i++)
        found = folders_find(&folders, name, definition_suffixes[i], path);
    folders_free(&folders);
    return found;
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
                strverscmp(name, last) > 0 && (!*next || strverscmp(name, next) < 0))
                snprintf(next, sizeof(Path), "%s", name);
        }
        if (folder)
            closedir(folder);
    }
}

void visit_puzzles(const Folders *folders, void visit(void *context, const char *name),
                   void *context)
{
    Folders usual = folders_list(NULL);
    for (Path last = "";;) {
        Path next = "";
        find_next(folders, true, last, next);
        find_next(&usual, false, last, next);
        if (!*next)
            break;
        visit(context, next);
        memcpy(last, next, sizeof last);
    }
    folders_free(&usual);
}
