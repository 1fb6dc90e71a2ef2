/* Answers records from a table. Threads may share one solver. */
#pragma once

#include "query/solve/answers.h"
#include "query/solve/frame.h"

typedef struct {
    Table *table;
    const Frame *frame;
    Packing packing;
    uint32_t jobs;
    _Atomic uint64_t asked;
    atomic_bool prepared[FULL_PLANES], checked;
    _Atomic uint64_t *_Atomic memo; /* whole solutions by entry, once a batch is worth it */
} Solver;

void solver_start(Solver *solver, Table *table, const Frame *frame, uint32_t jobs);
void solver_free(Solver *solver);

/* Both the records, `step` bytes apart, and the answers must have room up to a whole number of
 * packs. Afterwards, ask the table whether it is damaged. */
void solver_solve(Solver *solver, const uint8_t *records, size_t step, uint32_t count,
                  const Answers *answers);

/* Looks up the distances of one pack. */
void solver_distances(const Solver *solver, const Pack *states, int32_t *distances);

/* Turns a solution that the table's frame gave into the one that was asked for. */
void solution_unpose(Packing packing, uint64_t *solution, uint32_t length, uint8_t flips,
                     bool reversed);
