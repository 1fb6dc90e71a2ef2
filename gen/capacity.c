#include "gen/capacity.h"

#include <sys/statvfs.h>

#include "lib/cli/report.h"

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
