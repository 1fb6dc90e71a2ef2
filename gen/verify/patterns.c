/* Verifies patterns. No bound is too high if no entry's level is above its distance, and each view
 * takes goals to goals and moves to moves: then any solution is one of the pattern, too.
 *
 * A new search supplies the distances, as a witness that is not trusted. Up to the highest level
 * they can't be too high, if they are 0 at the goals and no move lowers them by more than one. Only
 * moves into states below that level matter, and those are few. */
#include "lib/solve/patterns.h"

#include <stdlib.h>

#include "gen/verify/witness.h"
#include "lib/base/threads.h"
#include "lib/cli/report.h"
#include "lib/puzzle/goals.h"
#include "lib/puzzle/rules.h"

enum { ENTRIES_PER_TASK = 1 << 20 };
enum { STATES, BEFORE, RANKING, PACKS = RANKING + NUMBERING_SCRATCH };

typedef struct {
    const Pattern *pattern;
    Plane *stored, *witness;
    uint32_t highest; /* level */
    Pack *goal_packs;
    atomic_bool wrong;
} Audit;

static bool has_far_predecessor(const Audit *audit, const uint64_t *entries, Pack *packs)
{
    const Numbering *numbering = audit->pattern->numbering;
    const Puzzle *puzzle = numbering->puzzle;
    const uint32_t none = plane_none(audit->witness);
    uint16_t distances[LANES];
    Lanes homes;
    bool wrong = false;
    plane_gather(audit->witness, true, entries, distances);
    numbering_unrank(numbering, entries, packs, homes, pack_at(puzzle, packs, RANKING));
    for (uint32_t way = 0; way < puzzle->move_count; way++) {
        uint64_t earlier[LANES];
        uint16_t before[LANES];
        Lanes moves;
        Lanes placed;
        puzzle->rules->undo(puzzle, packs, way, pack_at(puzzle, packs, BEFORE), moves);
        numbering_rank(numbering, pack_at(puzzle, packs, BEFORE), NULL, earlier, placed,
                       pack_at(puzzle, packs, RANKING));
        plane_gather(audit->witness, true, earlier, before);
        for (size_t l = 0; l < LANES; l++)
            wrong |= !placed[l] | (before[l] == none) | (before[l] > distances[l] + 1);
    }
    return wrong;
}

static void audit_stretch(void *context, uint64_t task)
{
    Audit *audit = context;
    const Pattern *pattern = audit->pattern;
    const uint64_t end = MIN((task + 1) * ENTRIES_PER_TASK, audit->stored->entry.entries);
    const uint32_t none = plane_none(audit->witness);
    Pack *packs = allocated(packs_allocate(pattern->quotient, PACKS));
    uint64_t shallow[2 * LANES];
    size_t count = 0;
    bool wrong = false;
    for (uint64_t first = task * ENTRIES_PER_TASK; first < end; first += LANES) {
        uint64_t entries[LANES];
        uint16_t values[LANES];
        uint16_t distances[LANES];
        EACH_LANE (l)
            entries[l] = MIN(first + l, end - 1);
        plane_gather(audit->stored, true, entries, values);
        plane_gather(audit->witness, true, entries, distances);
        /* A level must also be the best that there is, or the search would be slow for nothing. */
        for (size_t l = 0; l < LANES; l++) {
            wrong |= (distances[l] != none) &
                     ((pattern->levels[values[l]] > distances[l]) |
                      ((values[l] + 1U < 1U << pattern->width) &
                       (pattern->levels[(values[l] + 1) % MAX_LEVELS] <= distances[l])));
            shallow[count] = entries[l];
            count += (distances[l] != none) & (distances[l] + 1U < audit->highest);
        }
        for (; first + LANES >= end && count % LANES; count++)
            shallow[count] = shallow[0];
        for (; count >= LANES; count -= LANES)
            wrong |= has_far_predecessor(audit, shallow + count - LANES, packs);
    }
    free(packs);
    if (wrong)
        audit->wrong = true;
}

static bool is_at_zero(void *context, const uint8_t *goal)
{
    const Audit *audit = context;
    const Puzzle *puzzle = audit->pattern->quotient;
    uint64_t entries[LANES];
    Lanes placed;
    pack_fill(puzzle, audit->goal_packs, goal);
    numbering_rank(audit->pattern->numbering, audit->goal_packs, NULL, entries, placed,
                   pack_at(puzzle, audit->goal_packs, RANKING));
    return placed[0] &&
           packed_value(audit->witness->values, audit->witness->entry.width, entries[0]) == 0;
}

static bool verify_entries(const Pattern *pattern, Plane *stored, const char *title, uint32_t jobs,
                           Error *error)
{
    Search search;
    Plane witness;
    const bool searched = search_numbering(&search, pattern->numbering,
                                           &(SearchPlan){title, UINT16_MAX, false, jobs}, error);
    plane_of_search(&witness, &search, width_for(search.depths), jobs);
    search_free(&search);
    Audit audit = {
        pattern, stored, &witness, 0, allocated(packs_allocate(pattern->quotient, PACKS)), false};
    for (uint32_t value = 0; value < 1U << pattern->width; value++)
        audit.highest = MAX(audit.highest, pattern->levels[value]);
    audit.wrong = !visit_goal_states(pattern->quotient, is_at_zero, &audit);
    run_tasks(jobs, divide_up(stored->entry.entries, ENTRIES_PER_TASK), audit_stretch, &audit);
    free(audit.goal_packs);
    plane_close(&witness);
    return searched &&
           (!audit.wrong || WRONG(error, "pattern %u has wrong entries", stored->entry.part + 1U));
}

