/* Any bytes, with their checksums made valid, are refused or can be read, solved from, listed and
 * verified with no crash and no endless loop. */
#include "gen/verify/verify.h"
#include "lib/solve/survey.h"
#include "tests/fuzz/target.h"
#include "tests/unit/forge.h"

enum {
    MAX_QUICK_ENTRIES = 1 << 16,
    MAX_QUICK_CELLS = 24,
    QUICK_DEPTH = 5,
    RECORDS = 4,
    SOLUTIONS = 20
};

static bool count_solution(void *left, const Answers *answer)
{
    REQUIRE(*answer->distances <= (int32_t)answer->packing.max_length);
    return --*(int *)left > 0;
}

static void solve_some(Solver *solver, Given given, uint8_t *rows)
{
    const Puzzle *puzzle = solver->puzzle;
    const size_t size = row_size(puzzle);
    for (uint32_t l = 0; l < LANES + RECORDS; l++) {
        memcpy(rows + l * size, l ? rows + (l - 1) * size : puzzle->solved, size);
        state_move(puzzle, l * l / 3 % puzzle->move_count, rows + l * size);
    }
    Question question = {
        .given = given, .jobs = 1, .max_depth = QUICK_DEPTH, .time_limit = 0.01, .slack = 1};
    Error error;
    if (!solver_accept(solver, &question, &error))
        return;
    const Packing packing = solver_packing(solver, &question);
    int32_t distances[LANES];
    MoveSet best_moves[LANES];
    const Answers answers = {packing, distances,
                             calloc((size_t)LANES * packing.words, sizeof(uint64_t)),
                             given == GIVEN_STARTS ? best_moves : NULL, NULL};
    const bool solved =
        solver_solve(solver, &question, (Records){rows, size, RECORDS}, &answers, NULL, &error);
    for (uint32_t l = 0; solved && l < RECORDS; l++)
        REQUIRE(distances[l] <= (int32_t)packing.max_length);
    solver_list(solver, &question, rows + size, count_solution,
                &(Listener){.context = &(int){SOLUTIONS}}, &error);
    free(answers.solutions);
}

static void list_some(Solver *solver, uint8_t *rows)
{
    const Question question = {.jobs = 1};
    const Selection selection = {.max_depth = NO_DEPTH_LIMIT, .every = true};
    Error error;
    uint32_t count = 0;
    Survey *survey = survey_open(solver, &question, &selection, &error);
    if (survey && !survey_part(survey, 0, rows, &count, &error))
        count = 0;
    for (size_t i = 0; i < count; i++)
        REQUIRE(state_is_valid(solver->puzzle, rows + i * row_size(solver->puzzle)));
    survey_close(survey);
}

static bool is_quick(const Table *table)
{
    bool quick =
        table->puzzle->cells <= (table->method == METHOD_ADDITIVE ? 9 : MAX_QUICK_CELLS) &&
        (table->puzzle->exact_goal || puzzle_arrangements(table->puzzle) < MAX_QUICK_ENTRIES);
    for (uint32_t number = 0; number < table->plane_count; number++)
        quick &= table->planes[number].entry.entries < MAX_QUICK_ENTRIES;
    return quick;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t *file = malloc(size + 1);
    REQUIRE(file);
    reseal_table(memcpy(file, data, size), size);
    Table table;
    Error error;
    Solver *solver = table_read(&table, file, size, &error) && is_quick(&table)
                         ? solver_open(&table, &error)
                         : NULL;
    if (solver) {
        uint8_t *rows = calloc(PART_SIZE + LANES, row_size(table.puzzle));
        REQUIRE(rows);
        solve_some(solver, GIVEN_STARTS, rows);
        solve_some(solver, GIVEN_GOALS, rows);
        list_some(solver, rows);
        verify_table(&table, "fuzz", 1, &error);
        free(rows);
    }
    solver_close(solver);
    table_close(&table);
    free(file);
    return 0;
}
