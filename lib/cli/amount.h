/* Counts, sizes and times for people to read. Each may be too large for a long double, which on
 * some machines is only a double, and so be infinite. */
#pragma once

#include "lib/plan/census.h"

typedef struct {
    char text[40];
} Amount;

/* "181,440", "4.3e+19" when huge, or "over 1e+308". */
Amount count_text(long double count);

/* As count_text, after "about" or "at most" where it is not exact. */
Amount census_text(Census census);

/* "117 kB", or "over 999 PB". */
Amount size_text(long double bytes);

/* For estimates: "about 117 kB", "under a second", "about 3 minutes", "over a year". */
Amount rough_size_text(long double bytes);
Amount rough_time_text(long double seconds);
