/* The public face of lib/solve. It gives the solver the valid, padded rows that it relies on, and
 * unpacks the answers. */
#include "lib/solvetab.h"

#include <stdlib.h>

#include "lib/base/threads.h"
#include "lib/notation/state.h"
#include "lib/puzzle/rules.h"
#include "lib/solve/solver.h"
#include "lib/table/folders.h"

/* An array is solved in batches that fit the cache; very long solutions go a pack at a time. */
enum { BATCH = 1024, MAX_BATCHED_WORDS = 64 };

_Static_assert(SOLVETAB_UNSOLVABLE == (int)UNSOLVABLE && SOLVETAB_NO_MOVE == (int)NO_MOVE,
               "the solver's answers are passed on as they are");

struct solvetab_table {
    TableFile file;
    void *copy; /* of bytes that were not aligned */
    Solver *solver;
    solvetab_puzzle description;
    const char *move_names[MAX_MOVES];
};

/* One call of solvetab_solve. */
typedef struct {
    Solver *solver;
    const Puzzle *puzzle;
    Question question;
    Answers answers; /* room for one batch */
    int32_t *distances;
    uint8_t *moves;
    size_t room;
    Error *error;
} Call;

static _Thread_local Error last_error;

static solvetab_status status_of(bool succeeded)
{
    static const solvetab_status statuses[] = {[ERROR_INVALID] = SOLVETAB_INVALID,
                                               [ERROR_MEMORY] = SOLVETAB_NO_MEMORY,
                                               [ERROR_SYSTEM] = SOLVETAB_NO_FILE,
                                               [ERROR_DAMAGED] = SOLVETAB_DAMAGED,
                                               [ERROR_UNSUPPORTED] = SOLVETAB_UNSUPPORTED};
    return succeeded ? SOLVETAB_OK : statuses[last_error.code];
}

const char *solvetab_error(void)
{
    return last_error.text;
}

/* Says what an error is about, and is false. */
static bool blame(const char *culprit, Error *error)
{
    const Error cause = *error;
    return FAIL_WITH(error, cause.code, "%s: %s", culprit, cause.text);
}

static bool table_create(solvetab_table **table)
{
    *table = calloc(1, sizeof **table);
    return *table || OUT_OF_MEMORY(&last_error);
}

static bool start_solver(solvetab_table *table)
{
    const Puzzle *puzzle = table->file.table.puzzle;
    table->solver = solver_open(&table->file.table, &last_error);
    if (!table->solver)
        return false;
    for (uint32_t move = 0; move < puzzle->move_count; move++)
        table->move_names[move] = puzzle->moves[move].name;
    table->description = (solvetab_puzzle){
        .goal = puzzle->solved,
        .move_names = table->move_names,
        .cells = puzzle->cells,
        .move_count = puzzle->move_count,
        .max_length = solver_packing(table->solver, &(Question){.given = GIVEN_PAIRS}).max_length,
        .targets = puzzle->reach,
        .searches = solver_searches(table->solver)};
    return true;
}

static solvetab_status finish_opening(solvetab_table **table, bool read)
{
    if (read && start_solver(*table))
        return SOLVETAB_OK;
    if (*table && *(*table)->file.path)
        blame((*table)->file.path, &last_error);
    solvetab_close(*table);
    *table = NULL;
    return status_of(false);
}

solvetab_status solvetab_open(const char *name, solvetab_table **table)
{
    return finish_opening(table, table_create(table) &&
                                     table_file_open(&(*table)->file, name, NULL, &last_error));
}

static bool read_memory(solvetab_table *table, const void *bytes, size_t size)
{
    if (size > 0 && (uintptr_t)bytes % sizeof(uint64_t) != 0) {
        table->copy = malloc(size);
        if (!table->copy)
            return OUT_OF_MEMORY(&last_error);
        bytes = memcpy(table->copy, bytes, size);
    }
    return table_read(&table->file.table, bytes, size, &last_error);
}

solvetab_status solvetab_open_memory(const void *bytes, size_t size, solvetab_table **table)
{
    return finish_opening(table, table_create(table) && read_memory(*table, bytes, size));
}

void solvetab_close(solvetab_table *table)
{
    if (!table)
        return;
    solver_close(table->solver);
    table_close(&table->file.table);
    free(table->copy);
    free(table);
}

solvetab_status solvetab_load(solvetab_table *table)
{
    return status_of(solver_load(table->solver, 1, &last_error));
}

const solvetab_puzzle *solvetab_describe(const solvetab_table *table)
{
    return &table->description;
}

solvetab_status solvetab_parse(const solvetab_table *table, const char *text, uint8_t *state)
{
    const Puzzle *puzzle = table->file.table.puzzle;
    State parsed;
    if (!state_parse_or_name(puzzle, text, parsed, &last_error))
        return status_of(false);
    memcpy(state, parsed, puzzle->cells);
    return SOLVETAB_OK;
}

/* Checks a caller's state, and copies it into a row. */
static bool take_state(const Puzzle *puzzle, const uint8_t *state, uint8_t *row, Error *error)
{
    vector_store(row + row_size(puzzle) - VECTOR_SIZE, (Vector){0});
    memcpy(row, state, puzzle->cells);
    return state_check(puzzle, state, error);
}

