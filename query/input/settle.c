/* The first 32 lines with text are a window, in which each line has one vote, so that no one line
 * decides how the others are read.
 *
 *   1. The window is read under each delimiter, and its good lines are counted. If none is good,
 *      there may be many titles, so the window grows once.
 *   2. The first delimiter that occurs, and makes at least half as many good as any other, wins.
 *   3. Under that delimiter, the top is read, and the good lines show how pairs are laid out.
 *
 * query waits for the whole window, so that the answers do not depend on how a pipe cuts the input.
 * But under --lines, and where the input pauses, somebody may be waiting for an answer. Then the
 * lines so far are read as their votes say, and the voting goes on with the next. */
#include "query/input/settle.h"

#include "query/input/blocks.h"
#include "query/input/counts.h"
#include "query/input/top.h"

enum { VOTERS = 32, ALL_VOTERS = INT32_MAX };

/* Adds the votes of these lines, and leaves the winner's reading of them in the window. */
static void elect(const Reading *reading, Lines lines, uint32_t wanted, Votes *votes,
                  Window *window)
{
    const Schema *schema = reading->schema;
    uint32_t candidates = DELIMITER_COUNT;
    uint32_t best = candidates - 1;
    uint32_t occurring = 0;
    bool is_whole = true;
    for (uint32_t i = candidates; i-- > 0;) {
        window_read(reading, lines, DELIMITERS[i], wanted, window);
        /* Between spaces, the end of another column would pass for a column of moves. */
        if (DELIMITERS[i] == ' ' && schema->columns.given && is_moves_alone(schema) &&
            !window->has_bare_line)
            best = --candidates - 1;
        /* A header with the right names has half a vote, so that it decides only a tie. */
        votes->good[i] += 2 * window->good + window->has_names;
        best = i < candidates && votes->good[i] > votes->good[best] ? i : best;
        occurring |= (uint32_t)window->has_delimiter << i;
        is_whole &= window->is_whole;
    }
    votes->lines += window->voters;
    votes->occurring |= occurring;
    occurring = votes->lines >= VOTERS ? votes->occurring : occurring;
    /* A delimiter that has served so far yields only to one that is as good. */
    const uint32_t handicap = votes->has_good ? 1 : 2;
    uint32_t winner = 0;
    while (winner < candidates &&
           !(occurring >> winner & 1 && handicap * votes->good[winner] >= votes->good[best]))
        winner++;
    winner = winner < candidates ? winner : best;
    window_read(reading, lines, DELIMITERS[winner], wanted, window);
    window->is_whole = is_whole;
    votes->has_good = votes->good[winner] > 0;
}

/* Pairs share a line if the first does, or most do. They are set apart if, between empty lines, two
 * states are at least half as common as one. */
static void study_pairs(const Reading *reading, const Tried *line, Votes *votes)
{
    Layout *layout = reading->layout;
    for (line = skip_comments(line); line->number; line = skip_comments(line + 1)) {
        if (line->follows_empty && votes->height > 0) {
            votes->pair_runs += votes->run == 2 * votes->height;
            votes->lone_runs += votes->run == votes->height;
        }
        votes->run = line->follows_empty ? 1 : votes->run + 1;
        if (line->is_good && votes->height == 0) {
            votes->height = line->holds == HOLDS_ROW ? reading->schema->syntax.rows : 1;
            layout->pairs_in_line |= line->holds == HOLDS_RECORD;
        }
        votes->lead_of_whole += line->is_good ? line->holds == HOLDS_RECORD ? 1 : -1 : 0;
    }
    const uint32_t pair_runs =
        votes->pair_runs + (votes->lone_runs > 0 && votes->run == 2 * votes->height);
    layout->pairs_in_line |= votes->lead_of_whole > 0;
    layout->pairs_stacked = !layout->pairs_in_line && votes->lead_of_whole < 0;
    layout->pairs_set_apart = pair_runs > 0 && 2 * pair_runs >= votes->lone_runs;
}

