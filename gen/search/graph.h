/* A puzzle as the search sees it: rows of states, where a move takes a whole row to another row and
 * shuffles its columns by one of a few maps. No state is ranked during the search. */
#pragma once

#include "lib/index/numbering.h"
#include "lib/index/tiles.h"

#define NO_ROW UINT32_MAX

typedef struct {
    uint32_t row; /* NO_ROW after a row's last edge */
    uint32_t move : 8;
    uint32_t map : 24;
} Edge;

typedef struct {
    uint32_t rows, columns, stride;
    uint32_t degree; /* room for edges in each row, which are in move order */
    Edge *edges;
    uint32_t map_count;
    bool is_uniform; /* every row has an edge for each move, and with the same map */
    uint16_t **maps; /* where each column goes, then where each comes from; NULL if none moves */
} Graph;

/* Needs rows, columns, degree and map_count. */
void graph_allocate(Graph *graph);
void graph_free(Graph *graph);

/* Keeps a copy of the map that sends column c to targets[c]. */
void graph_set_map(Graph *graph, uint32_t number, const uint16_t *targets);

Graph graph_of_numbering(const Numbering *numbering, uint32_t jobs);
Graph graph_of_tiles(const TileNumbering *numbering);
