#include "lib/solve/patterns.h"

#include "lib/solve/search/search.h"

enum { SOLVED, INVERSES, SEEN, RANKING, STATES = LOOK_UP_SCRATCH, PACKS };

/* The renaming that takes a state to the goal takes the goal to the state's inverse. Returns the
 * pack that the look-up sees. */
static const Pack *look_at(const Puzzle *puzzle, const LookUp *look_up, const Pack *states,
                           Pack *scratch)
{
    Pack *inverses = pack_at(puzzle, scratch, INVERSES);
    Pack *seen = pack_at(puzzle, scratch, SEEN);
    if (look_up->inverse)
        pack_rename(puzzle, scratch, states, scratch, inverses);
    view_pack(&look_up->view, look_up->inverse ? inverses : states, seen);
    return seen;
}

void look_up_entries(const Puzzle *puzzle, const Pattern *pattern, const LookUp *look_up,
                     const Pack *states, uint64_t *entries, Lanes placed, Pack *scratch)
{
    numbering_rank(pattern->numbering, look_at(puzzle, look_up, states, scratch), NULL, entries,
                   placed, pack_at(puzzle, scratch, RANKING));
}

/* Asks the memory for a third of a pack's entries. More at once would stall the processor. */
INLINE void prefetch_third(const Plane *plane, const uint64_t *entries, size_t third)
{
    const uint64_t width = plane->entry.width;
    for (size_t l = third * LANES / 3; entries && l < (third + 1) * LANES / 3; l++)
        __builtin_prefetch(plane->values + entries[l] * width / 8, 0, 2);
}

/* One pack's entries are fetched while the next one's are worked out. */
INLINE void look_up_bounds_body(const Round *round, uint32_t number, RowList states,
                                uint16_t *bounds, uint64_t *entries, Pack *scratch)
{
    const Patterns *patterns = (const Patterns *)round->solver;
    const Puzzle *puzzle = round->solver->puzzle;
    const LookUp *look_up = &patterns->set.look_ups[number];
    const Pattern *pattern = &patterns->set.patterns[look_up->pattern];
    Plane *plane = patterns->planes[look_up->pattern];
    Pack *pack = pack_at(puzzle, scratch, STATES);
    const uint64_t *earlier = NULL;
    if (look_up->inverse)
        pack_fill(puzzle, pack_at(puzzle, scratch, SOLVED), puzzle->solved);
    for (size_t first = 0; first < states.count; earlier = entries + first, first += LANES) {
        Lanes placed;
        prefetch_third(plane, earlier, 0);
        pack_gather(look_up->inverse ? all_vectors(puzzle->cells) : look_up->view.vectors, pack,
                    states.rows, states.pitch, states.list + first);
        prefetch_third(plane, earlier, 1);
        const Pack *seen = look_at(puzzle, look_up, pack, scratch);
        prefetch_third(plane, earlier, 2);
        numbering_rank(pattern->numbering, seen, NULL, entries + first, placed,
                       pack_at(puzzle, scratch, RANKING));
        EACH_LANE (l)
            bounds[first + l] = placed[l] ? 0 : NO_BOUND;
    }
    for (size_t third = 0; third < 3; third++)
        prefetch_third(plane, earlier, third);
    for (size_t first = 0; first < states.count; first += LANES) {
        uint16_t values[LANES];
        plane_gather(plane, false, entries + first, values);
        for (size_t l = 0; l < LANES; l++)
            bounds[first + l] |= pattern->levels[values[l]];
    }
}
VECTORIZED(static, look_up_bounds,
           (const Round *round, uint32_t number, RowList states, uint16_t *bounds, void *room,
            Pack *scratch),
           (round, number, states, bounds, room, scratch))

/* To the search, all the look-ups together are one. */
static void least_bounds(const Round *round, uint32_t number, RowList states, uint16_t *bounds,
                         void *room, Pack *scratch)
{
    const Patterns *patterns = (const Patterns *)round->solver;
    look_up_bounds(round, number, states, bounds, room, scratch);
    while (++number < patterns->set.look_up_count) {
        uint16_t others[MAX_CHILDREN];
        look_up_bounds(round, number, states, others, room, scratch);
        for (size_t i = 0; i < states.count; i++)
            bounds[i] = MIN(bounds[i], others[i]);
    }
}

static void find_blind_spots(const Puzzle *puzzle, const PatternSet *set, LookUps *look_ups)
{
    for (uint32_t move = 0; move < puzzle->move_count; move++) {
        State moved;
        State seen;
        memcpy(moved, puzzle->solved, row_size(puzzle));
        state_move(puzzle, (uint8_t)move, moved);
        for (uint32_t number = 0; number < set->look_up_count; number++) {
            const View *view = &set->look_ups[number].view;
            view_state(view, moved, seen);
            if (memcmp(seen, view->quotient->solved, view->quotient->cells) == 0)
                look_ups->blind[move] |= 1U << number;
            look_ups->inverses |= (uint32_t)set->look_ups[number].inverse << number;
        }
    }
}

static bool open_patterns(Solver *solver, Decoder *bytes, Error *error)
{
    Patterns *patterns = (Patterns *)solver;
    const PatternSet *set = &patterns->set;
    const Puzzle *puzzle = solver->puzzle;
    if (!pattern_set_decode(&patterns->set, puzzle, bytes))
        return BAD_BYTES(bytes, error);
    for (uint32_t number = 0; number < set->count; number++)
        patterns->planes[number] = expect_plane(solver->table, ROLE_BOUND, number,
                                                numbering_entries(set->patterns[number].numbering),
                                                set->patterns[number].width, bytes);
    solver->needs_version_3 = set->takes_least;
    solver->max_length = MAX_SEARCH_DEPTH;
    solver->look_ups =
        (LookUps){.count = set->takes_least ? set->look_up_count > 0 : set->look_up_count,
                  .packs = PACKS,
                  .bounds = set->takes_least ? least_bounds : look_up_bounds};
    if (puzzle->is_group && puzzle->exact_goal)
        find_blind_spots(puzzle, set, &solver->look_ups);
    use_look_ups(solver);
    return true;
}

static void close_patterns(Solver *solver)
{
    pattern_set_free(&((Patterns *)solver)->set);
}

const Method patterns_method = {.size = sizeof(Patterns),
                                .searches = true,
                                .open = open_patterns,
                                .close = close_patterns,
                                .solve = search_records};
