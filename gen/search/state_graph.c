/* The graph of a full table. A move's effect on a row's columns depends only on how it reorders the
 * slots that the split orbit's column pieces fill, and perhaps on which move it is. That is a map's
 * key; the map itself is worked out once, on one sample row. */
#include <stdlib.h>

#include "gen/search/graph.h"
#include "gen/search/layout.h"
#include "lib/base/threads.h"
#include "lib/cli/report.h"

enum { ROWS_PER_TASK = 64 * LANES, UNTAGGED = 0x80 };

typedef struct {
    _Atomic uint64_t key; /* 0 while free */
    uint32_t row, move;
} Sample;

typedef struct {
    const Index *index;
    ColumnShape shape;
    Graph graph;
    Sample *samples; /* a hash table, whose slots number the maps */
} Builder;

/* Replaces the column's pieces by 1, 2, ... in slot order, to see where a move takes them. A
 * sliding move needs all tiles to differ, so the others keep their numbers, marked. */
static void tag_pieces(const Builder *builder, const Pack *states, Pack *tags)
{
    const Orbit *orbit = builder->shape.split;
    Lanes count = {0};
    pack_fill(builder->index->puzzle, tags, builder->index->puzzle->solved);
    for (uint32_t i = 0; i < orbit->size; i++) {
        const uint8_t *cell = states->cell[orbit->slots[i]];
        Lanes tagged = {0};
        for (uint32_t back = 1; back <= builder->shape.split_kinds; back++) {
            const uint8_t piece = orbit->kinds[orbit->kind_count - back].piece;
            EACH_LANE (l)
                tagged[l] |= flag(cell[l] == piece);
        }
        EACH_LANE (l) {
            count[l] -= tagged[l];
            const uint8_t other = flag(cell[l] != 0) & (cell[l] | UNTAGGED);
            tags->cell[orbit->slots[i]][l] = (tagged[l] & count[l]) | (uint8_t)(~tagged[l] & other);
        }
    }
}

INLINE void read_tags_body(const Orbit *orbit, const Pack *tags, uint64_t *keys)
{
    for (uint32_t i = 0; i < orbit->size; i++)
        EACH_LANE (l) {
            const uint64_t tag = tags->cell[orbit->slots[i]][l];
            keys[l] = tag - 1 < MAX_SPLIT_SLOTS ? keys[l] << 4 | tag : keys[l];
        }
}
VECTORIZED(static, read_tags, (const Orbit *orbit, const Pack *tags, uint64_t *keys),
           (orbit, tags, keys))

static uint32_t find_map(Builder *builder, uint64_t key, uint32_t row, uint32_t move)
{
    const uint32_t mask = builder->graph.map_count - 1;
    for (uint32_t slot = hash_word(key, 24);; slot++) {
        Sample *sample = &builder->samples[slot & mask];
        uint64_t held = sample->key;
        if (held == 0 && atomic_compare_exchange_strong(&sample->key, &held, key)) {
            sample->row = row;
            sample->move = move;
            return slot & mask;
        }
        if (held == key)
            return slot & mask;
    }
}

static void link_rows(Builder *builder, uint32_t first, uint32_t count)
{
    const Index *index = builder->index;
    const Puzzle *puzzle = index->puzzle;
    Pack states;
    Pack tags;
    Pack moved;
    Places places;
    Lanes degree = {0};
    for (uint32_t l = 0; l < LANES; l++)
        index_unrank(index, first + l % count, 0, &states, l);
    if (builder->shape.split)
        tag_pieces(builder, &states, &tags);
    Edge *edges = builder->graph.edges + (size_t)first * puzzle->move_count;
    memset(edges, 0xFF, (size_t)count * puzzle->move_count * sizeof *edges);
    for (uint32_t move = 0; move < puzzle->move_count; move++) {
        uint64_t keys[LANES];
        EACH_LANE (l)
            keys[l] = builder->shape.by_move ? move + 1 : 1;
        if (builder->shape.split) {
            pack_move_all(puzzle, &tags, move, &moved);
            read_tags(builder->shape.split, &moved, keys);
        }
        pack_move_all(puzzle, &states, move, &moved);
        index_rank(index, &moved, &places);
        for (uint32_t l = 0; l < count; l++)
            if (!puzzle->sliding || places.at[ROW][l] != first + l)
                edges[l * puzzle->move_count + degree[l]++] =
                    (Edge){.row = places.at[ROW][l],
                           .move = (uint8_t)move,
                           .map = find_map(builder, keys[l], first + l, move) & 0xFFFFFF};
    }
}

static void link_run(void *context, uint64_t task)
{
    Builder *builder = context;
    const uint64_t end = MIN((task + 1) * ROWS_PER_TASK, builder->graph.rows);
    for (uint64_t first = task * ROWS_PER_TASK; first < end; first += LANES)
        link_rows(builder, (uint32_t)first, (uint32_t)MIN(end - first, LANES));
}

static void build_map(void *context, uint64_t slot)
{
    Builder *builder = context;
    const Index *index = builder->index;
    const Sample *sample = &builder->samples[slot];
    if (sample->key == 0)
        return;
    uint16_t targets[MAX_COLUMNS + LANES];
    for (uint32_t first = 0; first < index->columns; first += LANES) {
        Pack states;
        Pack moved;
        Places places;
        for (uint32_t l = 0; l < LANES; l++)
            index_unrank(index, sample->row, (first + l) % index->columns, &states, l);
        pack_move_all(index->puzzle, &states, sample->move, &moved);
        index_rank(index, &moved, &places);
        EACH_LANE (l)
            targets[first + l] = (uint16_t)places.at[COLUMN][l];
    }
    graph_set_map(&builder->graph, (uint32_t)slot, targets);
}

Graph graph_of_states(const Index *index, const Layout *layout, uint32_t jobs)
{
    Builder builder = {.index = index, .shape = column_shape(index, layout)};
    builder.graph = (Graph){.rows = index->rows,
                            .columns = index->columns,
                            .degree = index->puzzle->move_count,
                            .map_count = 4U << highest_bit((uint64_t)builder.shape.maps)};
    graph_allocate(&builder.graph);
    builder.samples = allocated(calloc(builder.graph.map_count, sizeof(Sample)));
    run_tasks(jobs, divide_up(index->rows, ROWS_PER_TASK), link_run, &builder);
    run_tasks(jobs, builder.graph.map_count, build_map, &builder);
    free(builder.samples);
    return builder.graph;
}
