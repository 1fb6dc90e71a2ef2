/* What a search needs from a table: nodes, and lower bounds on their distances.
 *
 * Nearly every look-up misses the cache. So a heuristic expands many nodes in one call, and asks
 * for all of their children's entries before it reads any. */
#pragma once

#include "lib/puzzle/rules.h"
#include "lib/solve/search/problem.h"

/* Every node starts with this. The rest of it is the heuristic's own. */
typedef struct {
    uint32_t parent; /* in the search's trail */
    uint16_t depth;
    uint8_t move; /* that led here, and the one that would undo it; NO_MOVE at the root */
    uint8_t back;
} Node;

/* One round of a search, which looks for solutions of exactly `limit` moves. */
typedef struct {
    Solver *solver;
    const Problem *problem;
    uint32_t limit;
    const uint8_t *pairs; /* as the rules give them */
    Pair least_skipped;   /* pairs from this kind up are not tried */
} Round;

typedef struct {
    size_t node_size;    /* a multiple of VECTOR_SIZE */
    size_t scratch_size; /* that the functions may use, aligned for packs */
    uint32_t width;      /* the most nodes to expand at once */
    uint32_t step;       /* 2 if all solutions of a problem have the same parity, else 1 */

    /* Fills in the start's node, and gives a lower bound or UNSOLVABLE. With a step of 2, the bound
     * has the solutions' parity. False if the table contradicts itself. */
    bool (*root)(const Round *round, Node *node, int32_t *bound, void *scratch);

    /* Writes the children that may still reach the goal within the limit, and returns how many.
     * A child at the limit must be at the goal. The children keep the order of their parents, and
     * each parent's come in reverse move order. They inherit their parent's `parent`. */
    uint32_t (*expand)(const Round *round, const Node *nodes, uint32_t count, Node *children,
                       void *scratch);
} Heuristic;

/* The rest is for heuristics whose nodes are simply states, bounded by a few look-ups each. */
enum { NO_BOUND = UINT16_MAX, ROW_OFFSET = VECTOR_SIZE /* of the state in its node */ };

/* At most this many children at a time keep the lanes full and still fit the cache. */
enum { MAX_CHILDREN = 2048 };

/* The states to look up: those rows that the list numbers. The list is padded to whole packs. */
typedef struct {
    const uint8_t *rows;
    size_t pitch;
    const uint16_t *list;
    uint32_t count;
    uint32_t most; /* any higher bound may be given as NO_BOUND */
} RowList;

typedef struct {
    uint32_t count;
    uint32_t packs; /* of scratch */
    bool walks;     /* a look-up takes a step for each move of the bound */

    /* Gives each state the bound of look-up `number`, or NO_BOUND if that proves it unsolvable.
     * `room` has 64 bits for each state. */
    void (*bounds)(const Round *round, uint32_t number, RowList states, uint16_t *bounds,
                   void *room, Pack *scratch);

    /* These have a bit for each look-up, and may all be 0. */
    uint32_t inverses;         /* it looks at the state's inverse */
    uint32_t cornering;        /* it ends a run of look-ups that can leave a child no move */
    uint32_t blind[MAX_MOVES]; /* by move: it can't tell the goal from the goal after this move */
} LookUps;

/* Sets the solver's heuristic from its look-ups. */
void use_look_ups(Solver *solver);
