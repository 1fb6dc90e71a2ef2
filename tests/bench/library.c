/* Times the library on states that are already in memory.
 * Usage: library TABLE COUNT <STATES
 * Prints the nanoseconds for a distance in an array of COUNT, for one in a call of its own, and for
 * the longest of the first calls for one solution each. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "lib/base/clock.h"
#include "lib/solvetab.h"

enum { RUNS = 5, FIRST_CALLS = 10000 };

static void insist(bool succeeded)
{
    if (succeeded)
        return;
    fprintf(stderr, "library: failed; %s\n", solvetab_error());
    exit(EXIT_FAILURE);
}

/* The least time for a state, with `step` of them in each call. */
static double nanoseconds(solvetab_table *table, const uint8_t *states, size_t count, size_t step,
                          int32_t *distances)
{
    const size_t cells = solvetab_describe(table)->cells;
    double least = INFINITY;
    for (uint32_t run = 0; run < RUNS; run++) {
        const double start = seconds_now();
        for (size_t first = 0; first < count; first += step)
            insist(solvetab_solve(table, NULL, states + first * cells, step, distances + first,
                                  NULL, 0) == SOLVETAB_OK);
        least = fmin(least, seconds_now() - start);
    }
    return 1e9 * least / (double)count;
}

static double longest_call(solvetab_table *table, const uint8_t *states, size_t count)
{
    const size_t cells = solvetab_describe(table)->cells;
    double longest = 0;
    for (size_t i = 0; i < count; i++) {
        int32_t distance;
        uint8_t hint;
        const double start = seconds_now();
        insist(solvetab_solve(table, NULL, states + i * cells, 1, &distance, &hint, 1) ==
               SOLVETAB_OK);
        longest = fmax(longest, seconds_now() - start);
    }
    return 1e9 * longest;
}

int main(int argc, char **argv)
{
    solvetab_table *table;
    insist(argc == 3 && solvetab_open(argv[1], &table) == SOLVETAB_OK);
    const size_t count = strtoul(argv[2], NULL, 10);
    const size_t cells = solvetab_describe(table)->cells;
    uint8_t *states = calloc(count, cells);
    int32_t *distances = calloc(count, sizeof *distances);
    char line[4096];
    insist(states && distances);
    for (size_t i = 0; i < count; i++) {
        insist(scanf(" %4095[^\n]", line) == 1);
        insist(solvetab_parse(table, line, states + i * cells) == SOLVETAB_OK);
    }
    const double longest = longest_call(table, states, count < FIRST_CALLS ? count : FIRST_CALLS);
    printf("%.2f ", nanoseconds(table, states, count, count, distances));
    printf("%.2f %.0f\n", nanoseconds(table, states, count / 10, 1, distances), longest);
    free(distances);
    free(states);
    solvetab_close(table);
    return EXIT_SUCCESS;
}
