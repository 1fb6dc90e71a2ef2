/* The method for a full table, which holds each state's distance and first best move. */
#pragma once

#include <pthread.h>

#include "lib/index/numbering.h"
#include "lib/solve/method.h"

typedef struct {
    Plane *plane;
    _Atomic uint32_t claimed, loaded; /* a bit for each run that is being inflated, or has been */
} FullPlane;

/* Every state's distance and solution, by its key: see memo.c. */
typedef struct {
    size_t keys;           /* 0 if the table has no memo */
    uint32_t arrangements; /* 0 if the keys are entries */
    bool by_inverse;
    uint8_t *distances;
    uint64_t *solutions;
    _Atomic uint32_t filled[2]; /* a bit for each run that has its distances, and its solutions */
    pthread_mutex_t lock;       /* for filling */
    bool failed;
} Memo;

typedef struct {
    Solver solver;
    const Puzzle *puzzle; /* that is numbered: the solver's own, or its quotient by the goals */
    Numbering *numbering;
    FullPlane moves;
    FullPlane distances; /* with no plane if the numbering keeps no record of its states */
    /* Without distances it must; and a seed gives the same states in every format version. */
    bool lists_by_tree;
    bool has_gaps; /* some unsolvable state has an entry */
    uint32_t depths;
    uint64_t *depth_counts; /* for each run, for each depth */
    _Atomic uint64_t asked;
    atomic_bool checked;
    Memo memo;
} Full;

/* The rest is shared by this method's files. */

/* LANES questions, as the table sees them. */
typedef struct {
    Pack *states;
    Lanes homes;
    Lanes flips;    /* how the board was mirrored */
    Lanes reversed; /* start and goal were exchanged */
    Lanes beyond;   /* the table has no such goal, so the lane holds a stand-in */
} Posed;

/* What one call needs to answer its packs. */
typedef struct {
    Full *full;
    const Question *question;
    Packing packing;
    bool renames; /* the goal is not simply the puzzle's own */
    bool mirrors; /* and its blank may be elsewhere than the table's */
    bool reverses;
    bool swaps_ends;
    uint8_t flips_home[MAX_PIECES]; /* by cell, the flips that take it home; FLIPS if none do */
    uint32_t runs;                  /* a bit for each that the question may read */
    bool is_batch;                  /* it is large enough to wait while whole planes are loaded */
    bool distances_loaded, moves_loaded;
    bool counts_steps; /* a distance is found by walking, even if it is stored */
    bool contradicted;
    uint32_t most_steps;  /* a longer walk counts as one that never ends */
    Pack *solved, *fixed; /* filled only if it renames */
    Pack *scratch;        /* FULL_SCRATCH packs, which any of the functions below may use */
} Inquiry;

enum { FULL_SCRATCH = 3 + NUMBERING_SCRATCH, INQUIRY_PACKS = 2 + FULL_SCRATCH };

/* `packs` is room for INQUIRY_PACKS of the solver's puzzle. */
void inquiry_start(Inquiry *inquiry, Full *full, const Question *question, Pack *packs);

/* From now on, poses the inverse of each state of a group with distinct pieces. */
void inquiry_swap_ends(Inquiry *inquiry);

/* The run of the table's goal, for a question with a fixed end. */
uint32_t inquiry_run(const Inquiry *inquiry);

/* Poses LANES records. */
void pose(const Inquiry *inquiry, const uint8_t *rows, size_t pitch, Posed *posed);

/* Turns a solution of a posed lane into one of the question asked. */
void unpose_solution(const Posed *posed, size_t lane, const Answers *answer);

/* The other way, for a question whose fixed end is not beyond the table: writes the LANES rows that
 * would be posed as these states. */
void unpose_states(const Inquiry *inquiry, const Pack *states, uint8_t *rows);

/* Follows the stored moves to the goal. It uses up the states. `solutions` may be NULL. */
void walk(Inquiry *inquiry, Pack *states, const Lanes homes, int32_t *distances,
          uint64_t *solutions);

/* It may use up the states. */
void look_up_distances(Inquiry *inquiry, Pack *states, const Lanes homes, int32_t *distances);

/* Gives the first solution in the question's move order, where the board is mirrored and the stored
 * move may not be the first. It uses up the states. `spare` is one pack. */
void descend(Inquiry *inquiry, Posed *posed, const Answers *answers, Pack *spare);

/* Fills in the best moves, given the distances. */
void find_best_moves(Inquiry *inquiry, const Posed *posed, const Answers *answers, Pack *spare);

void memo_start(Full *full);
void memo_free(Memo *memo);
bool memo_applies(const Full *full, bool with_solutions);

/* Fills those of these runs that are not filled yet, in a memo that applies. */
void memo_fill(Full *full, bool with_solutions, uint32_t runs, uint32_t jobs);

/* Answers from a memo that is filled. `states` is one pack. */
void memo_solve(Inquiry *inquiry, Records records, const Answers *answers, Pack *states);

const uint64_t *full_depth_counts(const Solver *solver, const Question *question, uint32_t *depths,
                                  Error *error);
Population *full_population(Solver *solver, const Question *question, const Selection *selection,
                            Error *error);
