#include "query/solve/probe.h"

#include <stdlib.h>

#include "lib/cli/report.h"

enum { MAX_STEPS = PROBE_WIDTH * DIRECTIONS };

/* A move from one of the nodes in hand, while its bounds are looked up. */
typedef struct {
    uint64_t entry; /* of the view in hand */
    Placement placements[VIEWS];
    uint8_t node, move, from, tile;
    int8_t change[VIEWS];
} Step;

static void make_room(Probe *probe, size_t more)
{
    if (probe->size + more <= probe->capacity)
        return;
    probe->capacity = 2 * (probe->size + more);
    Node *stack = allocated(aligned_alloc(_Alignof(Node), probe->capacity * sizeof *stack));
    if (probe->size > 0)
        memcpy(stack, probe->stack, probe->size * sizeof *stack);
    free(probe->stack);
    probe->stack = stack;
}

void probe_push(Probe *probe, const Node *node)
{
    make_room(probe, 1);
    probe->stack[probe->size++] = *node;
}

void probe_free(Probe *probe)
{
    free(probe->stack);
}

INLINE uint32_t list_steps(const Puzzle *puzzle, const Node *nodes, uint32_t node_count,
                           Step *steps)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < node_count; i++)
        for (uint32_t move = 0; move < DIRECTIONS; move++) {
            Step *step = &steps[count];
            const uint8_t from = puzzle->neighbour[nodes[i].blank][move];
            step->node = (uint8_t)i;
            step->move = (uint8_t)move;
            step->from = from;
            step->tile = (uint8_t)(nodes[i].tiles >> 4 * from & 15);
            count += (from != nodes[i].blank) & (move != nodes[i].back);
        }
    return count;
}

INLINE void fetch_entries(const Bounds *bounds, uint32_t view, const Node *nodes, Step *steps,
                          uint32_t count)
{
    const Table *table = bounds->table;
    for (Step *step = steps; step < steps + count; step++) {
        const Node *node = &nodes[step->node];
        const uint32_t number = bounds->pattern_of[view][step->tile];
        const Placement before = {node->patterns[view][number].order, node->taken[view][number], 0};
        const Slide slide = {bounds->cell_in[view][step->from], bounds->cell_in[view][node->blank]};
        const Placement after = placement_after(before, slide);
        const uint64_t entry = pattern_entry(table->patterns[number], after);
        __builtin_prefetch(table->planes[number].values + entry / 8);
        step->placements[view] = after;
        step->entry = entry;
    }
}

/* Keeps the steps that stay within the limit, and returns how many. */
INLINE uint32_t prune(const Probe *probe, uint32_t view, const Node *nodes, Step *steps,
                      uint32_t count)
{
    const Bounds *bounds = probe->bounds;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Step step = steps[i];
        const Node *node = &nodes[step.node];
        const uint32_t number = bounds->pattern_of[view][step.tile];
        Plane *plane = &bounds->table->planes[number];
        plane_need_byte(plane, step.entry / 8);
        const uint32_t bit = packed_value(plane->values, 1, step.entry);
        const int32_t change =
            1 - 2 * (int32_t)((bit ^ (node->patterns[view][number].distance + 1U) >> 1) & 1);
        steps[kept] = step;
        steps[kept].change[view] = (int8_t)change;
        kept += (uint32_t)(node->depth + 1) + (uint8_t)(node->bound[view] + change) <= probe->limit;
    }
    return kept;
}

INLINE void take_step(const Bounds *bounds, uint32_t views, const Node *node, const Step *step,
                      Node *child)
{
    *child = *node;
    child->tiles = node->tiles ^ (uint64_t)step->tile << 4 * step->from ^
                   (uint64_t)step->tile << 4 * node->blank;
    child->path =
        node->path | (node->depth < PATH_MOVES ? (uint64_t)step->move << 2 * node->depth : 0);
    child->blank = step->from;
    child->depth = (uint8_t)(node->depth + 1);
    child->back = step->move ^ OPPOSITE;
    for (uint32_t view = 0; view < views; view++) {
        const uint32_t number = bounds->pattern_of[view][step->tile];
        child->patterns[view][number] = (__typeof__(node->patterns[0][0])){
            step->placements[view].order & 0xFFFFFF,
            (uint8_t)(node->patterns[view][number].distance + step->change[view])};
        child->taken[view][number] = step->placements[view].taken;
        child->bound[view] = (uint8_t)(node->bound[view] + step->change[view]);
    }
}

INLINE void expand(Probe *probe, uint32_t views)
{
    const Bounds *bounds = probe->bounds;
    const uint32_t node_count = (uint32_t)MIN(probe->size, PROBE_WIDTH);
    Node nodes[PROBE_WIDTH];
    Step steps[MAX_STEPS + 1];
    probe->size -= node_count;
    probe->expanded += node_count;
    memcpy(nodes, probe->stack + probe->size, node_count * sizeof *nodes);
    uint32_t count = list_steps(bounds->table->puzzle, nodes, node_count, steps);
#pragma GCC unroll 2
    for (uint32_t view = 0; view < views; view++) {
        fetch_entries(bounds, view, nodes, steps, count);
        count = prune(probe, view, nodes, steps, count);
    }
    make_room(probe, count);
    Node *child = probe->stack + probe->size;
    probe->size += count;
    for (const Step *step = steps; step < steps + count; step++, child++) {
        take_step(bounds, views, &nodes[step->node], step, child);
        if (child->bound[STRAIGHT] == 0) {
            probe->found = true;
            probe->path = child->path;
        }
    }
}

INLINE void probe_run_body(Probe *probe, uint64_t budget)
{
    for (const uint64_t end = probe->expanded + budget;
         probe->size > 0 && !probe->found && probe->expanded < end;) {
        if (probe->bounds->views == VIEWS)
            expand(probe, VIEWS);
        else
            expand(probe, 1);
    }
}
VECTORIZED(extern, probe_run, (Probe * probe, uint64_t budget), (probe, budget))
