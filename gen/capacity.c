#include "gen/capacity.h"

#include <sys/statvfs.h>

#include "lib/base/system.h"
#include "lib/cli/report.h"

bool fits_memory(const char *title, const Puzzle *puzzle, const Cost *cost, Error *error)
{
    const uint64_t limit = system_memory_limit();
    if (cost->memory <= limit)
        return true;
    error_raise(error, ERROR_MEMORY,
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
           FAIL_WITH(error, ERROR_SYSTEM,
                     "%s: too large: its table of %s entries needs %s of disk, and %s has "
                     "%s free",
                     title, count_text(cost->entries).text, rough_size_text(cost->disk).text,
                     folder, size_text(available).text);
}
