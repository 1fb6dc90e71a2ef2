/* The graph of an additive pattern. A slide carries one tile from one position in the order to
 * another, and that pair of positions is its map. */
#include <stdlib.h>

#include "gen/search/graph.h"
#include "lib/cli/report.h"

static void link_row(const TileNumbering *numbering, Placement before, Edge *edges, uint32_t degree)
{
    Slide slides[MAX_SLIDES];
    const uint32_t count = tiles_slides(numbering, before, slides);
    memset(edges, 0xFF, degree * sizeof *edges);
    for (uint32_t i = 0; i < count; i++) {
        const Placement after = placement_after(before, slides[i]);
        const uint32_t map = tiles_before(before.taken, slides[i].from) * MAX_PATTERN_TILES +
                             tiles_before(after.taken, slides[i].to);
        edges[i] = (Edge){.row = tiles_row(numbering, after), .map = (uint8_t)map};
    }
}

static void make_maps(const TileNumbering *numbering, Graph *graph)
{
    uint32_t *orders = allocated(calloc(graph->columns, sizeof *orders));
    uint16_t *targets = allocated(calloc(graph->columns, sizeof *targets));
    for (uint32_t column = 0; column < graph->columns; column++)
        orders[column] = tiles_order(numbering, column);
    for (uint32_t from = 0; from < numbering->tiles; from++)
        for (uint32_t to = 0; to < numbering->tiles; to++) {
            for (uint32_t column = 0; column < graph->columns; column++)
                targets[column] =
                    (uint16_t)tiles_column(numbering, order_shift(orders[column], from, to));
            graph_set_map(graph, from * MAX_PATTERN_TILES + to, targets);
        }
    free(orders);
    free(targets);
}

Graph graph_of_tiles(const TileNumbering *numbering)
{
    Graph graph = {.rows = numbering->rows,
                   .columns = numbering->columns,
                   .degree = DIRECTIONS * numbering->tiles,
                   .map_count = MAX_PATTERN_TILES * MAX_PATTERN_TILES};
    graph_allocate(&graph);
    Placement *rows = allocated(calloc(graph.rows, sizeof *rows));
    tiles_list_rows(numbering, rows);
    for (size_t row = 0; row < graph.rows; row++)
        link_row(numbering, rows[row], graph.edges + row * graph.degree, graph.degree);
    free(rows);
    make_maps(numbering, &graph);
    return graph;
}
