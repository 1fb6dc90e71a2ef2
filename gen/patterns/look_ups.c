#include "gen/patterns/look_ups.h"

#include <stdlib.h>

#include "gen/patterns/levels.h"
#include "lib/cli/report.h"
#include "lib/group/symmetry.h"

enum { MAX_SYMMETRIES = 120, SAMPLE_PACKS = 128, SAMPLE = SAMPLE_PACKS * LANES, FEW = 8 };
enum { WARM_UP_STEPS_A_MOVE = 100, STEPS_A_PACK = 40, MAX_CHOSEN = 20 };

typedef enum { WAITING, CHOSEN, PLACED } Standing;

typedef struct {
    Standing standing;
    LookUp look_up;
    uint16_t *bounds; /* of the sample */
} Candidate;

struct Audition {
    Arena arena;
    const Puzzle *puzzle;
    PatternSet *set;
    uint32_t symmetry_count, count;
    Symmetry symmetries[MAX_SYMMETRIES];
    Candidate candidates[MAX_PATTERNS * 2 * MAX_SYMMETRIES];
    uint32_t sample_packs;
    Pack *sample;
};

static uint32_t symmetries_of(const Puzzle *puzzle, Arena *arena, Symmetry *found, uint32_t most)
{
    /* A view is fitted to one goal, which must name every piece. */
    const uint32_t count = find_symmetries(puzzle, arena, found, puzzle->exact_goal ? most : 1);
    return count > 0 ? count : (die("out of memory"), 0U);
}

uint32_t count_viewpoints(const Puzzle *puzzle)
{
    Arena arena = {0};
    Symmetry symmetries[FEW];
    const uint32_t count = symmetries_of(puzzle, &arena, symmetries, FEW);
    arena_free(&arena);
    return inverse_applies(puzzle) ? 2 * count : count;
}

double branching_factor(const Puzzle *puzzle)
{
    const uint32_t moves = puzzle->move_count;
    uint8_t *pairs = allocated(calloc(moves, moves));
    if (!puzzle->rules->find_pairs(puzzle, pairs))
        die("out of memory");
    uint32_t needed = 0;
    for (uint32_t pair = 0; pair < moves * moves; pair++)
        needed += pairs[pair] == PAIR_NEEDED;
    free(pairs);
    /* Most of a board's moves are not legal where the blank is. */
    const double factor = (double)needed / moves;
    return MAX(puzzle->has_blank ? MIN(factor, 2.2) : factor, 1.5);
}

Audition *audition_create(const Plan *plan, PatternSet *set)
{
    const Puzzle *puzzle = plan->puzzle;
    Audition *audition = allocated(calloc(1, sizeof *audition));
    audition->puzzle = puzzle;
    audition->set = set;
    audition->symmetry_count =
        symmetries_of(puzzle, &audition->arena, audition->symmetries, MAX_SYMMETRIES);
    /* A small table is not worth a large sample. */
    audition->sample_packs = (uint32_t)MIN(plan->size / 100000 + 4, SAMPLE_PACKS);
    Pack *sample = audition->sample = allocated(packs_allocate(puzzle, audition->sample_packs + 1));
    uint64_t seed = 0;
    pack_fill(puzzle, sample, puzzle->solved);
    for (uint32_t number = 0; number < audition->sample_packs; number++) {
        Pack *states = pack_at(puzzle, sample, number);
        Pack *next = pack_at(puzzle, states, 1);
        for (uint32_t steps = number ? STEPS_A_PACK : WARM_UP_STEPS_A_MOVE * puzzle->move_count;
             steps > 0; steps--)
            pack_wander(puzzle, states, &seed, next);
        pack_copy(puzzle, next, states);
    }
    return audition;
}

/* Labels and turns the pieces so that the view shows the puzzle's goal as the pattern's. False if
 * identical pieces would need different ones. */
static bool fit_to_goal(const Puzzle *puzzle, const View *view)
{
    const Puzzle *quotient = view->quotient;
    State seen;
    view_state(view, puzzle->solved, seen);
    for (uint32_t number = 0; number < quotient->set_count; number++) {
        const Set *set = &quotient->sets[number];
        SetView *tables = &view->sets[number];
        memset(tables->label, UINT8_MAX, sizeof tables->label);
        for (uint32_t cell = set->first; cell < set->first + set->pieces; cell++) {
            const uint8_t piece = puzzle->solved[view->cells[cell].source];
            const uint32_t twist = cell + set->pieces;
            tables->label[piece] = quotient->solved[cell];
            if (set->orientations > 1)
                tables->turn[piece] =
                    wrap((uint8_t)(quotient->solved[twist] + set->orientations - seen[twist]),
                         set->orientations);
        }
    }
    view_state(view, puzzle->solved, seen);
    return memcmp(seen, quotient->solved, quotient->cells) == 0;
}

/* The plain view, looked at through a symmetry. */
static bool turn_view(Audition *audition, const View *plain, const Symmetry *symmetry, View *view)
{
    const Puzzle *quotient = plain->quotient;
    if (!view_allocate(view, quotient, &audition->set->arena))
        die("out of memory");
    for (uint32_t cell = 0; cell < quotient->cells; cell++)
        view->cells[cell] = symmetry->cells[plain->cells[cell].source];
    for (uint32_t number = 0; number < quotient->set_count; number++) {
        const Set *set = &quotient->sets[number];
        view->sets[number].mirrored =
            set->orientations > 1 &&
            symmetry->mirrored[plain->cells[set->first + set->pieces].source];
    }
    const bool fits = fit_to_goal(audition->puzzle, view);
    view_finish(view, audition->puzzle);
    return fits;
}

