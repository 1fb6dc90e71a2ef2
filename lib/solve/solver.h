/* Answers questions from a table, by whichever method the table was built for. Nothing here prints
 * or exits, and any number of threads may share one solver. */
#pragma once

#include "lib/puzzle/pack.h"
#include "lib/solve/answers.h"
#include "lib/table/table.h"

enum { NO_DEPTH_LIMIT = INT32_MAX - 1 };

typedef struct Solver Solver;

typedef enum { GIVEN_STARTS, GIVEN_GOALS, GIVEN_PAIRS } Given;

/* What is asked about each record. */
typedef struct {
    Given given;
    const uint8_t *fixed; /* the end that is not given; NULL for the puzzle's own goal */
    uint32_t jobs;
    int32_t max_depth; /* deeper states get more_than(max_depth) */
    double time_limit; /* seconds of search for each record; 0 for none */
    uint32_t slack;    /* for solver_list: how much longer than the shortest a solution may be */
    bool ignores_distance; /* a solvable state may be given any distance */
    /* NULL, or for each record a lower `max_depth` that a search may keep to. */
    const int32_t *max_depths;
} Question;

/* Valid states, or pairs of them, in rows (see pack.h). A pair's goal is the row after its start.
 * Whole packs are read, so valid rows must follow up to a multiple of LANES; a lone record
 * may have a pitch of 0 instead. */
typedef struct {
    const uint8_t *rows;
    size_t pitch;
    uint32_t count;
} Records;

/* Hears how slow work is going. Calls come from any thread, but one at a time. */
typedef struct {
    void *context;

    /* The answers to the first `count` records are final. */
    void (*answered)(void *context, uint32_t count);

    /* This record needs at least so many moves. */
    void (*searching)(void *context, uint32_t record, uint32_t bound);
} Listener;

/* The table must outlive the solver. Returns NULL on failure. */
Solver *solver_open(Table *table, Error *error);
void solver_close(Solver *solver);

/* Does now all the loading that later calls would do. */
bool solver_load(Solver *solver, uint32_t jobs, Error *error);

/* Whether every answer takes a search, which uses the question's threads itself. */
bool solver_searches(const Solver *solver);

/* Whether all the goal states count as one. */
bool solver_has_one_goal(const Solver *solver);

/* For a solver that searches: whether the record is known to have a solution without a search. */
bool solver_proves_solvable(Solver *solver, const Question *question, const uint8_t *record);

/* Checks that the table can answer the question, and drops a `fixed` that changes nothing. */
bool solver_accept(const Solver *solver, Question *question, Error *error);

/* How the answers to this question are to be packed. */
Packing solver_packing(const Solver *solver, const Question *question);

/* Gives each record its distance, and the first shortest solution in move order. The answers need
 * room up to a multiple of LANES. `listener` may be NULL. */
bool solver_solve(Solver *solver, const Question *question, Records records, const Answers *answers,
                  const Listener *listener, Error *error);

/* Takes one distance and one solution, and returns whether to go on. */
typedef bool SolutionVisitor(void *context, const Answers *answer);

/* Visits all of one record's solutions within the slack: the shortest first, and then in move
 * order. None passes through a state twice, or has two neighbouring moves that equal one, unless a
 * block forces a shortest solution to. A record with no solution is visited once, with the distance
 * that says why; and a search that runs out of time ends with such a visit. */
bool solver_list(Solver *solver, const Question *question, const uint8_t *record,
                 SolutionVisitor *visit, const Listener *listener, Error *error);

/* The two ends of a record's question. The goal is NULL where it is the puzzle's own. */
INLINE const uint8_t *question_start(const Question *question, const uint8_t *record)
{
    return question->given == GIVEN_GOALS ? question->fixed : record;
}

INLINE const uint8_t *question_goal(const Question *question, const Puzzle *puzzle,
                                    const uint8_t *record)
{
    if (question->given == GIVEN_PAIRS)
        return record + row_size(puzzle);
    return question->given == GIVEN_GOALS ? record : question->fixed;
}
