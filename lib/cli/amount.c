#include "lib/cli/amount.h"

#include <math.h>
#include <stdio.h>

#include "lib/base/bits.h"

Amount count_text(long double count)
{
    if (!isfinite(count))
        return (Amount){"over 1e+308"};
    Amount amount = {""};
    if (count >= 1e15L) {
        snprintf(amount.text, sizeof amount.text, "%.1Le", count);
        return amount;
    }
    char digits[24];
    const int length = snprintf(digits, sizeof digits, "%.0Lf", count);
    for (int i = 0, used = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0)
            amount.text[used++] = ',';
        amount.text[used++] = digits[i];
    }
    return amount;
}

static Amount size_after(const char *prefix, long double bytes)
{
    static const char units[][6] = {"bytes", "kB", "MB", "GB", "TB", "PB"};
    for (size_t unit = 0; unit < LENGTH(units); unit++) {
        if (bytes < 999.5L) {
            Amount amount;
            snprintf(amount.text, sizeof amount.text, "%s%.3g %.5s", prefix,
                     unit > 0 ? (double)bytes : round((double)bytes), units[unit]);
            return amount;
        }
        bytes /= 1000;
    }
    return (Amount){"over 999 PB"};
}

Amount size_text(long double bytes)
{
    return size_after("", bytes);
}

Amount rough_size_text(long double bytes)
{
    return size_after("about ", bytes);
}

Amount rough_time_text(long double seconds)
{
    static const struct {
        char name[8];
        uint32_t seconds, most;
    } units[] = {{"s", 1, 100}, {"minutes", 60, 100}, {"hours", 3600, 48}, {"days", 86400, 365}};
    if (seconds < 1)
        return (Amount){"under a second"};
    for (size_t unit = 0; unit < LENGTH(units); unit++) {
        const long double count = seconds / units[unit].seconds;
        if (count < units[unit].most) {
            Amount amount;
            snprintf(amount.text, sizeof amount.text, "about %.0Lf %.7s", count, units[unit].name);
            return amount;
        }
    }
    return (Amount){"over a year"};
}

Amount census_text(Census census)
{
    if (census.certainty == COUNT_EXACT)
        return count_text(census.states);
    Amount amount;
    long double unit = 1; /* an estimate has two digits */
    while (census.certainty == COUNT_ABOUT && census.states >= 100 * unit && unit < 1e15L)
        unit *= 10;
    const long double states =
        unit > 1 && unit < 1e15L ? (uint64_t)(census.states / unit + 0.5L) * unit : census.states;
    snprintf(amount.text, sizeof amount.text, "%s %.28s",
             census.certainty == COUNT_ABOUT ? "about" : "at most", count_text(states).text);
    return amount;
}
