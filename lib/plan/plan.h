/* Which table to build for a puzzle, and what that will take, known before any of it is done. */
#pragma once

#include "lib/index/numbering.h"
#include "lib/index/tiles.h"
#include "lib/plan/census.h"
#include "lib/puzzle/view.h"

#define DEFAULT_PATTERN_SIZE UINT64_C(1000000000)

/* Patterns may take this much memory to build, for a table of this size. */
#define PATTERN_MEMORY(size) (4.0L * (size) + 48e6L)

typedef struct {
    long double entries;
    long double memory;  /* bytes */
    long double disk;    /* bytes */
    long double seconds; /* on two cores */
} Cost;

typedef struct {
    uint64_t size;   /* that the file may have; 0 if none is set */
    uint64_t memory; /* that there is */
    bool no_full_table;
    bool keeps_patterns; /* those of the definition are planned even if they do not fit */
} Allowance;

typedef struct {
    const Puzzle *puzzle;
    Puzzle *quotient; /* by the goals; NULL if the goal is exact */
    View goal_view;
    Census census;
    long double likely_states; /* that the plan is made for */
    MethodCode method;
    Cost cost;
    uint64_t size;        /* that patterns may take */
    uint64_t max_listed;  /* the states that a listing may reach before it gives up */
    Numbering *numbering; /* of a full table; a listed one has no states yet */
    bool keeps_patterns;  /* as the allowance has it */
    Partition partition;  /* of additive patterns */
} Plan;

/* False when out of memory. Free the plan in any case. Patterns for any puzzle but a board are not
 * chosen yet, so their cost is that of the whole size. */
bool plan_table(Plan *plan, const Puzzle *puzzle, Allowance allowance);
void plan_free(Plan *plan);

/* The puzzle whose states are counted and numbered. */
INLINE const Puzzle *plan_puzzle(const Plan *plan)
{
    return plan->quotient ? plan->quotient : plan->puzzle;
}

/* What searching a numbering takes, with so many bits kept for each entry. It leaves the disk 0. */
Cost cost_of_search(const Numbering *numbering, uint32_t kept_bits);

/* How many homes a board's full table has a goal for. */
uint32_t runs_to_build(const Puzzle *puzzle);

/* Shares out a board's tiles, within the plan's size unless it keeps the definition's patterns.
 * False when out of memory. */
bool plan_partition(Plan *plan);
