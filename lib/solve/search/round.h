/* One round of a search, on as many threads as it is worth. */
#pragma once

#include "lib/solve/search/descent.h"

typedef enum { ROUND_FINISHED, ROUND_STOPPED, ROUND_OUT_OF_TIME, ROUND_FAILED } RoundEnd;

/* Takes a solution's moves, as the problem sees them, and returns whether to go on. */
typedef bool PathVisitor(void *context, const uint8_t *moves, uint32_t length);

typedef struct {
    Solver *solver;
    PathVisitor *visit;
    void (*waiting)(void *context, uint32_t limit); /* is called now and then in a long round */
    void *context;
    _Atomic double deadline;   /* 0 for none */
    _Atomic uint32_t *helpers; /* the threads that long rounds may still start */
    uint64_t nodes;            /* grows by those that the round needed */
} RoundPlan;

/* Visits the solutions below the descent's stack, in move order and one at a time. Neither they nor
 * the count of nodes depend on the threads. It fails when out of memory or if the table is damaged.
 */
RoundEnd round_run(Descent *descent, RoundPlan *plan);
