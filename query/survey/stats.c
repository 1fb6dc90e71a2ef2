/* --stats: how many states lie at each depth. */
#include <inttypes.h>

#include "lib/cli/report.h"
#include "query/survey/survey.h"

enum { HARDEST_SHOWN = 8, BAR_START = 24, MAX_BAR = 72 };

static void print_bar(const Screen *screen, uint64_t count, uint64_t largest, Output *output)
{
    const uint32_t room = MIN(MAX(screen->width, BAR_START + 8) - BAR_START - 1, MAX_BAR);
    for (uint32_t left = (uint32_t)((double)count / (double)largest * room + 0.999); left > 0;
         left--)
        output_print(output, "#");
}

static void print_hardest(Session *session, const uint64_t *counts, uint32_t depths, Output *output)
{
    long double states = 0;
    long double moves = 0;
    for (uint32_t depth = 0; depth < depths; depth++) {
        states += counts[depth];
        moves += (long double)depth * counts[depth];
    }
    const uint32_t shown = (uint32_t)MIN(counts[depths - 1], HARDEST_SHOWN);
    output_print(output, "\n%s states, %.2Lf moves on average. The hardest need %u moves",
                 count_text(states).text, moves / states, depths - 1);
    output_print(output, "; %u of %s:\n", shown, count_text(counts[depths - 1]).text);
    output_flush(output);
    Buffer hardest = survey_find(session, depths - 1, depths - 1, shown);
    session_check_table(session, output);
    survey_print(session, (const uint64_t *)hardest.bytes, shown, output);
    buffer_free(&hardest);
}

void print_statistics(Session *session)
{
    Turnstile alone = TURNSTILE_INITIALIZER;
    Output output = {.order = &alone};
    uint32_t depths;
    const uint64_t *counts =
        table_depth_counts(&session->file.table, frame_home(&session->frame), &depths);
    uint64_t largest = 1;
    for (uint32_t depth = 0; depth < depths; depth++)
        largest = MAX(largest, counts[depth]);
    for (uint32_t depth = 0; depth < depths; depth++) {
        if (session->screen.terminal) {
            output_print(&output, "%u\t%-16" PRIu64, depth, counts[depth]);
            print_bar(&session->screen, counts[depth], largest, &output);
            output_print(&output, "\n");
        } else {
            output_print(&output, "%u\t%" PRIu64 "\n", depth, counts[depth]);
        }
    }
    if (session->screen.terminal)
        print_hardest(session, counts, depths, &output);
    output_finish(&output);
    buffer_free(&output.text);
}
