/* Lists and draws the states of a full table.
 *
 * Where the numbering gives an entry's state, a list goes through the entries, and a draw picks an
 * entry and rejects it if it is at another depth. If that would reject nearly all, the right
 * entries are collected first.
 *
 * Where it does not, a list walks the tree of stored moves. Draws then come from a pool of states,
 * which one such walk has chosen. */
#include <stdlib.h>

#include "lib/base/random.h"
#include "lib/base/threads.h"
#include "lib/solve/full/tree.h"

enum { MAX_REJECTIONS = 64, PARTS_PER_TASK = 64 };

typedef struct {
    Population population;
    Full *full;
    const Question *question;
    uint32_t min_depth, max_depth;
    uint64_t first_entry; /* of the goal's run */
    uint64_t *rare;       /* the entries, if few are at those depths */
    uint64_t rare_count;
    Tree tree;
    uint8_t *pool;             /* rows of the numbered puzzle */
    uint64_t pool_size, drawn; /* the first `drawn` of the pool have come out before */
} FullPopulation;

const uint64_t *full_depth_counts(const Solver *solver, const Question *question, uint32_t *depths,
                                  Error *error)
{
    const Full *full = (const Full *)solver;
    const Puzzle *puzzle = solver->puzzle;
    const uint8_t *fixed = question->fixed ? question->fixed : puzzle->solved;
    Problem problem;
    if (!problem_pose(&problem, solver, fixed, question->fixed)) {
        (void)OUT_OF_MEMORY(error);
        return NULL;
    }
    if (problem.detour > 0) {
        error_raise(error, ERROR_UNSUPPORTED,
                    "this table knows its states by depth only where the blank ends as in its own "
                    "goal%s; for another, copy the definition and put that goal under Solved",
                    puzzle->has_compass ? ", or at a mirror image" : "");
        return NULL;
    }
    const uint64_t *counts =
        full->depth_counts + (size_t)(solver->every_home ? problem.home : 0) * full->depths;
    for (*depths = full->depths; *depths > 1 && counts[*depths - 1] == 0;)
        --*depths;
    return counts;
}

static bool is_wanted(const FullPopulation *wanted, uint32_t depth)
{
    return depth - wanted->min_depth <= wanted->max_depth - wanted->min_depth;
}

/* Writes the rows that a user would give for these states of the numbered puzzle. */
static void write_rows(const FullPopulation *wanted, const Pack *states, uint8_t *rows,
                       Pack *scratch)
{
    Inquiry inquiry;
    inquiry_start(&inquiry, wanted->full, wanted->question, scratch);
    unpose_states(&inquiry, states, rows);
}

/* `entries` has room to be padded to whole packs. */
static void write_entries(const FullPopulation *wanted, uint64_t *entries, uint32_t count,
                          uint8_t *rows, Pack *scratch)
{
    const Puzzle *puzzle = wanted->full->solver.puzzle;
    for (uint32_t i = count; i % LANES; i++)
        entries[i] = entries[0];
    for (size_t first = 0; first < count; first += LANES) {
        Lanes homes;
        numbering_unrank(wanted->full->numbering, entries + first, scratch, homes,
                         pack_at(puzzle, scratch, 1));
        write_rows(wanted, scratch, rows + first * row_size(puzzle), pack_at(puzzle, scratch, 1));
    }
}

/* Padding is no state, even if a forged table gives it a distance. */
static uint32_t find_entries(const FullPopulation *wanted, uint64_t part, uint64_t *entries)
{
    const Numbering *numbering = wanted->full->numbering;
    const uint64_t run = (uint64_t)numbering->rows_per_run * numbering->stride;
    const uint64_t first = wanted->first_entry + part * PART_SIZE;
    const uint32_t size = (uint32_t)MIN(run - part * PART_SIZE, PART_SIZE);
    uint16_t depths[PART_SIZE];
    plane_scan(wanted->full->distances.plane, first, size, depths);
    const uint32_t min_depth = wanted->min_depth;
    const uint32_t range = wanted->max_depth - min_depth;
    uint32_t count = 0;
    for (uint32_t group = 0; group < size; group += LANES) {
        uint16_t any = group + LANES > size;
        for (size_t l = 0; l < (any ? 0 : LANES); l++)
            any |= (uint16_t)(depths[group + l] - min_depth) <= range;
        uint32_t column = any ? (uint32_t)((first + group) % numbering->stride) : 0;
        for (uint32_t i = group; any && i < MIN(group + LANES, size); i++) {
            entries[count] = first + i;
            count += (depths[i] - min_depth <= range) & (column < numbering->columns);
            column = column + 1 == numbering->stride ? 0 : column + 1;
        }
    }
    return count;
}

