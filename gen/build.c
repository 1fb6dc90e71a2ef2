#include "gen/build.h"

#include <stdio.h>
#include <stdlib.h>

#include "gen/capacity.h"
#include "gen/search/layout.h"
#include "gen/store/entries.h"
#include "gen/store/writer.h"
#include "lib/base/pages.h"
#include "lib/cli/report.h"

/* One answer inflates a block for each of its moves but only one for its distance, so moves go in
 * smaller blocks, and in the smallest where the table is too small for their overhead to matter. */
enum { BLOCK_SHIFT = 12, MOVE_BLOCK_SHIFT = 11, SMALL_BLOCK_SHIFT = 9, SMALL_INDEX = 1 << 21 };

static bool fits(const Order *order, const Puzzle *puzzle, const Cost *cost, Error *error)
{
    return fits_memory(order->name, puzzle, cost, error) &&
           fits_disk(order->name, order->folder, cost, error);
}

static bool search_states(const Order *order, const Index *index, const Layout *layout,
                          Search *search, Error *error)
{
    uint64_t goals[MAX_CELLS_FOR_EVERY_GOAL];
    for (uint32_t goal = 0; goal < index->goals; goal++)
        goals[goal] = index_goal_entry(index, goal);
    Graph graph = graph_of_states(index, layout, order->jobs);
    const SearchPlan plan = {.title = order->name,
                             .graph = &graph,
                             .goals = goals,
                             .goal_count = index->goals,
                             .distance_mask = UINT16_MAX,
                             .move_bits = highest_bit((index->puzzle->move_count - 1) | 1) + 1,
                             .jobs = order->jobs};
    const bool searched = search_run(search, &plan, error);
    graph_free(&graph);
    return searched;
}

static bool store_states(const Order *order, const Index *index, const Layout *layout,
                         const Search *search, Built *built, Error *error)
{
    const Contents contents = {.title = order->name,
                               .definition = &order->definition,
                               .layout = layout,
                               .layout_size = layout_size(index),
                               .search = search,
                               .plane_count = FULL_PLANES,
                               .jobs = order->jobs};
    Writer writer;
    if (!writer_open(&writer, order->path, &contents, error))
        return false;
    /* All ones must stay free for unreachable states, except that a sliding index has none. */
    const Puzzle *puzzle = index->puzzle;
    PlaneEntry plane = {.role = ROLE_DISTANCE,
                        .numbering = NUMBERING_ORBITS,
                        .width = (uint8_t)width_for(search->depths),
                        .codec = CODEC_DEFLATE,
                        .block_shift = BLOCK_SHIFT,
                        .entries = index_entries(index)};
    writer_add_plane(&writer, plane, &search->distance, search->seen);
    plane.role = ROLE_MOVE;
    plane.width = (uint8_t)width_for(puzzle->move_count - puzzle->sliding);
    plane.block_shift = plane.entries <= SMALL_INDEX ? SMALL_BLOCK_SHIFT : MOVE_BLOCK_SHIFT;
    writer_add_plane(&writer, plane, &search->move, search->seen);
    built->file_size = writer.header.file_size;
    return writer_commit(&writer, error);
}

static void summarise(const Index *index, const Search *search, Built *built)
{
    const size_t goal = index->goals > 1 ? state_blank(index->puzzle->solved) : 0;
    for (uint32_t depth = 0; depth < search->depths; depth++) {
        const uint64_t count = search->counts[(size_t)depth * index->goals + goal];
        built->states += count;
        built->depth = count ? depth : built->depth;
    }
}

static bool build_full(const Order *order, Index *index, Built *built, Error *error)
{
    const Layout layout = choose_layout(index);
    Cost cost = estimate_cost(index->puzzle);
    const long double columns = column_shape(index, &layout).columns;
    const long double rows = cost.entries / columns;
    cost.memory *= round_up((uint64_t)columns, 8) / columns;
    cost.memory += rows * (index->puzzle->move_count * sizeof(Edge) + 3 * sizeof(uint16_t));
    if (!fits(order, index->puzzle, &cost, error))
        return false;
    if (!index_arrange(index, &layout))
        return FAIL(error, "%s: too large: its index has %s rows, and the limit is %s", order->name,
                    count_text(rows).text, count_text(UINT32_MAX - 1).text);
    Search search;
    const bool done = search_states(order, index, &layout, &search, error) &&
                      store_states(order, index, &layout, &search, built, error);
    summarise(index, &search, built);
    search_free(&search);
    return done;
}

/* A slide changes a pattern's distance by one, so bit 1 of the new distance says which way. */
static bool add_pattern(const Order *order, const Pattern *pattern, Writer *writer, Error *error)
{
    Graph graph = graph_of_pattern(pattern);
    const Placement solved = pattern_placement(pattern, pattern->puzzle->solved);
    const uint64_t goal = (uint64_t)pattern_row(pattern, solved) * graph.stride +
                          pattern_column(pattern, solved.order);
    Error title;
    error_set(&title, "%s, pattern %u", order->name, writer->planes_written + 1);
    const SearchPlan plan = {.title = title.text,
                             .graph = &graph,
                             .goals = &goal,
                             .goal_count = 1,
                             .distance_mask = 2,
                             .jobs = order->jobs};
    const PlaneEntry plane = {.role = ROLE_PATTERN,
                              .part = (uint8_t)writer->planes_written,
                              .numbering = NUMBERING_REGIONS,
                              .width = 1,
                              .codec = CODEC_STORED,
                              .block_shift = BLOCK_SHIFT,
                              .entries = pattern_entries(pattern)};
    Search search;
    const bool searched = search_run(&search, &plan, error);
    const Slices bits = {{allocated(pages_allocate(plane_size(&plane)))}};
    if (search.distance.bit[1])
        transpose_bitmap(&graph, search.distance.bit[1], pattern->stride, bits.bit[0], order->jobs);
    search_free(&search);
    graph_free(&graph);
    writer_add_plane(writer, plane, &bits, NULL);
    pages_free(bits.bit[0], plane_size(&plane));
    return searched;
}

static bool build_patterns(const Order *order, const Puzzle *puzzle, Built *built, Error *error)
{
    const Cost cost = estimate_cost(puzzle);
    const Layout none = {0};
    const Contents contents = {.title = order->name,
                               .definition = &order->definition,
                               .layout = &none,
                               .plane_count = puzzle->pattern_count,
                               .jobs = order->jobs};
    Writer writer;
    if (!fits(order, puzzle, &cost, error) || !writer_open(&writer, order->path, &contents, error))
        return false;
    for (; built->patterns < puzzle->pattern_count && !writer.file.failure; built->patterns++) {
        Pattern *pattern = allocated(pattern_create(puzzle, built->patterns));
        const bool added = add_pattern(order, pattern, &writer, error);
        built->states += (uint64_t)pattern->rows * pattern->columns;
        pattern_free(pattern);
        if (!added) {
            staged_file_discard(&writer.file);
            return false;
        }
    }
    built->file_size = writer.header.file_size;
    return writer_commit(&writer, error);
}

bool build_table(const Order *order, Built *built, Error *error)
{
    *built = (Built){0};
    Puzzle *puzzle = definition_parse(&order->definition, order->source, error);
    if (!puzzle)
        return false;
    Index *index = allocated(index_analyse(puzzle));
    const bool done = puzzle->pattern_count > 0 ? build_patterns(order, puzzle, built, error)
                                                : build_full(order, index, built, error);
    index_free(index);
    free(puzzle);
    return done;
}
