#include "lib/solve/search/search.h"

#include <stdlib.h>

#include "lib/base/clock.h"
#include "lib/base/threads.h"
#include "lib/puzzle/goals.h"
#include "lib/puzzle/permutation.h"
#include "lib/solve/method.h"
#include "lib/solve/search/round.h"

/* The chain of many identical pieces takes longer to make than an easy search does. So a puzzle
 * with more cells than this is asked whether it can be solved only after so many nodes. */
enum { QUICK_CHAIN_CELLS = 64, NODES_BEFORE_CHAIN = 1 << 14 };

/* What the searches of one call share. */
typedef struct {
    Solver *solver;
    const Question *question;
    Records records;
    const Answers *answers;
    const Listener *listener;
    _Atomic uint32_t helpers;
    _Atomic ErrorCode failure;
    pthread_mutex_t lock; /* guards the rest, and calls of the listener */
    bool *done;
    uint32_t answered;
} Job;

/* The search for one record. */
typedef struct {
    Job *job;
    uint32_t record;
    Answers answer;
    SolutionVisitor *visit; /* NULL unless every solution is wanted */
    bool found;
    uint32_t shortest; /* once found */
    double began;
    Problem problem;
    Round round;
    RoundPlan plan;
    Descent descent;
    Node *root;
    uint8_t *states; /* along a solution */
} Search;

static const uint8_t *pairs_of(Solver *solver)
{
    const Puzzle *puzzle = solver->puzzle;
    uint8_t *none = NULL;
    uint8_t *pairs = solver->pairs ? NULL : calloc(puzzle->move_count, puzzle->move_count);
    if (pairs && (!puzzle->rules->find_pairs(puzzle, pairs) ||
                  !atomic_compare_exchange_strong(&solver->pairs, &none, pairs)))
        free(pairs);
    return solver->pairs;
}

/* States count as the same if they differ only in what no goal names. */
static bool repeats_a_state(const Search *search, const uint8_t *moves, uint32_t length)
{
    const Solver *solver = search->job->solver;
    const Puzzle *puzzle = solver->puzzle;
    const Puzzle *quotient = solver->quotient ? solver->quotient : puzzle;
    const size_t size = row_size(puzzle);
    State state;
    memcpy(state, search->problem.start, size);
    for (size_t step = 0; step <= length; step++) {
        uint8_t *seen = memcpy(search->states + step * size, state, size);
        if (solver->quotient)
            view_state(&solver->goal_view, state, seen);
        state_drop_twists(quotient, seen);
        for (const uint8_t *earlier = search->states; earlier < seen; earlier += size)
            if (memcmp(earlier, seen, quotient->cells) == 0)
                return true;
        if (step < length)
            state_move(puzzle, moves[step], state);
    }
    return false;
}

/* A block may forbid the one move that two others equal, so the search tries such pairs, and a
 * shortest solution may need one. A longer solution that has one is not listed. */
static bool has_moves_that_merge(const Puzzle *puzzle, const uint8_t *moves, uint32_t length)
{
    bool merge = false;
    for (size_t step = 1; puzzle->block_count > 0 && !merge && step < length; step++) {
        Permutation both;
        permutation_multiply(puzzle, puzzle->moves[moves[step - 1]].permutation,
                             puzzle->moves[moves[step]].permutation, both);
        for (uint32_t move = 0; move < puzzle->move_count; move++)
            merge |= permutation_equal(puzzle, both, puzzle->moves[move].permutation);
    }
    return merge;
}

static void set_answer(Search *search, int32_t distance, const uint8_t *moves)
{
    const Answers *answer = &search->answer;
    *answer->distances = distance;
    if (answer->efforts)
        *answer->efforts = (Effort){search->plan.nodes, seconds_now() - search->began};
    if (!answer->solutions)
        return;
    memset(answer->solutions, 0, answer->packing.words * sizeof(uint64_t));
    for (uint32_t step = 0; moves && (int32_t)step < distance; step++)
        solution_set_move(answer->packing, answer->solutions, step,
                          mirrored_move(moves[step], search->problem.flips));
}

static bool take_solution(void *context, const uint8_t *moves, uint32_t length)
{
    Search *search = context;
    if (search->found && length > search->shortest &&
        (repeats_a_state(search, moves, length) ||
         has_moves_that_merge(search->job->solver->puzzle, moves, length)))
        return true;
    search->shortest = search->found ? search->shortest : length;
    search->found = true;
    set_answer(search, (int32_t)length, moves);
    return search->visit && search->visit(search->job->listener->context, &search->answer);
}

