/* A round starts on one thread. If it proves long, each node that is left on the stack becomes a
 * branch, and threads take the branches in order. A thread that finds a solution waits until all
 * the earlier branches are done, and only then passes it on. Those have all been started, and wait
 * only for branches that are earlier still, so nobody waits for ever. */
#include "lib/solve/search/round.h"

#include <stdlib.h>

#include "lib/base/clock.h"
#include "lib/base/threads.h"
#include "lib/solve/method.h"

/* In children: the work that is worth starting threads for, and that between looks at the clock. */
enum { WORK_ALONE = 1 << 17, WORK_BETWEEN_LOOKS = 1 << 15 };

#define UNFINISHED UINT64_MAX

typedef struct {
    RoundPlan *plan;
    const Descent *trunk;
    _Atomic RoundEnd end; /* ROUND_FINISHED while all is well */
    _Atomic size_t next;  /* branch to start */
    pthread_mutex_t lock; /* guards the rest, the plan's nodes, and calls of its functions */
    pthread_cond_t changed;
    uint64_t *nodes; /* by branch, or UNFINISHED */
    size_t finished; /* all branches before this one are, and their nodes are counted */
} Branches;

/* Runs for a while, and says why the round must end, if it must. */
static RoundEnd advance(Descent *descent, const RoundPlan *plan, bool *found)
{
    Error unused;
    const uint64_t before = descent->expanded;
    *found = descent_run(descent, WORK_BETWEEN_LOOKS / plan->solver->puzzle->move_count);
    if (descent->failed || !table_check(plan->solver->table, &unused))
        return ROUND_FAILED;
    return plan->deadline > 0 && descent->expanded > before && !*found && descent->size > 0 &&
                   seconds_now() > plan->deadline
               ? ROUND_OUT_OF_TIME
               : ROUND_FINISHED;
}

/* Takes the solution off the stack. `moves` is room for it. The visitor's time does not count, as
 * it may be waiting for somebody to read. */
static RoundEnd pass_on(Descent *descent, RoundPlan *plan, uint8_t *moves)
{
    descent_path(descent, descent_node(descent, 0), moves);
    descent->size--;
    const double deadline = plan->deadline;
    const double left = deadline > 0 ? deadline - seconds_now() : 0;
    if (!plan->visit(plan->context, moves, descent->round->limit))
        return ROUND_STOPPED;
    plan->deadline = deadline > 0 ? seconds_now() + left : 0;
    return left < 0 ? ROUND_OUT_OF_TIME : ROUND_FINISHED;
}

/* The lock must be held. The first reason to end is the one that counts. */
static void end_round(Branches *branches, RoundEnd end)
{
    if (branches->end == ROUND_FINISHED)
        branches->end = end;
    if (end != ROUND_FINISHED)
        pthread_cond_broadcast(&branches->changed);
}

static void run_branch(Branches *branches, size_t number, Descent *descent, uint8_t *moves)
{
    RoundPlan *plan = branches->plan;
    const Node *node = descent_node(branches->trunk, number);
    uint8_t *prefix = moves + descent->round->limit;
    descent_path(branches->trunk, node, prefix);
    descent_start(descent, node, prefix);
    descent->expanded = 0;
    while (descent->size > 0 && branches->end == ROUND_FINISHED) {
        bool found;
        const RoundEnd end = advance(descent, plan, &found);
        pthread_mutex_lock(&branches->lock);
        end_round(branches, end);
        while (found && branches->finished < number && branches->end == ROUND_FINISHED)
            pthread_cond_wait(&branches->changed, &branches->lock);
        if (found && branches->end == ROUND_FINISHED)
            end_round(branches, pass_on(descent, plan, moves));
        else if (branches->finished == number)
            plan->waiting(plan->context, descent->round->limit);
        pthread_mutex_unlock(&branches->lock);
    }
    pthread_mutex_lock(&branches->lock);
    branches->nodes[number] = descent->expanded;
    if (branches->end != ROUND_FINISHED && number == branches->finished)
        plan->nodes += descent->expanded;
    while (branches->end == ROUND_FINISHED && branches->finished < branches->trunk->size &&
           branches->nodes[branches->finished] != UNFINISHED)
        plan->nodes += branches->nodes[branches->finished++];
    pthread_cond_broadcast(&branches->changed);
    pthread_mutex_unlock(&branches->lock);
}

static void run_branches(void *context, uint64_t thread)
{
    (void)thread;
    Branches *branches = context;
    const Round *round = branches->trunk->round;
    Descent descent;
    uint8_t *moves = malloc(2 * (size_t)round->limit + 1);
    if (!descent_create(&descent, round) || !moves) {
        pthread_mutex_lock(&branches->lock);
        end_round(branches, ROUND_FAILED);
        pthread_mutex_unlock(&branches->lock);
    }
    for (size_t number; moves && branches->end == ROUND_FINISHED &&
                        (number = branches->next++) < branches->trunk->size;) {
        run_branch(branches, number, &descent, moves);
        if (*branches->plan->helpers > 0)
            break;
    }
    descent_free(&descent);
    free(moves);
}

static RoundEnd share_out(const Descent *trunk, RoundPlan *plan)
{
    Branches branches = {.plan = plan,
                         .trunk = trunk,
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .changed = PTHREAD_COND_INITIALIZER,
                         .nodes = malloc(trunk->size * sizeof(uint64_t))};
    if (!branches.nodes)
        return ROUND_FAILED;
    memset(branches.nodes, 0xFF, trunk->size * sizeof(uint64_t));
    /* The threads come back early when another round has let go of some, to start anew with those.
     */
    uint32_t threads = 1;
    while (branches.end == ROUND_FINISHED && branches.next < trunk->size) {
        threads += atomic_exchange(plan->helpers, 0);
        run_tasks(threads, threads, run_branches, &branches);
    }
    *plan->helpers += threads - 1;
    free(branches.nodes);
    pthread_cond_destroy(&branches.changed);
    pthread_mutex_destroy(&branches.lock);
    return branches.end;
}

RoundEnd round_run(Descent *descent, RoundPlan *plan)
{
    uint8_t *moves = malloc(descent->round->limit + 1U);
    RoundEnd end = moves ? ROUND_FINISHED : ROUND_FAILED;
    descent->expanded = 0;
    while (end == ROUND_FINISHED && descent->size > 0 &&
           descent->expanded * plan->solver->puzzle->move_count < WORK_ALONE) {
        bool found;
        end = advance(descent, plan, &found);
        if (found && end == ROUND_FINISHED)
            end = pass_on(descent, plan, moves);
    }
    free(moves);
    plan->nodes += descent->expanded;
    return end == ROUND_FINISHED && descent->size > 0 ? share_out(descent, plan) : end;
}
