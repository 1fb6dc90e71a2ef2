#include "gen/search/search.h"

#include <stdlib.h>

#include "gen/search/level.h"
#include "lib/base/pages.h"
#include "lib/cli/report.h"
#include "lib/puzzle/goals.h"
#include "lib/table/format.h"

static uint8_t *new_bitmap(const Search *search)
{
    return allocated(pages_allocate(search->size));
}

static uint16_t *new_counts(const Graph *graph)
{
    return graph ? allocated(calloc(graph->rows, sizeof(uint16_t))) : NULL;
}

static void start(Level *level, uint64_t entries, uint32_t runs, uint32_t moves)
{
    Search *search = level->search;
    *search = (Search){.size = round_up(entries, 64) / 8,
                       .move_bits = level->plan->with_moves ? highest_bit((moves - 1) | 1) + 1 : 0,
                       .runs = runs};
    search->seen = new_bitmap(search);
    for (uint32_t bit = 0; bit < search->move_bits; bit++)
        search->move.bit[bit] = new_bitmap(search);
    level->previous = (Frontier){new_bitmap(search), new_counts(level->graph)};
    level->current = (Frontier){new_bitmap(search), new_counts(level->graph)};
    level->seen_counts = new_counts(level->graph);
    if (!level->graph && search->move_bits > 0)
        level->offers = allocated(pages_allocate(search->size * 8));
    level->open_count =
        level->graph ? (uint64_t)level->graph->rows * level->graph->columns : entries;
}

static void plant(Level *level, uint64_t entry)
{
    level->search->seen[entry / 8] = level->current.bits[entry / 8] |= (uint8_t)(1 << entry % 8);
    if (level->graph) {
        const uint64_t row = entry / level->graph->stride;
        level->seen_counts[row] = ++level->current.counts[row];
    }
}

static uint64_t count_run(const Level *level, uint64_t run)
{
    const uint64_t runs = level->search->runs;
    uint64_t count = 0;
    if (level->graph) {
        const uint64_t rows = level->graph->rows / runs;
        for (size_t row = run * rows; row < (run + 1) * rows; row++)
            count += level->current.counts[row];
        return count;
    }
    const uint64_t size = numbering_entries(level->numbering) / runs;
    for (uint64_t entry = run * size, end = entry + size; entry < end;) {
        const uint64_t taken = MIN(64 - entry % 64, end - entry);
        const uint64_t word = load_word(level->current.bits + entry / 64 * 8) >> entry % 64;
        count += word ? count_bits(word << (64 - taken)) : 0;
        entry += taken;
    }
    return count;
}

/* Notes how many states the level holds in each run, and returns their sum. */
static uint64_t count_level(const Level *level)
{
    Search *search = level->search;
    const size_t before = (size_t)level->depth * search->runs;
    search->counts = allocated(realloc(search->counts, (before + search->runs) * sizeof(uint64_t)));
    uint64_t total = 0;
    for (size_t run = 0; run < search->runs; run++)
        total += search->counts[before + run] = count_run(level, run);
    return total;
}

static void advance(Level *level)
{
    const Frontier spare = level->previous;
    level->previous = level->current;
    level->current = spare;
    level->depth++;
    if (count_bits(level->depth) == 1 && (level->depth & level->plan->distance_mask))
        level->search->distance.bit[lowest_bit(level->depth)] = new_bitmap(level->search);
    (level->graph ? expand_by_rows : expand_by_states)(level);
}

static bool run(Level *level, Error *error)
{
    Search *search = level->search;
    const uint64_t all = level->open_count;
    for (; (level->last_count = count_level(level)) > 0; advance(level)) {
        level->open_count -= level->last_count;
        search->depths = level->depth + 1;
        progress_show("%s: depth %u, %s states (%.0f%%)", level->plan->title, level->depth,
                      count_text(all - level->open_count).text,
                      100.0 * (double)(all - level->open_count) / (double)all);
        if (level->open_count == 0 || level->depth > MAX_DEPTH)
            break;
    }
    search->has_gaps = level->open_count > 0;
    pages_free(level->previous.bits, search->size);
    pages_free(level->current.bits, search->size);
    pages_free(level->offers, search->size * 8);
    free(level->previous.counts);
    free(level->current.counts);
    free(level->seen_counts);
    return search->depths <= MAX_DEPTH + 1 || FAIL(error, TOO_DEEP, level->plan->title, MAX_DEPTH);
}

/* Goal states, until there are enough to rank a pack. */
typedef struct {
    Level *level;
    Pack *states;
    size_t count;
} Seedbed;

static void plant_pack(Seedbed *bed, const uint8_t *homes)
{
    const Numbering *numbering = bed->level->numbering;
    uint64_t entries[LANES];
    numbering_rank(numbering, bed->states, homes, entries, NULL,
                   pack_at(numbering->puzzle, bed->states, 1));
    while (bed->count > 0)
        plant(bed->level, entries[--bed->count]);
}

static bool add_goal(void *context, const uint8_t *state)
{
    Seedbed *bed = context;
    pack_set(bed->level->numbering->puzzle, bed->states, bed->count++, state);
    if (bed->count == LANES)
        plant_pack(bed, NULL);
    return true;
}

static void plant_goals(Level *level)
{
    const Numbering *numbering = level->numbering;
    const Puzzle *puzzle = numbering->puzzle;
    Seedbed bed = {level, allocated(packs_allocate(puzzle, 1 + NUMBERING_SCRATCH)), 0};
    pack_fill(puzzle, bed.states, puzzle->solved);
    if (numbering->runs == 1) {
        visit_goal_states(puzzle, add_goal, &bed);
        plant_pack(&bed, NULL);
    } else {
        Lanes homes = {0};
        for (; bed.count < numbering->runs; bed.count++)
            homes[bed.count] = (uint8_t)bed.count;
        goals_at_homes(puzzle, homes, bed.states);
        plant_pack(&bed, homes);
    }
    free(bed.states);
}

bool search_numbering(Search *search, const Numbering *numbering, const SearchPlan *plan,
                      Error *error)
{
    Graph graph = numbering->map_count ? graph_of_numbering(numbering, plan->jobs) : (Graph){0};
    Level level = {.plan = plan,
                   .graph = numbering->map_count ? &graph : NULL,
                   .numbering = numbering,
                   .search = search};
    start(&level, numbering_entries(numbering), numbering->runs, numbering->puzzle->move_count);
    plant_goals(&level);
    const bool done = run(&level, error);
    graph_free(&graph);
    return done;
}

bool search_tiles(Search *search, const TilePattern *pattern, const SearchPlan *plan, Error *error)
{
    const TileNumbering *numbering = pattern->numbering;
    const Placement solved = pattern_placement(pattern, numbering->puzzle->solved);
    Graph graph = graph_of_tiles(numbering);
    Level level = {.plan = plan, .graph = &graph, .search = search};
    start(&level, (uint64_t)graph.rows * graph.stride, 1, DIRECTIONS);
    plant(&level, (uint64_t)tiles_row(numbering, solved) * graph.stride +
                      tiles_column(numbering, solved.order));
    const bool done = run(&level, error);
    graph_free(&graph);
    return done;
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

uint16_t search_distance(const Search *search, uint64_t entry)
{
    uint32_t distance = 0;
    for (size_t bit = 0; bit < LENGTH(search->distance.bit); bit++)
        if (search->distance.bit[bit])
            distance |= ((uint32_t)search->distance.bit[bit][entry / 8] >> entry % 8 & 1U) << bit;
    return search->seen[entry / 8] >> entry % 8 & 1 ? (uint16_t)distance : UINT16_MAX;
}
