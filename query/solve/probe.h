/* One bounded depth-first search. Nearly every look-up misses the cache, so it expands many nodes
 * at a time and fetches all their entries before it reads any. */
#pragma once

#include "query/buffer.h"
#include "query/solve/bounds.h"

enum { PATH_MOVES = 32, PROBE_WIDTH = 32 };

typedef struct {
    const Bounds *bounds;
    uint32_t limit; /* on depth plus bound */
    Node *stack;    /* the last node is the first to be expanded */
    size_t size, capacity;
    uint64_t expanded;
    bool found;
    uint64_t path; /* once found */
} Probe;

void probe_push(Probe *probe, const Node *node);

/* Expands nodes until the goal is found, the stack is empty, or `budget` more are expanded. */
void probe_run(Probe *probe, uint64_t budget);

void probe_free(Probe *probe);
