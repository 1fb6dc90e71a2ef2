#include "query/solve/search.h"

#include <stdlib.h>

#include "lib/base/threads.h"
#include "lib/cli/report.h"
#include "query/solve/probe.h"

/* A probe that takes more nodes than this shares what is left of its stack among threads. */
enum { NODES_ALONE = 1 << 21, NODES_BETWEEN_LOOKS = 1 << 16 };

typedef struct {
    uint8_t state[MAX_PATTERN_CELLS];
    uint8_t flips;
    bool reversed, solvable;
} Board;

typedef struct {
    const Solver *solver;
    const Answers *answers;
    Bounds bounds;
    Board *boards;
    uint64_t boards_before;
    _Atomic uint32_t helpers; /* threads that hard boards may still start */
} Job;

/* What is left of a hard probe. The first branch with a solution wins, whichever ends first. */
typedef struct {
    const Probe *probe;
    uint64_t board;
    _Atomic uint64_t winner;
    uint64_t *paths;
} Branches;

static void probe_branch(void *context, uint64_t number)
{
    Branches *branches = context;
    const Probe *whole = branches->probe;
    Probe probe = {.bounds = whole->bounds, .limit = whole->limit};
    probe_push(&probe, &whole->stack[whole->size - 1 - number]);
    while (probe.size > 0 && !probe.found && number < branches->winner &&
           !table_is_damaged(whole->bounds->table)) {
        probe_run(&probe, NODES_BETWEEN_LOOKS);
        progress_show("board %llu needs at least %u moves; searching",
                      (unsigned long long)branches->board, probe.limit);
    }
    branches->paths[number] = probe.path;
    for (uint64_t best = branches->winner; probe.found && number < best;)
        if (atomic_compare_exchange_weak(&branches->winner, &best, number))
            break;
    probe_free(&probe);
}

static void finish_in_branches(Job *job, uint64_t board, Probe *probe)
{
    Branches branches = {.probe = probe,
                         .board = job->boards_before + board + 1,
                         .winner = probe->size,
                         .paths = allocated(calloc(probe->size, sizeof(uint64_t)))};
    const uint32_t helpers = atomic_exchange(&job->helpers, 0);
    run_tasks(1 + helpers, probe->size, probe_branch, &branches);
    job->helpers += helpers;
    probe->found = branches.winner < probe->size;
    probe->path = probe->found ? branches.paths[branches.winner] : 0;
    free(branches.paths);
}

/* Raises `*length` to the board's distance, and finds the first moves of a solution. */
static bool find_path(Job *job, uint64_t board, const uint8_t *state, uint32_t *length,
                      uint64_t *path)
{
    Node root;
    if (!bounds_root(&job->bounds, state, &root))
        return false;
    Probe probe = {.bounds = &job->bounds,
                   .limit = MAX(*length, MAX(root.bound[STRAIGHT], root.bound[REFLECTED]))};
    for (probe.found = probe.limit == 0; !probe.found && probe.limit <= MAX_SEARCH_DEPTH;) {
        probe.size = 0;
        probe_push(&probe, &root);
        probe_run(&probe, NODES_ALONE);
        if (!probe.found && probe.size > 0)
            finish_in_branches(job, board, &probe);
        if (table_is_damaged(job->bounds.table))
            break;
        probe.limit += probe.found ? 0 : 2;
    }
    *length = probe.limit;
    *path = probe.path;
    probe_free(&probe);
    return probe.found;
}

/* A node remembers only its first moves; the rest is found again from there, at little cost. */
static bool solve_board(Job *job, uint64_t number, const Answers *answer)
{
    const Puzzle *puzzle = job->solver->table->puzzle;
    Board *board = &job->boards[number];
    uint32_t left = 0;
    uint64_t path;
    if (!find_path(job, number, board->state, &left, &path))
        return false;
    const uint32_t length = left;
    *answer->distances = (int32_t)length;
    for (uint32_t word = 0; answer->solutions && left > 0; word++) {
        uint32_t found = left;
        if (word > 0 && (!find_path(job, number, board->state, &found, &path) || found != left))
            return false;
        answer->solutions[word] = path;
        for (uint32_t step = 0; step < PATH_MOVES && left > 0; step++, left--)
            state_move(puzzle, (uint32_t)(path >> 2 * step & 3), board->state);
    }
    if (!answer->solutions)
        return true;
    solution_unpose(answer->packing, answer->solutions, length, board->flips, board->reversed);
    return memcmp(board->state, puzzle->solved, puzzle->cells) == 0;
}

static void solve_task(void *context, uint64_t number)
{
    Job *job = context;
    Table *table = job->solver->table;
    const Answers answer = answers_from(job->answers, number);
    *answer.distances = UNSOLVABLE;
    if (answer.solutions)
        memset(answer.solutions, 0, answer.packing.words * sizeof(uint64_t));
    if (job->boards[number].solvable && !table_is_damaged(table) &&
        !solve_board(job, number, &answer))
        table->planes[0].damaged = true;
}

void search_boards(const Solver *solver, const uint8_t *records, size_t step, uint32_t count,
                   const Answers *answers)
{
    Job job = {.solver = solver,
               .answers = answers,
               .boards = allocated(calloc(round_up(count, LANES), sizeof(Board))),
               .boards_before = solver->asked - count,
               .helpers = solver->jobs - 1};
    bounds_start(&job.bounds, solver->table);
    for (size_t first = 0; first < count; first += LANES) {
        Posed posed;
        Places places;
        frame_pose(solver->frame, records + first * step, step, &posed);
        index_rank(solver->table->index, &posed.states, &places);
        for (size_t l = 0; l < LANES; l++) {
            Board *board = &job.boards[first + l];
            *board = (Board){.flips = posed.flips[l],
                             .reversed = posed.reversed[l],
                             .solvable = places.placed[l]};
            pack_get(solver->table->puzzle, &posed.states, l, board->state);
        }
    }
    run_tasks(solver->jobs, count, solve_task, &job);
    free(job.boards);
}
