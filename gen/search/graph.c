#include "gen/search/graph.h"

#include <stdlib.h>

#include "lib/base/pages.h"
#include "lib/cli/report.h"

static size_t edges_size(const Graph *graph)
{
    return (size_t)graph->rows * graph->degree * sizeof(Edge);
}

void graph_allocate(Graph *graph)
{
    graph->stride = (uint32_t)round_up(graph->columns, 8);
    graph->edges = allocated(pages_allocate(edges_size(graph)));
    graph->maps = allocated(calloc(graph->map_count, sizeof *graph->maps));
}

void graph_free(Graph *graph)
{
    for (uint32_t number = 0; number < graph->map_count; number++)
        free(graph->maps[number]);
    free(graph->maps);
    pages_free(graph->edges, edges_size(graph));
}

void graph_set_map(Graph *graph, uint32_t number, const uint16_t *targets)
{
    uint32_t still = 0;
    while (still < graph->columns && targets[still] == still)
        still++;
    if (still == graph->columns)
        return;
    uint16_t *map = allocated(calloc(graph->columns, 2 * sizeof *map));
    for (uint32_t column = 0; column < graph->columns; column++) {
        map[column] = targets[column];
        map[graph->columns + targets[column]] = (uint16_t)column;
    }
    graph->maps[number] = map;
}
