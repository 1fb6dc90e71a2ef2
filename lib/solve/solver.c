#include "lib/solve/solver.h"

#include <stdlib.h>

#include "lib/puzzle/goals.h"
#include "lib/puzzle/rules.h"
#include "lib/solve/method.h"
#include "lib/solve/search/search.h"

static const Method *const methods[] = {
    [METHOD_FULL] = &full_method,
    [METHOD_ADDITIVE] = &additive_method,
    [METHOD_PATTERNS] = &patterns_method,
};

static bool view_by_goals(Solver *solver, Error *error)
{
    solver->quotient = quotient_by_goals(solver->puzzle, &solver->goal_view);
    return solver->quotient || OUT_OF_MEMORY(error);
}

/* No checksum covers the version, so it must be the one that the table's contents call for. */
static bool has_right_version(const Solver *solver)
{
    return (((const Signature *)solver->table->file)->version == 3) == solver->needs_version_3;
}

Solver *solver_open(Table *table, Error *error)
{
    const Method *method = table->method <= METHOD_PATTERNS ? methods[table->method] : NULL;
    Decoder bytes = table->method_bytes;
    bytes.failed |= !method;
    Solver *solver = method ? calloc(1, method->size) : NULL;
    if (!solver) {
        (void)BAD_BYTES(&bytes, error);
        return NULL;
    }
    solver->method = method;
    solver->table = table;
    solver->puzzle = table->puzzle;
    if ((solver->puzzle->exact_goal || view_by_goals(solver, error)) &&
        method->open(solver, &bytes, error) &&
        ((decoder_finished(&bytes) && has_right_version(solver)) ||
         FAIL_WITH(error, ERROR_DAMAGED, TABLE_BAD_HEADER)))
        return solver;
    solver_close(solver);
    return NULL;
}

void solver_close(Solver *solver)
{
    if (!solver)
        return;
    solver->method->close(solver);
    solvability_free(solver->solvability);
    puzzle_free(solver->quotient);
    free(solver->pairs);
    free(solver);
}

bool solver_load(Solver *solver, uint32_t jobs, Error *error)
{
    Table *table = solver->table;
    for (uint32_t number = 0; number < table->plane_count; number++)
        plane_load_all(&table->planes[number], jobs);
    if (solver->method->load)
        solver->method->load(solver, jobs);
    return table_check(table, error);
}

bool solver_searches(const Solver *solver)
{
    return solver->method->searches;
}

bool solver_has_one_goal(const Solver *solver)
{
    return !solver->quotient || has_one_goal_state(solver->quotient);
}

/* Threads may each make one at the same time, and the first to finish keeps its own. */
Reach solver_reach(Solver *solver, const uint8_t *start)
{
    Solvability *none = NULL;
    Solvability *made = solver->solvability ? NULL : solvability_create(solver->puzzle, NULL);
    if (made && !atomic_compare_exchange_strong(&solver->solvability, &none, made))
        solvability_free(made);
    return solver->solvability ? solvability_test(solver->solvability, start) : REACH_UNKNOWN;
}

bool solver_proves_solvable(Solver *solver, const Question *question, const uint8_t *record)
{
    Problem problem;
    return problem_pose(&problem, solver, question_start(question, record),
                        question_goal(question, solver->puzzle, record)) &&
           solver_reach(solver, problem.start) == REACH_YES;
}

/* Another goal is served by renaming the pieces, which must not change what the moves do. */
bool solver_accept(const Solver *solver, Question *question, Error *error)
{
    const Puzzle *puzzle = solver->puzzle;
    if (question->given == GIVEN_STARTS && question->fixed && puzzle->exact_goal &&
        memcmp(question->fixed, puzzle->solved, puzzle->cells) == 0)
        question->fixed = NULL;
    if (question->given == GIVEN_GOALS && !question->fixed)
        question->fixed = puzzle->solved;
    if (question->given == GIVEN_STARTS && !question->fixed)
        return true;
    bool in_parts = false;
    for (uint32_t cell = 0; puzzle->has_blank && cell < puzzle->cells; cell++)
        in_parts |= puzzle->orbit[cell] != 0;
    const char *reason = puzzle->rules != puzzle->rules->relaxed ? "rules about its pieces"
                         : puzzle->goal_count > 1                ? "several goals"
                         : !puzzle->exact_goal                   ? "a partial goal"
                         : !puzzle->distinct                     ? "identical pieces"
                         : in_parts                              ? "cells that are not linked"
                                                                 : NULL;
    return !reason || FAIL_WITH(error, ERROR_UNSUPPORTED,
                                "this puzzle has %s, so its table serves only its own goal; for "
                                "another, copy the definition and put that goal under Solved",
                                reason);
}

bool solver_solve(Solver *solver, const Question *question, Records records, const Answers *answers,
                  const Listener *listener, Error *error)
{
    if (records.count == 0)
        return true;
    const bool solved = solver->method->solve(solver, question, records, answers, listener, error);
    /* A damaged block explains whatever else went wrong. */
    return table_check(solver->table, error) && solved;
}

bool solver_list(Solver *solver, const Question *question, const uint8_t *record,
                 SolutionVisitor *visit, const Listener *listener, Error *error)
{
    const bool listed = search_list(solver, question, record, visit, listener, error);
    return table_check(solver->table, error) && listed;
}