static void report_bound(void *context, uint32_t limit)
{
    const Search *search = context;
    Job *job = search->job;
    if (!job->listener || !job->listener->searching)
        return;
    pthread_mutex_lock(&job->lock);
    if (search->record == job->answered && !search->found)
        job->listener->searching(job->listener->context, search->record, limit);
    pthread_mutex_unlock(&job->lock);
}

static RoundEnd run_round(Search *search, uint32_t limit)
{
    const Puzzle *puzzle = search->job->solver->puzzle;
    search->round.limit = limit;
    if (limit == 0 && !problem_is_solved(&search->problem, puzzle, search->problem.start))
        return ROUND_FINISHED;
    descent_start(&search->descent, search->root, NULL);
    return round_run(&search->descent, &search->plan);
}

/* Runs rounds until the solutions wanted are found, and otherwise sets the answer that says why.
 * The answer is UNSOLVABLE to begin with. */
static RoundEnd deepen(Search *search, uint32_t bound)
{
    const Question *question = search->job->question;
    const uint32_t most = search->answer.packing.max_length;
    const int32_t wanted =
        question->max_depths ? question->max_depths[search->record] : question->max_depth;
    uint32_t last = MIN((uint32_t)wanted, most);
    Solver *solver = search->job->solver;
    const bool is_quick = solver->puzzle->distinct || solver->puzzle->cells <= QUICK_CHAIN_CELLS;
    bool asked = !solver_searches(solver); /* a full table's bound has told already */
    for (uint32_t limit = bound;; limit += solver->heuristic.step) {
        if (!asked && !search->found &&
            (is_quick || limit > last || search->plan.nodes > NODES_BEFORE_CHAIN)) {
            asked = true;
            if (solver_reach(solver, search->problem.start) == REACH_NO)
                return ROUND_FINISHED;
        }
        if (limit > last)
            break;
        const RoundEnd end = run_round(search, limit);
        if (end == ROUND_OUT_OF_TIME)
            set_answer(search, more_than((int32_t)limit - 1), NULL);
        if (end != ROUND_FINISHED)
            return end;
        /* From the only goal state, any longer solution would pass through it twice. */
        if (search->found && limit == 0 && solver_has_one_goal(solver))
            break;
        last = search->found ? MIN(last, search->shortest + question->slack) : last;
    }
    if (!search->found)
        set_answer(search, more_than((int32_t)last), NULL);
    return ROUND_FINISHED;
}

static bool note_best_move(void *context, const uint8_t *moves, uint32_t length)
{
    (void)length;
    const Search *search = context;
    const uint8_t move = mirrored_move(moves[0], search->problem.flips);
    search->answer.best_moves->words[move / 64] |= (uint64_t)1 << move % 64;
    return false;
}

/* Searches on from each of the start's children until it has one solution, or none. */
static RoundEnd find_best_moves(Search *search)
{
    Descent children;
    RoundEnd end = descent_create(&children, &search->round) ? ROUND_FINISHED : ROUND_FAILED;
    search->plan.visit = note_best_move;
    if (end == ROUND_FINISHED) {
        descent_start(&children, search->root, NULL);
        descent_run(&children, 1);
    }
    for (size_t child = 0; child < children.size && end <= ROUND_STOPPED; child++) {
        const Node *node = descent_node(&children, child);
        descent_start(&search->descent, node, &node->move);
        /* A second move is needed even if a pair with another first move does the same. */
        ((Node *)search->descent.stack)->move = NO_MOVE;
        end = round_run(&search->descent, &search->plan);
    }
    /* Half a list would pass for the whole, so the record counts as not answered. */
    if (end == ROUND_OUT_OF_TIME) {
        *search->answer.best_moves = (MoveSet){{0}};
        set_answer(search, more_than((int32_t)search->shortest - 1), NULL);
    }
    descent_free(&children);
    return children.failed ? ROUND_FAILED : end;
}