/* Whether making `move` and then looking is the same as looking and then making `seen_as`. A set's
 * tables act on each piece wherever it is, so only the cells and the twists need comparing. */
static bool looks_like(const Puzzle *puzzle, const View *view, const Move *move,
                       const Move *seen_as)
{
    const Puzzle *quotient = view->quotient;
    if (!move->permutation || !seen_as->permutation) {
        bool same = !move->permutation && !seen_as->permutation &&
                    quotient->cells == puzzle->cells && move->steps == seen_as->steps &&
                    view->sets->label[0] == 0;
        for (uint32_t cell = 0; same && cell < puzzle->cells; cell++)
            same = view->cells[cell].source == cell &&
                   move->neighbour[cell] == seen_as->neighbour[cell];
        return same;
    }
    for (uint32_t cell = 0; cell < quotient->cells; cell++) {
        const uint32_t modulus = MAX(quotient->modulus[cell], 1);
        const Set *set = puzzle_set_of(quotient, cell);
        const Image made = move->permutation[view->cells[cell].source];
        const Image seen = seen_as->permutation[cell];
        const uint32_t twist =
            view->sets[set - quotient->sets].mirrored ? modulus - made.twist : made.twist;
        if (made.source != view->cells[seen.source].source ||
            (twist + view->cells[cell].twist) % modulus !=
                (view->cells[seen.source].twist + seen.twist) % modulus)
            return false;
    }
    return true;
}

/* Whether a cell of the pattern looks as it does for `state` in every state of the goal. */
static bool is_constant(const Puzzle *puzzle, const View *view, const Goal *goal,
                        const uint8_t *state, uint32_t cell)
{
    const Set *set = puzzle_set_of(view->quotient, cell);
    const SetView *tables = &view->sets[set - view->quotient->sets];
    const bool is_twist = view->quotient->modulus[cell] > 0;
    const uint8_t *table = is_twist ? tables->turn : tables->label;
    const uint32_t slot = view->cells[is_twist ? cell - set->pieces : cell].source;
    uint8_t unnamed[256];
    goal_unnamed(puzzle, goal, puzzle_set_of(puzzle, slot), unnamed);
    bool constant = !is_twist || goal->mask[view->cells[cell].source];
    for (size_t piece = 0; !goal->mask[slot] && piece < 256; piece++)
        constant &= !unnamed[piece] || table[piece] == table[state[slot]];
    return constant;
}

/* A partial goal has too many states to try. But if one of them is seen at a goal of the pattern,
 * and the others look the same wherever that goal matters, then all are. Where the pattern keeps
 * only part of a set, every slot matters, as other pieces there would have no entry. */
static bool shows_a_goal(const Puzzle *puzzle, const View *view, const Goal *goal)
{
    const Puzzle *quotient = view->quotient;
    State state;
    State seen;
    goal_first_state(puzzle, goal, state);
    view_state(view, state, seen);
    bool shows = false;
    for (const Goal *shown = quotient->goals;
         !shows && shown < quotient->goals + quotient->goal_count; shown++) {
        shows = state_is_valid(quotient, seen) && state_meets(quotient, shown, seen);
        for (uint32_t cell = 0; shows && cell < quotient->cells; cell++) {
            const bool in_part = !quotient->modulus[cell] &&
                                 puzzle_set_of(quotient, cell)->pieces <
                                     puzzle_set_of(puzzle, view->cells[cell].source)->pieces;
            shows = !(shown->mask[cell] || in_part) || is_constant(puzzle, view, goal, state, cell);
        }
    }
    return shows;
}

static bool keeps_moves(const Puzzle *puzzle, View view)
{
    const Puzzle *quotient = view.quotient;
    for (const Set *set = quotient->sets; set < quotient->sets + quotient->set_count; set++)
        for (uint32_t cell = set->first; set->orientations > 1 && cell < set->first + set->pieces;
             cell++) {
            const uint32_t slot = view.cells[cell].source;
            if (view.cells[cell + set->pieces].source != slot + puzzle_set_of(puzzle, slot)->pieces)
                return false;
        }
    for (uint32_t move = 0; move < puzzle->move_count; move++) {
        uint32_t tried = 0;
        while (tried < quotient->move_count &&
               !looks_like(puzzle, &view, &puzzle->moves[move],
                           &quotient->moves[(move + tried) % quotient->move_count]))
            tried++;
        if (tried == quotient->move_count)
            return false;
    }
    return true;
}

/* Every look-up must serve a goal, or one of them if the least counts. */
static bool is_served(const Puzzle *puzzle, const PatternSet *set, const Goal *goal)
{
    uint32_t serving = 0;
    for (uint32_t number = 0; number < set->look_up_count; number++)
        serving += shows_a_goal(puzzle, &set->look_ups[number].view, goal);
    return serving == set->look_up_count || (set->takes_least && serving > 0);
}

bool verify_patterns(Solver *solver, const char *title, uint32_t jobs, Error *error)
{
    Patterns *patterns = (Patterns *)solver;
    const PatternSet *set = &patterns->set;
    const Puzzle *puzzle = solver->puzzle;
    for (uint32_t number = 0; number < set->look_up_count; number++)
        if (!keeps_moves(puzzle, set->look_ups[number].view))
            return WRONG(error, "look-up %u does not keep the moves", number + 1);
    for (uint32_t number = 0; number < puzzle->goal_count; number++)
        if (!is_served(puzzle, set, &puzzle->goals[number]))
            return WRONG(error, "its look-ups do not keep goal %u", number + 1);
    for (uint32_t number = 0; number < set->count; number++)
        if (!verify_entries(&set->patterns[number], patterns->planes[number], title, jobs, error))
            return false;
    return true;
}
