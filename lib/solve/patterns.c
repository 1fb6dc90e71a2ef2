#include "lib/solve/patterns.h"

#include "lib/group/loops.h"
#include "lib/solve/search/search.h"

/* A group's chain takes too long to make beyond this, unless the pieces are distinct. */
enum { MAX_BACKTRACKED_CELLS = 64 };

enum { SOLVED, INVERSES, SEEN, RANKING, STATES = LOOK_UP_SCRATCH, PACKS };

/* The renaming that takes a state to the goal takes the goal to the state's inverse. */
void look_up_entries(const Puzzle *puzzle, const Pattern *pattern, const LookUp *look_up,
                     const Pack *states, uint64_t *entries, Lanes placed, Pack *scratch)
{
    Pack *inverses = pack_at(puzzle, scratch, INVERSES);
    Pack *seen = pack_at(puzzle, scratch, SEEN);
    if (look_up->inverse)
        pack_rename(puzzle, scratch, states, scratch, inverses);
    view_pack(&look_up->view, look_up->inverse ? inverses : states, seen);
    numbering_rank(pattern->numbering, seen, NULL, entries, placed,
                   pack_at(puzzle, scratch, RANKING));
}

/* Finds a pack's entries and asks the memory for them. States with no entry get NO_BOUND. */
INLINE void fetch_pack(const Patterns *patterns, const LookUp *look_up, RowList states,
                       size_t first, uint16_t *bounds, uint64_t *entries, Pack *scratch)
{
    const Puzzle *puzzle = patterns->solver.puzzle;
    const Pattern *pattern = &patterns->set.patterns[look_up->pattern];
    Pack *pack = pack_at(puzzle, scratch, STATES);
    pack_gather(look_up->inverse ? all_vectors(puzzle->cells) : look_up->view.vectors, pack,
                states.rows, states.pitch, states.list + first);
    Lanes placed;
    look_up_entries(puzzle, pattern, look_up, pack, entries, placed, scratch);
    EACH_LANE (l)
        bounds[l] = placed[l] ? 0 : NO_BOUND;
    const uint8_t *values = patterns->planes[look_up->pattern]->values;
    const uint64_t width = pattern->width;
    for (size_t l = 0, count = MIN(states.count - first, LANES); l < count; l++)
        __builtin_prefetch(values + entries[l] * width / 8, 0, 2);
}

INLINE void look_up_bounds_body(const Round *round, uint32_t number, RowList states,
                                uint16_t *bounds, uint64_t *entries, Pack *scratch)
{
    const Patterns *patterns = (const Patterns *)round->solver;
    const Puzzle *puzzle = round->solver->puzzle;
    const LookUp *look_up = &patterns->set.look_ups[number];
    const uint16_t *levels = patterns->set.patterns[look_up->pattern].levels;
    if (look_up->inverse)
        pack_fill(puzzle, pack_at(puzzle, scratch, SOLVED), puzzle->solved);
    for (size_t first = 0; first < states.count; first += LANES)
        fetch_pack(patterns, look_up, states, first, bounds + first, entries + first, scratch);
    for (size_t first = 0; first < states.count; first += LANES) {
        uint16_t values[LANES];
        plane_gather(patterns->planes[look_up->pattern], false, entries + first, values);
        for (size_t l = 0; l < LANES; l++)
            bounds[first + l] |= levels[values[l]];
    }
}
VECTORIZED(static, look_up_bounds,
           (const Round *round, uint32_t number, RowList states, uint16_t *bounds,
            uint64_t *entries, Pack *scratch),
           (round, number, states, bounds, entries, scratch))

static bool is_hopeless(const Solver *solver, const Problem *problem)
{
    const Patterns *patterns = (const Patterns *)solver;
    State seen;
    if (!state_is_legal(solver->puzzle, problem->start))
        return true;
    if (solver->puzzle->has_blank && !slides_may_solve(solver->puzzle, problem->start))
        return true;
    if (!patterns->group.chain)
        return false;
    memcpy(seen, problem->start, row_size(solver->puzzle));
    if (patterns->loops)
        slide_blank_home(solver->puzzle, seen);
    if (solver->quotient)
        view_state(&solver->goal_view, problem->start, seen);
    return group_reaches_goal(&patterns->group, seen) == REACH_NO;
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
    const Puzzle *puzzle = solver->quotient ? solver->quotient : solver->puzzle;
    if (!pattern_set_decode(&patterns->set, solver->puzzle, bytes))
        return BAD_BYTES(bytes, error);
    for (uint32_t number = 0; number < set->count; number++)
        patterns->planes[number] = expect_plane(solver->table, ROLE_BOUND, number,
                                                numbering_entries(set->patterns[number].numbering),
                                                set->patterns[number].width, bytes);
    solver->max_length = MAX_SEARCH_DEPTH;
    solver->look_ups = (LookUps){.count = set->look_up_count,
                                 .packs = PACKS,
                                 .bounds = look_up_bounds,
                                 .is_hopeless = is_hopeless};
    if (solver->puzzle->is_group && solver->puzzle->exact_goal)
        find_blind_spots(solver->puzzle, set, &solver->look_ups);
    use_look_ups(solver);
    if (loops_apply(solver->puzzle) && !(puzzle = patterns->loops = loops_create(solver->puzzle)))
        return OUT_OF_MEMORY(error);
    const bool has_group =
        group_applies(puzzle) && (puzzle->distinct || puzzle->cells <= MAX_BACKTRACKED_CELLS);
    return !has_group || group_create(&patterns->group, puzzle) || OUT_OF_MEMORY(error);
}

static void close_patterns(Solver *solver)
{
    Patterns *patterns = (Patterns *)solver;
    group_free(&patterns->group);
    puzzle_free(patterns->loops);
    pattern_set_free(&patterns->set);
}

const Method patterns_method = {.size = sizeof(Patterns),
                                .searches = true,
                                .open = open_patterns,
                                .close = close_patterns,
                                .solve = search_records};
