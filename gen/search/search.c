#include "gen/search/search.h"

#include <stdlib.h>

#include "gen/search/level.h"
#include "lib/base/pages.h"
#include "lib/base/threads.h"
#include "lib/cli/report.h"
#include "lib/table/format.h"

enum { ENTRIES_PER_TASK = 1 << 17 };

static uint32_t rows_per_task(const Graph *graph)
{
    return (uint32_t)divide_up(ENTRIES_PER_TASK, graph->stride + 64);
}

static void expand_run(void *context, uint64_t task)
{
    const Level *level = context;
    const Graph *graph = level->plan->graph;
    const uint64_t first = task * rows_per_task(graph);
    level_expand(level, (uint32_t)first, (uint32_t)MIN(first + rows_per_task(graph), graph->rows));
}

static uint8_t *new_bitmap(const Search *search)
{
    return allocated(pages_allocate(search->size));
}

static Frontier new_frontier(const Search *search, const Graph *graph)
{
    return (Frontier){new_bitmap(search),
                      allocated(pages_allocate(graph->rows * sizeof(uint16_t)))};
}

static void free_frontier(const Search *search, const Graph *graph, Frontier frontier)
{
    pages_free(frontier.bits, search->size);
    pages_free(frontier.counts, graph->rows * sizeof(uint16_t));
}

static void plant_goals(Level *level)
{
    for (uint32_t goal = 0; goal < level->plan->goal_count; goal++) {
        const uint64_t entry = level->plan->goals[goal];
        const uint64_t row = entry / level->plan->graph->stride;
        level->search->seen[entry / 8] = level->current.bits[entry / 8] = (uint8_t)(1 << entry % 8);
        level->seen_counts[row] = level->current.counts[row] = 1;
    }
}

/* Notes how many states the level holds for each goal, and returns their sum. */
static uint64_t count_level(const Level *level)
{
    Search *search = level->search;
    const uint32_t goals = level->plan->goal_count;
    const uint32_t rows = level->plan->graph->rows / goals;
    search->counts =
        allocated(reallocarray(search->counts, level->depth + 1, goals * sizeof(uint64_t)));
    uint64_t total = 0;
    for (size_t goal = 0; goal < goals; goal++) {
        uint64_t count = 0;
        for (size_t row = goal * rows; row < (goal + 1) * rows; row++)
            count += level->current.counts[row];
        search->counts[(size_t)level->depth * goals + goal] = count;
        total += count;
    }
    return total;
}

static void advance(Level *level)
{
    const SearchPlan *plan = level->plan;
    const Frontier spare = level->previous;
    level->previous = level->current;
    level->current = spare;
    level->depth++;
    if (count_bits(level->depth) == 1 && (level->depth & plan->distance_mask))
        level->search->distance.bit[lowest_bit(level->depth)] = new_bitmap(level->search);
    run_tasks(plan->jobs, divide_up(plan->graph->rows, rows_per_task(plan->graph)), expand_run,
              level);
}

bool search_run(Search *search, const SearchPlan *plan, Error *error)
{
    const Graph *graph = plan->graph;
    *search = (Search){.size = (size_t)graph->rows * graph->stride / 8};
    search->seen = new_bitmap(search);
    for (uint32_t bit = 0; bit < plan->move_bits; bit++)
        search->move.bit[bit] = new_bitmap(search);
    Level level = {.plan = plan,
                   .search = search,
                   .previous = new_frontier(search, graph),
                   .current = new_frontier(search, graph),
                   .seen_counts = allocated(calloc(graph->rows, sizeof(uint16_t)))};
    plant_goals(&level);
    const uint64_t entries = (uint64_t)graph->rows * graph->columns;
    uint64_t reached = 0;
    for (uint64_t count; (count = count_level(&level)) > 0; advance(&level)) {
        reached += count;
        search->depths = level.depth + 1;
        progress_show("%s: depth %u, %s states (%.0f%% of the index)", plan->title, level.depth,
                      count_text(reached).text, 100.0 * (double)reached / (double)entries);
        if (reached == entries || level.depth > MAX_DEPTH)
            break;
    }
    free_frontier(search, graph, level.previous);
    free_frontier(search, graph, level.current);
    free(level.seen_counts);
    return search->depths <= MAX_DEPTH + 1 ||
           FAIL(error, "%s: some states need more than %d moves, the most that a table holds",
                plan->title, MAX_DEPTH);
}

void search_free(Search *search)
{
    pages_free(search->seen, search->size);
    for (size_t bit = 0; bit < LENGTH(search->distance.bit); bit++) {
        pages_free(search->distance.bit[bit], search->size);
        pages_free(search->move.bit[bit], search->size);
    }
    free(search->counts);
}
