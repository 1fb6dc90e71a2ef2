/* The delimiter is found by trial: the first lines are read under each in turn, into a batch that
 * is thrown away. Every decision depends on the text alone and not on how much of it has arrived,
 * so the answers are the same however a pipe cuts the input. */
#include "query/input/settle.h"

#include <stdlib.h>

#include "lib/cli/report.h"
#include "query/input/csv.h"
#include "query/input/header.h"
#include "query/input/scrambles.h"

enum { TRIAL_LINES = 32, DELIMITER_COUNT = sizeof DELIMITERS - 1 };

typedef struct {
    Text tried;
    Text to_first;        /* up to the end of the first good record; empty if there is none */
    uint32_t good;        /* records */
    bool first_is_a_line; /* the first good one began and ended on one line */
    bool finished;        /* no more text would change it */
} Trial;

static uint32_t count_good(const Batch *batch)
{
    return batch->count - batch->faults_of_kind[FAULT_RECORD] -
           batch->faults_of_kind[FAULT_COLUMNS];
}

static uint32_t lines_to_try(const Schema *schema)
{
    return schema->lines ? 1 : TRIAL_LINES;
}

static Trial try_delimiter(const Reading *real, Lines lines, char delimiter, Progress *scratch)
{
    const Schema *schema = real->schema;
    Batch batch = {0};
    const Reading reading = {schema, scratch, &batch, real->every_line_counts};
    const Text none = {lines.rest.start, lines.rest.start};
    Trial trial = {.to_first = none, .tried = none};
    *scratch = *real->progress;
    scratch->layout.delimiter = delimiter;
    batch_clear(&batch, schema->syntax.puzzle, schema->pairs);
    if (!scratch->layout.past_top && !header_read(&reading, &lines))
        return trial;
    uint32_t left = scratch->layout.unreadable ? 0 : lines_to_try(schema);
    trial.tried.end = scratch->layout.unreadable ? lines.rest.end : lines.rest.start;
    for (Line line; left > 0 && lines_next(schema, &scratch->layout, &lines, &line); left--) {
        const bool is_fresh = is_between_records(&scratch->pending);
        const uint32_t before = batch.count;
        records_take_line(&reading, line);
        trial.tried.end = line.text.end;
        if (trial.good == 0 && count_good(&batch) > 0) {
            trial.to_first = trial.tried;
            trial.first_is_a_line = is_fresh || batch.count > before + 1;
        }
        trial.good = count_good(&batch);
    }
    trial.finished = left == 0 || lines.ends_file;
    batch_free(&batch);
    return trial;
}

/* The usual case needs no waiting: a delimiter gives the first good record, and the text down to
 * there has none that is preferred to it. */
static int32_t obvious_choice(const Schema *schema, const Trial *trials)
{
    int32_t earliest = -1;
    bool is_obvious = false;
    for (int32_t i = 0; i < DELIMITER_COUNT; i++) {
        const Text text = trials[i].to_first;
        const char *to_beat = earliest < 0 ? text.end : trials[earliest].to_first.end;
        if (trials[i].good == 0 || text.end > to_beat || (is_obvious && text.end == to_beat))
            continue;
        earliest = i;
        /* A state that lacks its answer says nothing about what would stand between them. */
        is_obvious = csv_likely_delimiter(text) == DELIMITERS[i] &&
                     (!schema->check || text_has(text, DELIMITERS[i]));
    }
    return is_obvious ? earliest : -1;
}

/* Otherwise it is the first that gives the most good records, among those that the text has. */
static int32_t best_choice(const Trial *trials)
{
    int32_t best = -1;
    for (int32_t i = 0; i < DELIMITER_COUNT; i++) {
        if (!trials[i].finished)
            return -1;
        if ((DELIMITERS[i] == ' ' || text_has(trials[i].tried, DELIMITERS[i])) &&
            (best < 0 || trials[i].good > trials[best].good))
            best = i;
    }
    return best;
}

/* If no record is good under any, the choice holds only for the lines tried. */
static bool choose_delimiter(const Reading *reading, Lines lines)
{
    Layout *layout = &reading->progress->layout;
    Progress *scratch = allocated(malloc(sizeof *scratch));
    Trial trials[DELIMITER_COUNT];
    for (size_t i = 0; i < DELIMITER_COUNT; i++)
        trials[i] = try_delimiter(reading, lines, DELIMITERS[i], scratch);
    free(scratch);
    int32_t choice = obvious_choice(reading->schema, trials);
    choice = choice < 0 ? best_choice(trials) : choice;
    if (choice < 0)
        return false;
    layout->delimiter = DELIMITERS[choice];
    layout->settled = trials[choice].good > 0;
    layout->pairs_in_line |= trials[choice].first_is_a_line;
    return true;
}

/* Passes the lines that say nothing about the layout. False if no other line has arrived. */
static bool skip_to_text(const Reading *reading, Lines *lines, Text *text)
{
    const Schema *schema = reading->schema;
    const Layout *layout = &reading->progress->layout;
    Lines ahead = *lines;
    bool may_pass = true;
    for (Line line; lines_next(schema, layout, &ahead, &line);) {
        *text = line.text;
        if (!line_is_empty(line.text) && !line_is_comment(schema, layout, line.text))
            return true;
        /* An empty line may turn out to be a scramble or an answer. */
        may_pass &= !is_moves_alone(schema) || has_fields(schema) || !line_is_empty(line.text);
        if (may_pass)
            *lines = ahead;
        else if (ahead.passed - lines->passed > TRIAL_LINES)
            return true;
    }
    return ahead.ends_file && !text_is_empty(lines->rest);
}

uint64_t settle_layout(const Reading *reading, Lines *lines, bool has_top)
{
    const Schema *schema = reading->schema;
    Layout *layout = &reading->progress->layout;
    if (!layout->past_top) {
        Text first = {"", ""};
        if (has_top && !skip_to_text(reading, lines, &first))
            return 0;
        memcpy(layout->ranges, schema->columns.ranges, sizeof layout->ranges);
        layout->has_blocks = schema->scramble && !schema->columns.given && starts_blocks(first);
        layout->past_top = !has_top || layout->has_blocks ||
                           (is_moves_alone(schema) && !has_fields(schema) && !schema->header);
    }
    const bool has_delimiter = has_fields(schema) && !layout->has_blocks;
    if (has_delimiter && !choose_delimiter(reading, *lines))
        return 0;
    if (!layout->past_top && !header_read(reading, lines))
        return 0;
    layout->past_top = true;
    layout->settled |= !has_delimiter || layout->unreadable;
    return layout->settled ? UINT64_MAX : lines_to_try(schema);
}
