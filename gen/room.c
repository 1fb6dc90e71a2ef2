#include "gen/room.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "lib/base/bits.h"
#include "lib/base/system.h"
#include "lib/cli/report.h"
#include "lib/table/folders.h"

bool fits_memory(const char *title, const Puzzle *puzzle, const Cost *cost, Error *error)
{
    const uint64_t limit = system_memory_limit();
    if (cost->memory <= limit)
        return true;
    error_set(error,
              "%s: too large: its index of %s entries needs %s of memory and %s of disk, "
              "and there is %s of memory",
              title, count_text(cost->entries).text, size_text(cost->memory).text,
              size_text(cost->disk).text, size_text(limit).text);
    if (puzzle->sliding && puzzle->pattern_count == 0 && puzzle->cells <= MAX_PATTERN_CELLS)
        error_append(error, "; add Pattern lines to the definition, as 15puzzle has");
    return false;
}

bool fits_disk(const char *title, const char *folder, const Cost *cost, Error *error)
{
    struct statvfs disk;
    if (statvfs(folder, &disk) != 0 || disk.f_blocks == 0)
        return true; /* the writes will tell */
    const long double available = (long double)disk.f_bavail * disk.f_frsize;
    return cost->disk <= available ||
           FAIL(error,
                "%s: too large: its table of %s entries needs about %s of disk, and %s has "
                "%s free",
                title, count_text(cost->entries).text, size_text(cost->disk).text, folder,
                size_text(available).text);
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
    snprintf(inside, sizeof inside, "%s/.", folder);
    return access(inside, W_OK | X_OK) == 0;
}

bool prepare_folder(const char *chosen, char *folder, Error *error)
{
    Folders folders = folders_list(chosen);
    bool found = false;
    error_set(error, "can't write tables to");
    for (uint32_t i = 0; i < folders.count && !found; i++) {
        found = make_writable_folder(folders.names[i]);
        error_append(error, "%s %s (%s)", i ? " or" : "", folders.names[i], strerror(errno));
        snprintf(folder, sizeof(Path), "%s", folders.names[i]);
    }
    folders_free(&folders);
    return found;
}
