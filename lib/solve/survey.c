#include "lib/solve/survey.h"

#include <stdlib.h>

#include "lib/base/random.h"
#include "lib/base/threads.h"
#include "lib/solve/sampler.h"

/* After this many draws in a row that give nothing, there is nothing to give. A table that
 * searches takes far longer over each. */
enum { MAX_FRUITLESS_DRAWS = 1 << 16, MAX_FRUITLESS_SEARCHES = 1 << 10 };

/* The rows that have been drawn, in a hash table. */
typedef struct {
    uint8_t *rows;
    bool *taken;
    uint64_t slots;
} Drawn;

struct Survey {
    Turnstile order;
    Solver *solver;
    Selection selection;
    Population *population;
    Drawn drawn;
};

static bool needs_full_table(const Solver *solver, Error *error)
{
    return solver->method->depth_counts ||
           FAIL_WITH(error, ERROR_UNSUPPORTED,
                     "that needs a full table, and this one holds patterns, which know no state's "
                     "depth");
}

const uint64_t *survey_depth_counts(const Solver *solver, const Question *question,
                                    uint32_t *depths, Error *error)
{
    return needs_full_table(solver, error)
               ? solver->method->depth_counts(solver, question, depths, error)
               : NULL;
}

static Population *choose_population(Solver *solver, const Question *question,
                                     const Selection *selection, Error *error)
{
    const bool by_depth = selection->min_depth > 0 || selection->max_depth != NO_DEPTH_LIMIT;
    if (selection->every && selection->min_depth == UNSOLVABLE) {
        error_raise(error, ERROR_UNSUPPORTED, "unsolvable states can be drawn, but not listed");
        return NULL;
    }
    /* Drawing at any depth needs no depths, which a table may lack for this goal or for all. */
    if (selection->min_depth == UNSOLVABLE ||
        (!selection->every && !by_depth &&
         (solver->is_slow_to_draw ||
          !survey_depth_counts(solver, question, &(uint32_t){0}, error))))
        return sampler_create(solver, question, selection->min_depth != UNSOLVABLE, error);
    return needs_full_table(solver, error)
               ? solver->method->population(solver, question, selection, error)
               : NULL;
}

static bool prepare_unique(Survey *survey, Error *error)
{
    const uint64_t count = survey->selection.count;
    if (count > survey->population->size)
        return FAIL(error, "there are only %llu such states, so %llu can't all differ",
                    (unsigned long long)survey->population->size, (unsigned long long)count);
    Drawn *drawn = &survey->drawn;
    drawn->slots = count + count / 2 + 1;
    drawn->rows = calloc(drawn->slots, row_size(survey->solver->puzzle));
    drawn->taken = calloc(drawn->slots, sizeof(bool));
    return (drawn->rows && drawn->taken) || OUT_OF_MEMORY(error);
}

Survey *survey_open(Solver *solver, const Question *question, const Selection *selection,
                    Error *error)
{
    Survey *survey = aligned_alloc(_Alignof(Survey), sizeof *survey);
    if (!survey) {
        (void)OUT_OF_MEMORY(error);
        return NULL;
    }
    *survey = (Survey){.order = TURNSTILE_INITIALIZER, .solver = solver, .selection = *selection};
    survey->selection.unique &= !selection->every;
    survey->population = choose_population(solver, question, selection, error);
    if (table_check(solver->table, error) && survey->population &&
        (!survey->selection.unique || prepare_unique(survey, error)))
        return survey;
    survey_close(survey);
    return NULL;
}

void survey_close(Survey *survey)
{
    if (!survey)
        return;
    if (survey->population)
        survey->population->free(survey->population);
    free(survey->drawn.rows);
    free(survey->drawn.taken);
    free(survey);
}

uint64_t survey_parts(const Survey *survey)
{
    return survey->selection.every ? survey->population->parts
                                   : divide_up(survey->selection.count, PART_SIZE);
}

/* Returns whether the row had not been drawn before. */
static bool is_new(Drawn *drawn, const Puzzle *puzzle, uint8_t *row)
{
    const size_t size = row_size(puzzle);
    memset(row + puzzle->cells, 0, size - puzzle->cells);
    uint64_t slot = hash_words(row, size / 8, 0) % drawn->slots;
    for (; drawn->taken[slot]; slot = (slot + 1) % drawn->slots)
        if (memcmp(drawn->rows + slot * size, row, size) == 0)
            return false;
    memcpy(drawn->rows + slot * size, row, size);
    return drawn->taken[slot] = true;
}

/* Each part has its own seed, so the states do not depend on the threads. */
static bool draw_part(Survey *survey, uint64_t part, uint8_t *rows, uint32_t *count, Pack *scratch,
                      Error *error)
{
    const Selection *selection = &survey->selection;
    const Puzzle *puzzle = survey->solver->puzzle;
    const size_t size = row_size(puzzle);
    Population *population = survey->population;
    uint64_t seed = selection->seed;
    seed = random_word(&seed) ^ part;
    seed = random_word(&seed);
    const uint32_t wanted = (uint32_t)MIN(selection->count - part * PART_SIZE, PART_SIZE);
    /* The last of all the states takes as many draws to find as there are states. */
    const uint64_t patience =
        (solver_searches(survey->solver) ? MAX_FRUITLESS_SEARCHES : MAX_FRUITLESS_DRAWS) +
        (selection->unique ? 64 * selection->count : 0);
    for (uint64_t fruitless = 0; *count < wanted && !population->failed; fruitless++) {
        uint8_t *drawn = rows + *count * size;
        const uint32_t found = population->draw(population, &seed, drawn, scratch);
        if (!table_check(survey->solver->table, error))
            return false;
        if (fruitless == patience)
            return FAIL_WITH(error, ERROR_UNSUPPORTED, "too few such states could be found");
        for (size_t i = 0; i < found && *count < wanted; i++)
            if (!selection->unique || is_new(&survey->drawn, puzzle, drawn + i * size)) {
                memmove(rows + (*count)++ * size, drawn + i * size, size);
                fruitless = 0;
            }
    }
    return true;
}

bool survey_part(Survey *survey, uint64_t part, uint8_t *rows, uint32_t *count, Error *error)
{
    Population *population = survey->population;
    const bool in_order = population->sequential || survey->selection.unique;
    Pack *scratch = packs_allocate(survey->solver->puzzle, POPULATION_PACKS);
    bool done = scratch != NULL || OUT_OF_MEMORY(error);
    *count = 0;
    if (in_order)
        turnstile_enter(&survey->order, part);
    if (done && survey->selection.every)
        *count = population->list(population, part, rows, scratch);
    else if (done)
        done = draw_part(survey, part, rows, count, scratch, error);
    done = done && (!population->failed || OUT_OF_MEMORY(error));
    if (in_order)
        turnstile_leave(&survey->order);
    free(scratch);
    return table_check(survey->solver->table, error) && done;
}
