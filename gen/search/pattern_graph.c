/* The graph of a pattern. A slide carries one tile from one position in the order to another, and
 * that pair of positions is its map. */
#include <stdlib.h>

#include "gen/search/graph.h"
#include "lib/cli/report.h"

static void link_row(const Pattern *pattern, uint32_t row, Edge *edges)
{
    const Placement before = pattern->rows_first[row];
    Slide slides[MAX_PATTERN_MOVES];
    const uint32_t count = pattern_slides(pattern, before, slides);
    memset(edges, 0xFF, MAX_PATTERN_MOVES * sizeof *edges);
    for (uint32_t i = 0; i < count; i++) {
        const Placement after = placement_after(before, slides[i]);
        const uint32_t map = tiles_before(before.taken, slides[i].from) * MAX_PATTERN_TILES +
                             tiles_before(after.taken, slides[i].to);
        edges[i] = (Edge){.row = pattern_row(pattern, after), .map = (uint8_t)map};
    }
}

Graph graph_of_pattern(const Pattern *pattern)
{
    Graph graph = {.rows = pattern->rows,
                   .columns = pattern->columns,
                   .degree = MAX_PATTERN_MOVES,
                   .map_count = MAX_PATTERN_TILES * MAX_PATTERN_TILES};
    graph_allocate(&graph);
    for (uint32_t row = 0; row < graph.rows; row++)
        link_row(pattern, row, graph.edges + (size_t)row * graph.degree);
    uint32_t *orders = allocated(calloc(graph.columns, sizeof *orders));
    uint16_t targets[MAX_COLUMNS];
    for (uint32_t column = 0; column < graph.columns; column++)
        orders[column] = pattern_order(pattern, column);
    for (uint32_t from = 0; from < pattern->tiles; from++)
        for (uint32_t to = 0; to < pattern->tiles; to++) {
            for (uint32_t column = 0; column < graph.columns; column++)
                targets[column] =
                    (uint16_t)pattern_column(pattern, order_shift(orders[column], from, to));
            graph_set_map(&graph, from * MAX_PATTERN_TILES + to, targets);
        }
    free(orders);
    return graph;
}
