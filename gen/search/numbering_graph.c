/* The graph of a numbering's rows. Each move is made on each row's first state, which gives the row
 * that it leads to and the key of its map. A map is then worked out once, on one row with its key.
 */
#include <stdlib.h>

#include "gen/search/graph.h"
#include "lib/base/threads.h"
#include "lib/cli/report.h"
#include "lib/puzzle/rules.h"

enum { ROWS_PER_TASK = 16 * LANES };
enum { STATES, MOVED, RANKING, PACKS = RANKING + NUMBERING_SCRATCH };

typedef struct {
    _Atomic uint64_t key; /* 0 while free */
    uint32_t row, move;
} Sample;

typedef struct {
    const Numbering *numbering;
    Graph graph;
    Sample *samples; /* a hash table, whose slots number the maps */
} Builder;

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

/* Gives the places that the move takes the pack's states to. */
static void move_states(const Numbering *numbering, Pack *packs, const Lanes homes, uint32_t move,
                        Places *places)
{
    const Puzzle *puzzle = numbering->puzzle;
    puzzle->rules->move_all(puzzle, packs, move, pack_at(puzzle, packs, MOVED));
    numbering->kind->rank(numbering, pack_at(puzzle, packs, MOVED), homes, places,
                          pack_at(puzzle, packs, RANKING));
}

static void link_rows(Builder *builder, uint32_t first, uint32_t count, Pack *packs)
{
    const Numbering *numbering = builder->numbering;
    const Puzzle *puzzle = numbering->puzzle;
    Pack *scratch = pack_at(puzzle, packs, RANKING);
    Places places = {0};
    Lanes homes;
    Lanes degree = {0};
    for (uint32_t l = 0; l < LANES; l++)
        places.at[ROW][l] = first + l % count;
    numbering->kind->unrank(numbering, &places, packs, homes, scratch);
    Edge *edges = builder->graph.edges + (size_t)first * puzzle->move_count;
    memset(edges, 0xFF, (size_t)count * puzzle->move_count * sizeof *edges);
    for (uint32_t move = 0; move < puzzle->move_count; move++) {
        uint64_t keys[LANES];
        move_states(numbering, packs, homes, move, &places);
        numbering->kind->map_keys(numbering, packs, move, &places, keys, scratch);
        for (uint32_t l = 0; l < count; l++) {
            const uint32_t map = find_map(builder, keys[l], first + l, move);
            edges[l * puzzle->move_count + degree[l]] =
                (Edge){.row = places.at[ROW][l], .move = (uint8_t)move, .map = map & 0xFFFFFF};
            /* The blank's cell is part of the row, so a slide that stays there was not legal. */
            if (puzzle->has_blank && places.at[ROW][l] == first + l)
                edges[l * puzzle->move_count + degree[l]].row = NO_ROW;
            else
                degree[l]++;
        }
    }
}

static void link_run(void *context, uint64_t task)
{
    Builder *builder = context;
    Pack *packs = allocated(packs_allocate(builder->numbering->puzzle, PACKS));
    const uint64_t end = MIN((task + 1) * ROWS_PER_TASK, builder->graph.rows);
    for (uint64_t first = task * ROWS_PER_TASK; first < end; first += LANES)
        link_rows(builder, (uint32_t)first, (uint32_t)MIN(end - first, LANES), packs);
    free(packs);
}

static void build_map(void *context, uint64_t slot)
{
    Builder *builder = context;
    const Numbering *numbering = builder->numbering;
    const Sample *sample = &builder->samples[slot];
    if (sample->key == 0)
        return;
    Pack *packs = allocated(packs_allocate(numbering->puzzle, PACKS));
    uint16_t *targets = allocated(calloc(numbering->columns + LANES, sizeof *targets));
    for (uint32_t first = 0; first < numbering->columns; first += LANES) {
        Places places;
        Lanes homes;
        EACH_LANE (l) {
            places.at[ROW][l] = sample->row;
            places.at[COLUMN][l] = MIN(first + (uint32_t)l, numbering->columns - 1);
        }
        numbering->kind->unrank(numbering, &places, packs, homes,
                                pack_at(numbering->puzzle, packs, RANKING));
        move_states(numbering, packs, homes, sample->move, &places);
        EACH_LANE (l)
            targets[first + l] = (uint16_t)places.at[COLUMN][l];
    }
    graph_set_map(&builder->graph, (uint32_t)slot, targets);
    free(targets);
    free(packs);
}

Graph graph_of_numbering(const Numbering *numbering, uint32_t jobs)
{
    Builder builder = {.numbering = numbering};
    builder.graph = (Graph){.rows = numbering_rows(numbering),
                            .columns = numbering->columns,
                            .degree = numbering->puzzle->move_count,
                            .map_count = 4U << highest_bit(numbering->map_count)};
    graph_allocate(&builder.graph);
    builder.samples = allocated(calloc(builder.graph.map_count, sizeof(Sample)));
    run_tasks(jobs, divide_up(builder.graph.rows, ROWS_PER_TASK), link_run, &builder);
    run_tasks(jobs, builder.graph.map_count, build_map, &builder);
    Graph *graph = &builder.graph;
    graph->is_uniform = numbering->puzzle->is_group;
    for (size_t i = graph->degree; graph->is_uniform && i < (size_t)graph->rows * graph->degree;
         i++)
        graph->is_uniform = graph->edges[i].map == graph->edges[i - graph->degree].map;
    free(builder.samples);
    return builder.graph;
}