/* Passes the top and any counts. False, with nothing read, if more lines must arrive first. */
static bool pass_top(const Reading *reading, const Window *window, Top *top, Lines *lines)
{
    Promises *promises = &reading->progress->promises;
    Counts counts;
    if (!counts_find(reading->schema, window, top->below, &counts))
        return false;
    top_read(reading, window, top);
    reading->layout->past_top = true;
    top->below = counts.last ? counts.last + 1 : top->below;
    for (Line line; top->below > window->lines && lines->passed < top->below[-1].number;)
        lines_next(reading->schema, reading->layout, lines, &line);
    promises->first_line = top->header->number ? 0 : skip_comments(top->below)->number;
    promises->doubtful_line = top->is_doubtful ? top->first_good->number : 0;
    promises->count_line = counts.count_line;
    promises->count = counts.count;
    if (counts.other_size.line)
        record_reject(reading, &counts.other_size);
    return true;
}

/* Whether a window that is not whole tells enough. Records with no fields need only their top. */
static bool tells_enough(const Reading *reading, const Window *window, const Top *top, bool paused)
{
    const Schema *schema = reading->schema;
    const bool may_have_blocks =
        schema->scramble && starts_with_command(skip_comments(window->lines)->text);
    if (top->first_good->number)
        return paused || !(has_fields(schema) || may_have_blocks);
    return paused && is_bare_moves(schema) && !may_have_blocks &&
           (window->voters > 0 || window->count == 0);
}

static bool settle(const Reading *reading, Lines *lines, Window *window)
{
    const Schema *schema = reading->schema;
    Layout *layout = reading->layout;
    const uint64_t first_line = lines->passed;
    Votes votes;
    for (uint32_t wanted = schema->lines ? 1 : VOTERS;; wanted = ALL_VOTERS) {
        votes = reading->progress->votes;
        if (has_fields(schema))
            elect(reading, *lines, wanted, &votes, window);
        else
            window_read(reading, *lines, '\0', wanted, window);
        layout->has_blocks = schema->scramble && !layout->past_top && !schema->header &&
                             !schema->columns.given && starts_blocks(schema->syntax.puzzle, window);
        if (layout->has_blocks) {
            layout->delimiter = '\0';
            layout->holds_to = SETTLED;
            return true;
        }
        if (window->good || layout->past_top || window->voters != wanted)
            break;
    }
    Top top = layout->past_top ? (Top){.below = window->lines} : top_find(reading, window);
    if (!window->is_whole && !votes.hurried &&
        (layout->past_top || !tells_enough(reading, window, &top, lines->paused)))
        return false;
    /* Of very many comments, the last may yet be the header. */
    if (window->voters == 0 && window->is_whole && window->last_line > first_line + 1) {
        layout->holds_to = window->last_line - 1;
        return true;
    }
    if (!layout->past_top && !pass_top(reading, window, &top, lines))
        return false;
    if (schema->pairs)
        study_pairs(reading, top.below, &votes);
    votes.hurried = !window->is_whole;
    reading->progress->votes = votes;
    const bool is_final = schema->lines
                              ? votes.has_good && votes.lines >= VOTERS
                              : votes.lines >= VOTERS || (votes.has_good && window->is_whole);
    layout->holds_to =
        is_final || layout->refused || !has_fields(schema) ? SETTLED : window->last_line;
    return window->last_line > first_line;
}

bool settle_layout(const Reading *reading, Lines *lines)
{
    Layout *layout = reading->layout;
    layout->past_top |= reading->every_line_counts;
    if (layout->past_top && !has_fields(reading->schema))
        layout->holds_to = SETTLED;
    Window window = {0};
    const bool may_read = layout->holds_to == SETTLED || settle(reading, lines, &window);
    buffer_free(&window.memory);
    return may_read;
}