static ErrorCode run_search(Search *search)
{
    const Answers *answer = &search->answer;
    int32_t bound;
    *search->root = (Node){.move = NO_MOVE, .back = NO_MOVE};
    if (!search->job->solver->heuristic.root(&search->round, search->root, &bound,
                                             search->descent.scratch))
        return ERROR_DAMAGED;
    set_answer(search, UNSOLVABLE, NULL);
    RoundEnd end = bound == UNSOLVABLE ? ROUND_FINISHED : deepen(search, (uint32_t)bound);
    if (answer->efforts)
        answer->efforts->nodes = search->plan.nodes;
    if (answer->best_moves)
        *answer->best_moves = (MoveSet){{0}};
    if (answer->best_moves && *answer->distances > 0)
        end = find_best_moves(search);
    Error unused;
    if (end == ROUND_FAILED || !table_check(search->job->solver->table, &unused))
        return ERROR_MEMORY;
    if (search->visit && *answer->distances < 0)
        search->visit(search->job->listener->context, answer);
    return ERROR_NONE;
}

static ErrorCode search_record(Job *job, uint32_t record, Answers answer, SolutionVisitor *visit)
{
    Solver *solver = job->solver;
    const Question *question = job->question;
    const uint8_t *row = job->records.rows + record * job->records.pitch;
    Search search = {.job = job, .record = record, .answer = answer, .visit = visit};
    search.began = seconds_now();
    search.round = (Round){.solver = solver,
                           .problem = &search.problem,
                           .pairs = pairs_of(solver),
                           .least_skipped = visit ? PAIR_MERGES : PAIR_REORDERS};
    search.plan =
        (RoundPlan){.solver = solver,
                    .visit = take_solution,
                    .waiting = report_bound,
                    .context = &search,
                    .deadline = question->time_limit > 0 ? search.began + question->time_limit : 0,
                    .helpers = &job->helpers};
    search.root = calloc(1, solver->heuristic.node_size);
    search.states =
        malloc((question->slack ? answer.packing.max_length + 1 : 1) * row_size(solver->puzzle));
    const bool ready = descent_create(&search.descent, &search.round) && search.root &&
                       search.states && search.round.pairs &&
                       problem_pose(&search.problem, solver, question_start(question, row),
                                    question_goal(question, solver->puzzle, row));
    const ErrorCode failure = ready ? run_search(&search) : ERROR_MEMORY;
    descent_free(&search.descent);
    free(search.root);
    free(search.states);
    return failure;
}

static void search_task(void *context, uint64_t record)
{
    Job *job = context;
    if (job->failure != ERROR_NONE)
        return;
    const ErrorCode failure =
        search_record(job, (uint32_t)record, answers_from(job->answers, record), NULL);
    if (failure != ERROR_NONE)
        job->failure = failure;
    if (failure != ERROR_NONE || !job->listener)
        return;
    pthread_mutex_lock(&job->lock);
    job->done[record] = true;
    while (job->done[job->answered])
        job->answered++;
    if (job->answered > record && job->listener->answered)
        job->listener->answered(job->listener->context, job->answered);
    pthread_mutex_unlock(&job->lock);
}

/* The caller asks the table about its blocks afterwards, which may give a better cause. */
static bool conclude(Job *job, Error *error)
{
    pthread_mutex_destroy(&job->lock);
    if (job->failure == ERROR_DAMAGED)
        return FAIL_WITH(error, ERROR_DAMAGED, TABLE_CONTRADICTS);
    return job->failure == ERROR_NONE || OUT_OF_MEMORY(error);
}

static Job new_job(Solver *solver, const Question *question, Records records,
                   const Listener *listener)
{
    return (Job){.solver = solver,
                 .question = question,
                 .records = records,
                 .listener = listener,
                 .helpers = question->jobs - 1,
                 .lock = PTHREAD_MUTEX_INITIALIZER};
}

bool search_records(Solver *solver, const Question *question, Records records,
                    const Answers *answers, const Listener *listener, Error *error)
{
    Job job = new_job(solver, question, records, listener);
    job.answers = answers;
    job.done = calloc(records.count + 1, sizeof(bool));
    job.failure = job.done ? ERROR_NONE : ERROR_MEMORY;
    run_tasks(question->jobs, records.count, search_task, &job);
    free(job.done);
    return conclude(&job, error);
}

bool search_list(Solver *solver, const Question *question, const uint8_t *record,
                 SolutionVisitor *visit, const Listener *listener, Error *error)
{
    Job job = new_job(solver, question, (Records){record, 0, 1}, listener);
    const Packing packing = solver_packing(solver, question);
    int32_t distance;
    Effort effort;
    const Answers answer = {packing, &distance, calloc(packing.words, sizeof(uint64_t)), NULL,
                            &effort};
    job.failure = answer.solutions ? search_record(&job, 0, answer, visit) : ERROR_MEMORY;
    free(answer.solutions);
    return conclude(&job, error);
}
