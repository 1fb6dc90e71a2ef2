#include "lib/solve/sampler.h"

#include <stdlib.h>

#include "lib/base/random.h"
#include "lib/puzzle/goals.h"

enum { WALK_STEPS_A_CELL = 400, SHUFFLES_A_STATE = 64 };

typedef struct {
    Population population;
    Solver *solver;
    Question question; /* only whether there is a solution */
    bool solvable;
    Solvability *solvability;
} Sampler;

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
    state_shuffle(puzzle, NULL, seed, memcpy(state, puzzle->solved, row_size(puzzle)));
}

/* Gives UNSOLVABLE to those of LANES rows that are. Parity tells far sooner than patterns do. */
static bool find_unsolvable(Sampler *sampler, const uint8_t *rows, int32_t *distances)
{
    Solver *solver = sampler->solver;
    const Puzzle *puzzle = solver->puzzle;
    const uint8_t *fixed = sampler->question.fixed;
    if (solver->method->searches && puzzle->exact_goal && parity_decides(puzzle)) {
        const bool due = !fixed || slides_may_solve(puzzle, fixed);
        for (size_t l = 0; l < LANES; l++)
            distances[l] =
                slides_may_solve(puzzle, rows + l * row_size(puzzle)) == due ? 0 : UNSOLVABLE;
        return true;
    }
    Error error;
    const Answers answers = {solver_packing(solver, &sampler->question), distances, NULL, NULL,
                             NULL};
    const bool solved =
        solver_solve(solver, &sampler->question, (Records){rows, row_size(puzzle), LANES}, &answers,
                     NULL, &error);
    sampler->population.failed |= !solved && error.code == ERROR_MEMORY;
    return solved;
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
    if (!find_unsolvable(sampler, rows, distances))
        return 0;
    uint32_t count = 0;
    for (size_t l = 0; l < LANES; l++)
        if ((distances[l] != UNSOLVABLE) == sampler->solvable)
            memmove(rows + count++ * size, rows + l * size, size);
    return count;
}

/* A goal that is not closed gives some states more often than others, so shuffles come first. */
static uint32_t draw_from_group(Population *population, uint64_t *seed, uint8_t *rows,
                                Pack *scratch)
{
    (void)scratch;
    const Sampler *sampler = (const Sampler *)population;
    const Solvability *solvability = sampler->solvability;
    const Puzzle *puzzle = sampler->solver->puzzle;
    for (uint8_t *row = rows; row < rows + LANES * row_size(puzzle); row += row_size(puzzle)) {
        Reach reach = REACH_NO;
        for (uint32_t tries = 0;
             !solvability->closed && reach == REACH_NO && tries < SHUFFLES_A_STATE; tries++) {
            shuffle(puzzle, seed, row);
            reach = solvability_test(solvability, row);
        }
        for (bool drawn = reach == REACH_YES; !drawn;)
            drawn = solvability_draw(solvability, seed, row) != REACH_YES;
        standardise(sampler->solver, row);
    }
    return LANES;
}

/* Where rules meet one-way moves, a long walk may leave some states behind for good. So there the
 * walks have any length, and the short ones are as likely as the long. */
static uint32_t draw_by_walking(Population *population, uint64_t *seed, uint8_t *rows,
                                Pack *scratch)
{
    const Sampler *sampler = (const Sampler *)population;
    const Puzzle *puzzle = sampler->solver->puzzle;
    const uint32_t longest = WALK_STEPS_A_CELL * puzzle->cells;
    uint32_t steps[LANES];
    for (size_t l = 0; l < LANES; l++)
        steps[l] =
            puzzle->reversible ? longest : longest >> random_below(seed, highest_bit(longest) + 1);
    if (sampler->question.fixed)
        pack_fill(puzzle, scratch, sampler->question.fixed);
    else
        pack_draw_goals(puzzle, seed, scratch);
    for (uint32_t step = 1; step <= longest; step++) {
        pack_wander(puzzle, scratch, seed, pack_at(puzzle, scratch, 1));
        for (size_t l = 0; (step == longest || !puzzle->reversible) && l < LANES; l++)
            if (steps[l] == step)
                pack_get(puzzle, scratch, l, rows + l * row_size(puzzle));
    }
    for (size_t l = 0; l < LANES; l++)
        standardise(sampler->solver, rows + l * row_size(puzzle));
    return LANES;
}

static void free_sampler(Population *population)
{
    solvability_free(((Sampler *)population)->solvability);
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
    if (is_rectangle(puzzle) && puzzle->cells > 4)
        return true;
    /* A full table must give the states that it always has for a seed. So its boards walk, and its
     * groups start from the solved state, which stands for their one goal. */
    const bool is_full = !solver->method->searches;
    const uint8_t *goal =
        !sampler->question.fixed && is_full ? puzzle->solved : sampler->question.fixed;
    population->draw = draw_by_walking;
    if (!puzzle->is_group && (!puzzle->has_blank || is_full))
        return true;
    sampler->solvability = solvability_create(puzzle, goal);
    if (!sampler->solvability)
        return OUT_OF_MEMORY(error);
    if (sampler->solvability->complete)
        population->draw = draw_from_group;
    if (sampler->solvability->count > 1)
        solvability_count(sampler->solvability);
    return true;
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
