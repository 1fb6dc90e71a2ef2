/* Any bytes, with their checksums made valid, are refused or can be read, solved from and verified
 * with no crash and no endless loop. */
#include "gen/verify/verify.h"
#include "query/solve/every.h"
#include "tests/fuzz/target.h"
#include "tests/unit/forge.h"

enum { MAX_QUICK_ENTRIES = 1 << 16, MAX_QUICK_CELLS = 6, MAX_QUICK_DEPTH = 64 };

static void check_length(void *solver, uint32_t record, const Answers *answer)
{
    (void)record;
    REQUIRE(*answer->distances >= UNSOLVABLE &&
            *answer->distances <= (int32_t)((Solver *)solver)->packing.max_length);
}

static void solve_some(Table *table, Given given)
{
    const Puzzle *puzzle = table->puzzle;
    State states[LANES];
    for (uint32_t l = 0; l < LANES; l++) {
        memcpy(states[l], l ? states[l - 1] : puzzle->solved, sizeof(State));
        state_move(puzzle, l * l / 3 % puzzle->move_count, states[l]);
    }
    Frame frame;
    Solver solver;
    Error error;
    if (!frame_start(&frame, table, given, puzzle->solved, &error))
        return;
    solver_start(&solver, table, &frame, 1);
    int32_t distances[LANES];
    const Answers answers = {solver.packing, distances,
                             calloc((size_t)LANES * solver.packing.words, sizeof(uint64_t))};
    solver_solve(&solver, states[0], sizeof(State), 4, &answers);
    for (uint32_t l = 0; l < 4 && !table_is_damaged(table); l++)
        check_length(&solver, l, &(Answers){.distances = distances + l});
    if (table_is_full(table) && solver.packing.max_length < MAX_QUICK_DEPTH)
        visit_every_solution(&solver, states[0], sizeof(State), 2, check_length, &solver);
    free(answers.solutions);
    solver_free(&solver);
    frame_free(&frame);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t *file = malloc(size + 1);
    REQUIRE(file);
    reseal_table(memcpy(file, data, size), size);
    Table table;
    Error error;
    if (table_read(&table, file, size, &error) &&
        (table_is_full(&table) ? index_entries(table.index) < MAX_QUICK_ENTRIES
                               : table.puzzle->cells <= MAX_QUICK_CELLS)) {
        solve_some(&table, GIVEN_STARTS);
        solve_some(&table, GIVEN_GOALS);
        verify_table(&table, "fuzz", 1, &error);
    }
    table_close(&table);
    free(file);
    return 0;
}