static uint32_t list_entries(Population *population, uint64_t part, uint8_t *rows, Pack *scratch)
{
    const FullPopulation *wanted = (const FullPopulation *)population;
    uint64_t entries[PART_SIZE + 1];
    const uint32_t count = find_entries(wanted, part, entries);
    write_entries(wanted, entries, count, rows, scratch);
    return count;
}

static uint32_t draw_entries(Population *population, uint64_t *seed, uint8_t *rows, Pack *scratch)
{
    const FullPopulation *wanted = (const FullPopulation *)population;
    const Numbering *numbering = wanted->full->numbering;
    uint64_t entries[LANES];
    for (size_t l = 0; l < LANES; l++) {
        const uint64_t number =
            random_below(seed, wanted->rare ? population->size : numbering_size(numbering));
        entries[l] = wanted->rare ? wanted->rare[number]
                                  : wanted->first_entry + number % numbering->columns +
                                        number / numbering->columns * numbering->stride;
    }
    uint32_t count = LANES;
    if (!wanted->rare && population->size < numbering_size(numbering)) {
        uint16_t depths[LANES];
        plane_gather(wanted->full->distances.plane, false, entries, depths);
        count = 0;
        for (size_t l = 0; l < LANES; l++) {
            entries[count] = entries[l];
            count += is_wanted(wanted, depths[l]);
        }
    }
    write_entries(wanted, entries, count, rows, scratch);
    return count;
}

typedef struct {
    Turnstile order;
    FullPopulation *wanted;
    atomic_bool failed;
} Collector;

static void collect_run(void *context, uint64_t task)
{
    Collector *collector = context;
    FullPopulation *wanted = collector->wanted;
    const uint64_t end = MIN((task + 1) * PARTS_PER_TASK, wanted->population.parts);
    uint64_t *entries = malloc(((size_t)PARTS_PER_TASK * PART_SIZE + 1) * sizeof *entries);
    uint64_t count = 0;
    for (uint64_t part = task * PARTS_PER_TASK; entries && part < end; part++)
        count += find_entries(wanted, part, entries + count);
    turnstile_enter(&collector->order, task);
    if (entries && wanted->rare_count + count <= wanted->population.size)
        memcpy(wanted->rare + wanted->rare_count, entries, count * sizeof *entries);
    wanted->rare_count += count;
    collector->failed |= !entries;
    turnstile_leave(&collector->order);
    free(entries);
}

static bool collect_rare(FullPopulation *wanted, Error *error)
{
    Collector collector = {.wanted = wanted, .order = TURNSTILE_INITIALIZER};
    wanted->rare = malloc(wanted->population.size * sizeof *wanted->rare);
    if (wanted->rare)
        run_tasks(wanted->question->jobs, divide_up(wanted->population.parts, PARTS_PER_TASK),
                  collect_run, &collector);
    if (!wanted->rare || collector.failed)
        return OUT_OF_MEMORY(error);
    return wanted->rare_count == wanted->population.size ||
           FAIL_WITH(error, ERROR_DAMAGED, TABLE_CONTRADICTS);
}

/* A part ends where another pack might not fit, so the list needs a few more parts than are full.
 */
static uint32_t list_tree(Population *population, uint64_t part, uint8_t *rows, Pack *scratch)
{
    (void)part;
    FullPopulation *wanted = (FullPopulation *)population;
    const Puzzle *puzzle = wanted->full->solver.puzzle;
    const size_t size = row_size(puzzle);
    uint16_t depths[LANES];
    uint32_t count = 0;
    for (uint32_t found;
         count + LANES <= PART_SIZE && (found = tree_next(&wanted->tree, scratch, depths));) {
        uint8_t *written = rows + count * size;
        write_rows(wanted, scratch, written, pack_at(puzzle, scratch, 1));
        for (size_t l = 0; l < found; l++)
            if (is_wanted(wanted, depths[l]))
                memmove(rows + count++ * size, written + l * size, size);
    }
    population->failed = wanted->tree.failed;
    return count;
}

