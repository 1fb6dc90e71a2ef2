/* A depth-first search to a fixed limit, many nodes at a time.
 *
 * The stack holds the open nodes with the first in move order on top. Each step replaces the top
 * few by their children, which keeps that order, and also keeps the deeper nodes above the
 * shallower. So solutions come to the top one by one, in move order, however many nodes a step
 * takes.
 *
 * A node does not hold its path. An expanded node is added to the trail, where its children can
 * find it; the trail is cut back as the search retreats. */
#pragma once

#include "lib/solve/search/heuristic.h"

typedef struct {
    const Round *round;
    uint8_t *stack;
    size_t size, capacity; /* in nodes */
    Node *trail;
    size_t trail_capacity;
    Node *taken; /* the nodes being expanded */
    void *scratch;
    const uint8_t *prefix; /* the moves that led to the first node */
    uint64_t expanded;
    bool failed; /* memory ran out */
} Descent;

/* False when out of memory. Free the descent in any case. */
bool descent_create(Descent *descent, const Round *round);
void descent_free(Descent *descent);

/* Starts again from one node. `prefix` has a move for each level of its depth. */
void descent_start(Descent *descent, const Node *node, const uint8_t *prefix);

/* Expands nodes until a solution is on top, the stack is empty, or about `budget` are expanded.
 * Returns whether there is a solution. */
bool descent_run(Descent *descent, uint64_t budget);

/* The node that lies `below` places under the top. */
const Node *descent_node(const Descent *descent, size_t below);

/* Writes the moves that lead to a node of the stack. */
void descent_path(const Descent *descent, const Node *node, uint8_t *moves);