solvetab_status solvetab_move(const solvetab_table *table, uint32_t move, uint8_t *state)
{
    const Puzzle *puzzle = table->file.table.puzzle;
    State row;
    if (move >= puzzle->move_count)
        return status_of(FAIL(&last_error, "there is no move %u: moves run from 0 to %u", move,
                              puzzle->move_count - 1));
    if (!take_state(puzzle, state, row, &last_error))
        return status_of(false);
    if (!state_move(puzzle, move, row)) {
        error_set(&last_error, "%s can't be made in this state", puzzle->moves[move].name);
        return SOLVETAB_ILLEGAL;
    }
    memcpy(state, row, puzzle->cells);
    return SOLVETAB_OK;
}

static bool ask(Call *call, const solvetab_options *options)
{
    const bool targets = options->from || (call->puzzle->reach && !options->to);
    const uint8_t *fixed = targets ? options->from : options->to;
    if (options->to && options->from)
        return FAIL(call->error, "give either `to` or `from`, not both");
    if (!(options->seconds >= 0))
        return FAIL(call->error, "the limit on time must be 0 or more");
    if (fixed && !state_check(call->puzzle, fixed, call->error))
        return blame(targets ? "from" : "to", call->error);
    const bool is_limited = options->max_depth > 0 && options->max_depth < NO_DEPTH_LIMIT;
    call->question =
        (Question){.given = targets ? GIVEN_GOALS : GIVEN_STARTS,
                   .fixed = fixed,
                   .jobs = MIN(MAX(options->threads, 1), MAX_JOBS),
                   .max_depth = is_limited ? (int32_t)options->max_depth : NO_DEPTH_LIMIT,
                   .time_limit = options->seconds};
    return solver_accept(call->solver, &call->question, call->error);
}

static void unpack_solution(const Answers *answer, uint8_t *moves, size_t room)
{
    const Packing packing = answer->packing;
    const uint64_t *solution = answer->solutions;
    const size_t length = MIN((size_t)MAX(*answer->distances, 0), room);
    for (uint32_t step = 0; step < length; step++)
        moves[step] = solution_move(packing, solution, step);
    memset(moves + length, NO_MOVE, room - length);
}

/* The records are the caller's states from number `first` on. */
static bool solve_records(const Call *call, Records records, size_t first)
{
    if (!solver_solve(call->solver, &call->question, records, &call->answers, NULL, call->error))
        return false;
    memcpy(call->distances + first, call->answers.distances, records.count * sizeof(int32_t));
    for (size_t i = 0; call->answers.solutions && i < records.count; i++) {
        const Answers answer = answers_from(&call->answers, i);
        unpack_solution(&answer, call->moves + (first + i) * call->room, call->room);
    }
    return true;
}

/* With a pitch of 0, one row serves every lane, so nothing needs to be allocated. */
static bool solve_one(const Call *call, const uint8_t *state)
{
    State row;
    return take_state(call->puzzle, state, row, call->error) &&
           solve_records(call, (Records){row, 0, 1}, 0);
}

static bool check_records(const Call *call, Records records, size_t first, Pack *pack)
{
    for (size_t done = 0; done < records.count; done += LANES) {
        const uint8_t *rows = records.rows + done * records.pitch;
        Lanes invalid;
        pack_load(call->puzzle->cells, pack, rows, records.pitch);
        pack_find_invalid(call->puzzle, pack, invalid);
        if (!any_lane(invalid))
            continue;
        const size_t lane = (size_t)((uint8_t *)memchr(invalid, 0xFF, LANES) - invalid);
        Error cause;
        state_check(call->puzzle, rows + lane * records.pitch, &cause);
        return FAIL(call->error, "states[%zu]: %s", first + done + lane, cause.text);
    }
    return true;
}

/* The rows stay as close as the caller has them, so each one's padding is the start of the next. */
static bool solve_array(const Call *call, const uint8_t *states, size_t count, size_t batch)
{
    const size_t cells = call->puzzle->cells;
    uint8_t *rows = calloc(batch * cells + VECTOR_SIZE, 1);
    Pack *pack = packs_allocate(call->puzzle, 1);
    bool solved = (rows && pack) || OUT_OF_MEMORY(call->error);
    for (size_t first = 0; solved && first < count; first += batch) {
        const Records records = {rows, cells, (uint32_t)MIN(count - first, batch)};
        memcpy(rows, states + first * cells, records.count * cells);
        for (size_t idle = records.count; idle % LANES != 0; idle++)
            memcpy(rows + idle * cells, rows, cells);
        solved = check_records(call, records, first, pack) && solve_records(call, records, first);
    }
    free(pack);
    free(rows);
    return solved;
}

solvetab_status solvetab_solve(solvetab_table *table, const solvetab_options *options,
                               const uint8_t *states, size_t count, int32_t *distances,
                               uint8_t *moves, size_t room)
{
    static const solvetab_options defaults;
    int32_t batch_distances[BATCH];
    Call call;
    call.solver = table->solver;
    call.puzzle = table->file.table.puzzle;
    call.distances = distances;
    call.moves = moves;
    call.room = room;
    call.error = &last_error;
    const bool asked = ask(&call, options ? options : &defaults);
    if (!asked || count == 0)
        return status_of(asked);
    const Packing packing = solver_packing(call.solver, &call.question);
    const size_t batch =
        packing.words > MAX_BATCHED_WORDS ? LANES : round_up(MIN(count, BATCH), LANES);
    uint64_t *solutions = moves ? malloc(batch * packing.words * sizeof *solutions) : NULL;
    if (moves && !solutions)
        return status_of(OUT_OF_MEMORY(call.error));
    call.answers = (Answers){packing, batch_distances, solutions, NULL, NULL};
    const bool solved =
        count == 1 ? solve_one(&call, states) : solve_array(&call, states, count, batch);
    free(solutions);
    return status_of(solved);
}