/* Each state joins the pool with the chance that leaves it exactly full in the end. */
static bool fill_pool(FullPopulation *wanted, const Selection *selection, Error *error)
{
    const Puzzle *puzzle = wanted->full->solver.puzzle;
    const size_t size = row_size(puzzle);
    Population *population = &wanted->population;
    /* Each part may draw up to a pack more than it keeps. */
    wanted->pool_size =
        MIN(population->size, selection->count + selection->count / (PART_SIZE / LANES) + LANES);
    wanted->pool = calloc(wanted->pool_size, size);
    uint8_t *rows = malloc(PART_SIZE * size);
    Pack *scratch = packs_allocate(puzzle, POPULATION_PACKS);
    const bool ready = wanted->pool && rows && scratch;
    uint64_t seed = selection->seed;
    uint64_t kept = 0;
    for (uint64_t left = population->size, count = 1; ready && !population->failed && count > 0;) {
        count = list_tree(population, 0, rows, scratch);
        for (size_t i = 0; i < count && left > 0; i++, left--)
            if (random_below(&seed, left) < wanted->pool_size - kept)
                memcpy(wanted->pool + kept++ * size, rows + i * size, size);
    }
    free(rows);
    free(scratch);
    if (!ready || population->failed)
        return OUT_OF_MEMORY(error);
    return kept == wanted->pool_size || FAIL_WITH(error, ERROR_DAMAGED, TABLE_CONTRADICTS);
}

/* A draw repeats an earlier one as often as it would from the whole population, and otherwise takes
 * any state of the pool that has not come out yet. */
static uint32_t draw_from_pool(Population *population, uint64_t *seed, uint8_t *rows, Pack *scratch)
{
    (void)scratch;
    FullPopulation *wanted = (FullPopulation *)population;
    const size_t size = row_size(wanted->full->solver.puzzle);
    for (uint8_t *row = rows; row < rows + LANES * size; row += size) {
        uint64_t number = random_below(seed, population->size);
        if (number < wanted->drawn || wanted->drawn == wanted->pool_size) {
            memcpy(row, wanted->pool + number % wanted->drawn * size, size);
            continue;
        }
        number = wanted->drawn + random_below(seed, wanted->pool_size - wanted->drawn);
        memcpy(row, wanted->pool + number * size, size);
        memmove(wanted->pool + number * size, wanted->pool + wanted->drawn * size, size);
        memcpy(wanted->pool + wanted->drawn++ * size, row, size);
    }
    return LANES;
}

static void free_population(Population *population)
{
    FullPopulation *wanted = (FullPopulation *)population;
    tree_free(&wanted->tree);
    free(wanted->rare);
    free(wanted->pool);
    free(wanted);
}

static bool prepare(FullPopulation *wanted, const Selection *selection, Error *error)
{
    const Numbering *numbering = wanted->full->numbering;
    const uint64_t run = (uint64_t)numbering->rows_per_run * numbering->stride;
    Population *population = &wanted->population;
    if (population->size > run)
        return FAIL_WITH(error, ERROR_DAMAGED, TABLE_CONTRADICTS);
    if (wanted->full->lists_by_tree) {
        population->parts = population->size / (PART_SIZE - LANES) + 1;
        population->sequential = true;
        population->list = list_tree;
        population->draw = draw_from_pool;
        return (tree_start(&wanted->tree, wanted->full, wanted->max_depth) ||
                OUT_OF_MEMORY(error)) &&
               (selection->every || fill_pool(wanted, selection, error));
    }
    const uint8_t *fixed = wanted->question->fixed;
    if (numbering->runs > 1)
        wanted->first_entry = state_blank(fixed ? fixed : numbering->puzzle->solved) * run;
    population->parts = divide_up(run, PART_SIZE);
    population->list = list_entries;
    population->draw = draw_entries;
    return selection->every || population->size >= numbering_size(numbering) / MAX_REJECTIONS ||
           collect_rare(wanted, error);
}

Population *full_population(Solver *solver, const Question *question, const Selection *selection,
                            Error *error)
{
    uint32_t depths;
    const uint64_t *counts = full_depth_counts(solver, question, &depths, error);
    FullPopulation *wanted = counts ? calloc(1, sizeof *wanted) : NULL;
    if (!wanted) {
        (void)(counts && OUT_OF_MEMORY(error));
        return NULL;
    }
    wanted->population.free = free_population;
    wanted->full = (Full *)solver;
    wanted->question = question;
    wanted->min_depth = (uint32_t)selection->min_depth;
    wanted->max_depth = MIN((uint32_t)selection->max_depth, depths - 1);
    for (uint32_t depth = wanted->min_depth; depth <= wanted->max_depth; depth++)
        wanted->population.size += counts[depth];
    if ((wanted->population.size > 0 ||
         FAIL(error, "no state is that far: the deepest is %u moves", depths - 1)) &&
        prepare(wanted, selection, error))
        return &wanted->population;
    free_population(&wanted->population);
    return NULL;
}
