#include "lib/solve/search/descent.h"

#include <stdlib.h>

#include "lib/solve/method.h"

/* The `parent` of the first node. One more than this is 0, the size of an empty trail. */
#define NO_PARENT UINT32_MAX

bool descent_create(Descent *descent, const Round *round)
{
    const Heuristic *heuristic = &round->solver->heuristic;
    *descent = (Descent){
        .round = round,
        .stack = malloc(heuristic->node_size),
        .capacity = 1,
        .taken = malloc(heuristic->width * heuristic->node_size),
        .scratch = aligned_alloc(LANES, round_up(heuristic->scratch_size, LANES)),
    };
    return descent->stack && descent->taken && descent->scratch;
}

void descent_free(Descent *descent)
{
    free(descent->stack);
    free(descent->trail);
    free(descent->taken);
    free(descent->scratch);
}

void descent_start(Descent *descent, const Node *node, const uint8_t *prefix)
{
    Node *first = memcpy(descent->stack, node, descent->round->solver->heuristic.node_size);
    first->parent = NO_PARENT;
    descent->size = 1;
    descent->prefix = prefix;
}

const Node *descent_node(const Descent *descent, size_t below)
{
    return (const Node *)(descent->stack + (descent->size - 1 - below) *
                                               descent->round->solver->heuristic.node_size);
}

/* Returns the array with room for `count` items, or as it was after setting `failed`. */
static void *with_room(Descent *descent, void *items, size_t *capacity, size_t count, size_t size)
{
    if (count <= *capacity)
        return items;
    void *grown = realloc(items, 2 * count * size);
    descent->failed |= !grown;
    *capacity = grown ? 2 * count : *capacity;
    return grown ? grown : items;
}

/* A full table gives exact bounds, so nearly every node leads to a solution, and only the first few
 * may be wanted. There a descent starts with one pack of children, and widens no faster than its
 * work so far pays for.
 */
static uint64_t width_of(const Descent *descent)
{
    const Solver *solver = descent->round->solver;
    const uint64_t earned =
        MAX(LANES / solver->puzzle->move_count, 1) + descent->expanded / descent->round->limit / 4;
    return solver_searches(solver) ? solver->heuristic.width : MIN(earned, solver->heuristic.width);
}

static void expand_top(Descent *descent)
{
    const Solver *solver = descent->round->solver;
    const size_t size = solver->heuristic.node_size;
    const uint32_t count = (uint32_t)MIN(descent->size, width_of(descent));
    uint32_t trail_size = descent_node(descent, 0)->parent + 1;
    descent->trail = with_room(descent, descent->trail, &descent->trail_capacity,
                               trail_size + count, sizeof(Node));
    descent->stack = with_room(descent, descent->stack, &descent->capacity,
                               descent->size + (size_t)count * solver->puzzle->move_count, size);
    if (descent->failed)
        return;
    descent->size -= count;
    descent->expanded += count;
    uint8_t *top = descent->stack + descent->size * size;
    uint8_t *taken = memcpy(descent->taken, top, count * size);
    for (uint32_t i = 0; i < count; i++) {
        Node *node = (Node *)(taken + i * size);
        descent->trail[trail_size] = *node;
        node->parent = trail_size++;
    }
    descent->size += solver->heuristic.expand(descent->round, descent->taken, count, (Node *)top,
                                              descent->scratch);
}

bool descent_run(Descent *descent, uint64_t budget)
{
    for (const uint64_t end = descent->expanded + budget; descent->size > 0 && !descent->failed;) {
        if (descent_node(descent, 0)->depth == descent->round->limit)
            return true;
        if (descent->expanded >= end)
            break;
        expand_top(descent);
    }
    return false;
}

void descent_path(const Descent *descent, const Node *node, uint8_t *moves)
{
    for (; node->parent != NO_PARENT; node = &descent->trail[node->parent])
        moves[node->depth - 1] = node->move;
    if (node->depth > 0)
        memcpy(moves, descent->prefix, node->depth);
}
