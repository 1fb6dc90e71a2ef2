#include "lib/solve/sampler.h"

#include <stdlib.h>

#include "lib/base/random.h"
#include "lib/group/backtrack.h"
#include "lib/puzzle/goals.h"

enum { WALK_STEPS_A_CELL = 400 };

typedef struct {
    Population population;
    Solver *solver;
    Question question; /* only whether there is a solution */
    bool solvable;
    Group group;
} Sampler;

static const uint8_t *fixed_end(const Sampler *sampler)
{
    return sampler->question.fixed ? sampler->question.fixed : sampler->solver->puzzle->solved;
}

/* States that count as one are all written in the same way, so that repeats can be told. */
static void standardise(const Solver *solver, uint8_t *state)
{
    State seen;
    if (!solver->quotient)
        return;
    view_state(&solver->goal_view, state, seen);
    state_drop_twists(solver->quotient, seen);
    view_lift(&solver->goal_view, solver->puzzle, seen, state);
}

static void shuffle(const Puzzle *puzzle, uint64_t *seed, uint8_t *state)
{
    memset(state, 0, row_size(puzzle));
    for (const Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++) {
        uint8_t *pieces = state + set->first;
        for (uint32_t i = 0; i < set->pieces; i++) {
            const uint64_t other = random_below(seed, i + 1);
            pieces[i] = pieces[other];
            pieces[other] = puzzle->solved[set->first + i];
            if (set->orientations > 1)
                pieces[set->pieces + i] = (uint8_t)random_below(seed, set->orientations);
        }
    }
}

static uint32_t draw_shuffled(Population *population, uint64_t *seed, uint8_t *rows, Pack *scratch)
{
    (void)scratch;
    Sampler *sampler = (Sampler *)population;
    Solver *solver = sampler->solver;
    const size_t size = row_size(solver->puzzle);
    for (size_t l = 0; l < LANES; l++) {
        shuffle(solver->puzzle, seed, rows + l * size);
        standardise(solver, rows + l * size);
    }
    int32_t distances[LANES];
    Error error;
    const Answers answers = {solver_packing(solver, &sampler->question), distances, NULL, NULL,
                             NULL};
    if (!solver_solve(solver, &sampler->question, (Records){rows, size, LANES}, &answers, NULL,
                      &error)) {
        population->failed = error.code == ERROR_MEMORY;
        return 0;
    }
    uint32_t count = 0;
    for (size_t l = 0; l < LANES; l++)
        if ((distances[l] != UNSOLVABLE) == sampler->solvable)
            memmove(rows + count++ * size, rows + l * size, size);
    return count;
}

static uint32_t draw_from_group(Population *population, uint64_t *seed, uint8_t *rows,
                                Pack *scratch)
{
    (void)scratch;
    const Sampler *sampler = (const Sampler *)population;
    const Puzzle *puzzle = sampler->solver->puzzle;
    for (uint8_t *row = rows; row < rows + LANES * row_size(puzzle); row += row_size(puzzle)) {
        memcpy(row, fixed_end(sampler), puzzle->cells);
        chain_scramble(sampler->group.chain, seed, row);
        standardise(sampler->solver, row);
    }
    return LANES;
}

static uint32_t draw_by_walking(Population *population, uint64_t *seed, uint8_t *rows,
                                Pack *scratch)
{
    const Sampler *sampler = (const Sampler *)population;
    const Puzzle *puzzle = sampler->solver->puzzle;
    pack_fill(puzzle, scratch, fixed_end(sampler));
    for (uint32_t step = 0; step < WALK_STEPS_A_CELL * puzzle->cells; step++)
        pack_wander(puzzle, scratch, seed, pack_at(puzzle, scratch, 1));
    pack_store(puzzle->cells, scratch, rows, row_size(puzzle));
    for (size_t l = 0; l < LANES; l++)
        standardise(sampler->solver, rows + l * row_size(puzzle));
    return LANES;
}

static void free_sampler(Population *population)
{
    group_free(&((Sampler *)population)->group);
    free(population);
}

static bool prepare(Sampler *sampler, Error *error)
{
    const Solver *solver = sampler->solver;
    const Puzzle *puzzle = solver->puzzle;
    const Table *table = solver->table;
    Population *population = &sampler->population;
    const long double all = puzzle_arrangements(solver->quotient ? solver->quotient : puzzle);
    const long double size = sampler->solvable ? table->states : all - table->states;
    const bool known = table->certainty == COUNT_EXACT && size < 1e15L;
    population->size = known ? (uint64_t)(MAX(size, 0) + 0.5L) : UINT64_MAX;
    population->draw = draw_shuffled;
    if (!sampler->solvable)
        return table->certainty != COUNT_EXACT || size > all * 1e-12L + 0.5L ||
               FAIL(error, "this puzzle has no unsolvable state");
    if (is_rectangle(puzzle) && puzzle->cells > 4 && puzzle->exact_goal)
        return true;
    population->draw =
        puzzle->is_group && puzzle->goal_count == 1 ? draw_from_group : draw_by_walking;
    return population->draw != draw_from_group || group_create(&sampler->group, puzzle) ||
           OUT_OF_MEMORY(error);
}

Population *sampler_create(Solver *solver, const Question *question, bool solvable, Error *error)
{
    Sampler *sampler = calloc(1, sizeof *sampler);
    if (!sampler) {
        (void)OUT_OF_MEMORY(error);
        return NULL;
    }
    *sampler =
        (Sampler){.population.free = free_sampler,
                  .solver = solver,
                  .question = {.given = question->given, .fixed = question->fixed, .jobs = 1},
                  .solvable = solvable};
    if (prepare(sampler, error))
        return &sampler->population;
    free_sampler(&sampler->population);
    return NULL;
}
