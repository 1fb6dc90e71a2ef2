#include "query/stats.h"

#include <inttypes.h>
#include <stdlib.h>

#include "lib/cli/report.h"
#include "lib/solve/survey.h"
#include "query/output/fields.h"

enum { HARDEST_SHOWN = 8, BAR_START = 24, MAX_BAR = 72 };

static void print_bar(const Screen *screen, uint64_t count, uint64_t largest, Output *output)
{
    const uint32_t room = MIN(MAX(screen->width, BAR_START + 8) - BAR_START - 1, MAX_BAR);
    for (uint32_t left = (uint32_t)((double)count / (double)largest * room + 0.999); left > 0;
         left--)
        output_print(output, "#");
}

/* Prints the first few states at a depth. */
static void print_states(Session *session, int32_t depth, uint32_t count, Output *output)
{
    const Puzzle *puzzle = session->puzzle;
    const Selection selection = {.min_depth = depth, .max_depth = depth, .every = true};
    uint8_t *rows = allocated(calloc(PART_SIZE + LANES, row_size(puzzle)));
    Error error;
    Survey *survey = survey_open(session->solver, &session->question, &selection, &error);
    for (uint64_t part = 0; count > 0 && (!survey || part < survey_parts(survey)); part++) {
        uint32_t found;
        if (!survey || !survey_part(survey, part, rows, &found, &error))
            session_fail(session, &error);
        for (size_t i = 0; i < found && count > 0; i++, count--) {
            char *out = output_room(output, (size_t)puzzle->cells * MAX_CELL_SIZE);
            output_advance(output,
                           stpcpy(put_state(out, puzzle, rows + i * row_size(puzzle), ' '), "\n"));
        }
    }
    survey_close(survey);
    free(rows);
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
    print_states(session, (int32_t)depths - 1, shown, output);
}

void print_statistics(Session *session)
{
    Turnstile alone = TURNSTILE_INITIALIZER;
    Output output = {.order = &alone};
    uint32_t depths;
    Error error;
    const uint64_t *counts =
        survey_depth_counts(session->solver, &session->question, &depths, &error);
    if (!counts)
        session_fail(session, &error);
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