static void try_look_up(Audition *audition, LookUp look_up, const Search *search, Pack *scratch)
{
    const Puzzle *puzzle = audition->puzzle;
    const Pattern *pattern = &audition->set->patterns[look_up.pattern];
    uint16_t *bounds = allocated(arena_allocate(&audition->arena, SAMPLE, sizeof *bounds));
    audition->candidates[audition->count++] = (Candidate){WAITING, look_up, bounds};
    for (uint32_t number = 0; number < audition->sample_packs; number++) {
        uint64_t entries[LANES];
        Lanes placed;
        look_up_entries(puzzle, pattern, &look_up, pack_at(puzzle, audition->sample, number),
                        entries, placed, scratch);
        for (size_t l = 0; l < LANES; l++)
            *bounds++ = pattern->levels[level_of(pattern, search_distance(search, entries[l]))];
    }
}

void audition_pattern(Audition *audition, uint32_t number, const Search *search)
{
    const Puzzle *puzzle = audition->puzzle;
    const LookUp plain = audition->set->look_ups[number];
    Pack *scratch = allocated(packs_allocate(puzzle, LOOK_UP_SCRATCH));
    pack_fill(puzzle, scratch, puzzle->solved);
    for (uint32_t i = 0; i < audition->symmetry_count; i++) {
        LookUp look_up = plain;
        if (i > 0 && !turn_view(audition, &plain.view, &audition->symmetries[i], &look_up.view))
            continue;
        try_look_up(audition, look_up, search, scratch);
        look_up.inverse = true;
        if (inverse_applies(puzzle))
            try_look_up(audition, look_up, search, scratch);
    }
    free(scratch);
}

/* A bound that is one higher leaves fewer nodes by the branching factor (Korf, Reid and Edelkamp
 * 2001). `weights` has that share for each bound. */
static double nodes_left(const Audition *audition, const double *weights, const uint16_t *so_far,
                         const uint16_t *bounds)
{
    double nodes = 0;
    for (size_t i = 0; i < (size_t)audition->sample_packs * LANES; i++)
        nodes += weights[MIN(MAX(so_far[i], bounds[i]), UINT8_MAX)];
    return nodes;
}

/* Returns the candidate that leaves the fewest nodes, which it gives too, or NULL if none is left.
 */
static Candidate *best_candidate(Audition *audition, Standing wanted, bool inverses, double base,
                                 const uint16_t *so_far, double *least)
{
    double weights[UINT8_MAX + 1] = {1};
    for (size_t bound = 1; bound < LENGTH(weights); bound++)
        weights[bound] = MAX(weights[bound - 1] / base, 1e-290);
    Candidate *best = NULL;
    for (Candidate *one = audition->candidates; one < audition->candidates + audition->count;
         one++) {
        if (one->standing != wanted || (one->look_up.inverse && !inverses))
            continue;
        const double left = nodes_left(audition, weights, so_far, one->bounds);
        best = !best || left < *least ? one : best;
        *least = best == one ? left : *least;
    }
    return best;
}

static void promote(Candidate *candidate, uint16_t *so_far)
{
    candidate->standing++;
    for (size_t i = 0; i < SAMPLE; i++)
        so_far[i] = MAX(so_far[i], candidate->bounds[i]);
}

/* A look-up costs one step for each node that reaches it, and a node that is expanded about one for
 * each of its children and each look-up. So another is worth it if it saves that share of the
 * nodes. */
static void choose_candidates(Audition *audition, uint16_t *so_far)
{
    const double branching = branching_factor(audition->puzzle);
    double nodes = SAMPLE;
    for (uint32_t count = 0; count < MAX_CHOSEN; count++) {
        double left = 0;
        Candidate *best = best_candidate(audition, WAITING, count > 0, branching, so_far, &left);
        if (!best || left >= nodes * (1 - 1 / (1.5 * branching + count + 2)))
            break;
        nodes = left;
        promote(best, so_far);
    }
}

/* A child is dropped by the first look-up that rules it out, so the order goes by how high the
 * bounds usually are, and not by the rare low ones. The inverses come last, as they take longest.
 */
void audition_finish(Audition *audition)
{
    PatternSet *set = audition->set;
    uint16_t *so_far = allocated(calloc(SAMPLE, sizeof *so_far));
    choose_candidates(audition, so_far);
    memset(so_far, 0, SAMPLE * sizeof *so_far);
    set->look_up_count = 0;
    bool used[MAX_PATTERNS] = {false};
    double left = 0;
    for (uint32_t inverses = 0; inverses < 2; inverses++)
        for (Candidate *next;
             (next = best_candidate(audition, CHOSEN, inverses, 1.2, so_far, &left));) {
            set->look_ups[set->look_up_count++] = next->look_up;
            used[next->look_up.pattern] = true;
            promote(next, so_far);
        }
    /* Every pattern gets a look-up, since a state near the goal may be solved in all the others. */
    for (const Candidate *one = audition->candidates; one < audition->candidates + audition->count;
         one++)
        if (!used[one->look_up.pattern]) {
            used[one->look_up.pattern] = true;
            set->look_ups[set->look_up_count++] = one->look_up;
        }
    free(so_far);
    free(audition->sample);
    arena_free(&audition->arena);
    free(audition);
}
