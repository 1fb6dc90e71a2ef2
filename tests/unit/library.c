/* Tests the library through its public header. Buffers have their exact sizes, for the sanitizers.
 * `library-test` tests the contracts on bundled tables. `library-test TABLE` tests what must hold
 * for any table, and prints states with their distances. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/random.h"
#include "lib/solvetab.h"

#define CHECK(condition) check(condition, #condition, __LINE__)
#define WORKS(call) CHECK((call) == SOLVETAB_OK)
#define FAILS(call, status, text) CHECK((call) == (status) && strstr(solvetab_error(), text))

/* STATES are more than one of the library's batches, and no whole number of packs. Searches are
 * slow under a sanitizer, so they get few. */
enum { STATES = 1111, SEARCHED_STATES = 21, THREADS = 4, SCRAMBLE = 12 };

static void check(bool holds, const char *text, int line)
{
    if (holds)
        return;
    fprintf(stderr, "line %d: %s; the last error was: %s\n", line, text, solvetab_error());
    abort();
}

static void *allocate(size_t size)
{
    void *bytes = malloc(size);
    CHECK(bytes);
    return bytes;
}

/* Returns a buffer that has the file's bytes from `offset` on. */
static uint8_t *read_file(const char *path, size_t offset, size_t *size)
{
    FILE *file = fopen(path, "rb");
    CHECK(file && fseek(file, 0, SEEK_END) == 0);
    *size = (size_t)ftell(file);
    uint8_t *bytes = allocate(offset + *size);
    CHECK(fseek(file, 0, SEEK_SET) == 0 && fread(bytes + offset, 1, *size, file) == *size);
    fclose(file);
    return bytes;
}

typedef struct {
    solvetab_table *table;
    const uint8_t *states;
    size_t count;
    int32_t distances[STATES];
} Trial;

/* Every third state has two pieces exchanged, which may make it unsolvable. */
static uint8_t *scramble_states(const solvetab_table *table)
{
    const solvetab_puzzle *puzzle = solvetab_describe(table);
    uint8_t *states = allocate((size_t)STATES * puzzle->cells);
    uint64_t seed = 1;
    for (size_t i = 0; i < STATES; i++) {
        uint8_t *state = memcpy(states + i * puzzle->cells, puzzle->goal, puzzle->cells);
        if (i % 3 == 2) {
            state[0] = puzzle->goal[1];
            state[1] = puzzle->goal[0];
        }
        for (size_t step = 0; step < i % SCRAMBLE; step++) {
            const uint32_t move = (uint32_t)random_below(&seed, puzzle->move_count);
            const solvetab_status status = solvetab_move(table, move, state);
            CHECK(status == SOLVETAB_OK || status == SOLVETAB_ILLEGAL);
        }
    }
    return states;
}

static int32_t distance_of(solvetab_table *table, const solvetab_options *options,
                           const uint8_t *state)
{
    int32_t distance;
    WORKS(solvetab_solve(table, options, state, 1, &distance, NULL, 0));
    return distance;
}

static void replay(solvetab_table *table, const uint8_t *given, int32_t distance,
                   const uint8_t *moves)
{
    const solvetab_puzzle *puzzle = solvetab_describe(table);
    uint8_t *state = allocate(puzzle->cells);
    memcpy(state, puzzle->targets ? puzzle->goal : given, puzzle->cells);
    for (int32_t step = 0; step < (int32_t)puzzle->max_length; step++)
        CHECK(step < distance ? solvetab_move(table, moves[step], state) == SOLVETAB_OK
                              : moves[step] == SOLVETAB_NO_MOVE);
    if (distance >= 0)
        CHECK(puzzle->targets ? memcmp(state, given, puzzle->cells) == 0
                              : distance_of(table, NULL, state) == 0);
    free(state);
}

static void *run_trial(void *context)
{
    Trial *trial = context;
    solvetab_table *table = trial->table;
    const solvetab_puzzle *puzzle = solvetab_describe(table);
    const size_t room = puzzle->max_length;
    const size_t count = trial->count;
    uint8_t *moves = allocate(count * room);
    int32_t distances[STATES] = {0};
    CHECK(*solvetab_error() == '\0');
    WORKS(solvetab_solve(table, NULL, trial->states, count, trial->distances, NULL, 0));
    WORKS(solvetab_solve(table, &(solvetab_options){.threads = 2}, trial->states, count, distances,
                         moves, room));
    CHECK(memcmp(distances, trial->distances, sizeof distances) == 0);
    for (size_t i = 0; i < count; i += count / 20) {
        const uint8_t *state = trial->states + i * puzzle->cells;
        uint8_t hint;
        WORKS(solvetab_solve(table, NULL, state, 1, &distances[i], &hint, 1));
        CHECK(distances[i] == trial->distances[i] && hint == moves[i * room]);
        replay(table, state, distances[i], moves + i * room);
    }
    free(moves);
    return NULL;
}

/* An array must refuse just the states that a single call does, wherever they lie. */
static void test_changed_cells(solvetab_table *table, uint8_t *states)
{
    const size_t cells = solvetab_describe(table)->cells;
    enum { COUNT = 70 };
    int32_t distances[COUNT];
    for (size_t trial = 0; trial < 20 * cells; trial++) {
        uint8_t *state = states + trial % COUNT * cells;
        uint8_t *cell = state + trial % cells;
        const uint8_t kept = *cell;
        *cell = (uint8_t)(trial / cells - 4);
        const solvetab_status alone = solvetab_solve(table, NULL, state, 1, distances, NULL, 0);
        CHECK(alone == solvetab_solve(table, NULL, states, COUNT, distances, NULL, 0));
        CHECK(alone == SOLVETAB_INVALID || (alone == SOLVETAB_OK && *cell < 128));
        *cell = kept;
    }
}

/* The threads share a fresh table from memory that is not aligned. */
static void test_table(const char *path)
{
    static Trial trials[THREADS];
    pthread_t threads[THREADS];
    solvetab_table *mapped;
    solvetab_table *shared;
    size_t size;
    uint8_t *bytes = read_file(path, 1, &size);
    WORKS(solvetab_open(path, &mapped));
    WORKS(solvetab_open_memory(bytes + 1, size, &shared));
    uint8_t *states = scramble_states(mapped);
    const bool searches = solvetab_describe(mapped)->searches;
    const size_t count = searches ? SEARCHED_STATES : STATES;
    for (size_t i = 0; i < THREADS; i++) {
        trials[i] = (Trial){.table = i == 0 ? mapped : shared, .states = states, .count = count};
        CHECK(pthread_create(&threads[i], NULL, run_trial, &trials[i]) == 0);
    }
    for (size_t i = 0; i < THREADS; i++) {
        CHECK(pthread_join(threads[i], NULL) == 0);
        CHECK(memcmp(trials[i].distances, trials->distances, sizeof trials->distances) == 0);
    }
    if (!searches)
        test_changed_cells(mapped, states);
    for (size_t i = 0, cells = solvetab_describe(mapped)->cells; i < count; i++) {
        for (size_t cell = 0; cell < cells; cell++)
            printf("%u%c", states[i * cells + cell], cell + 1 < cells ? ' ' : '\t');
        printf("%d\n", trials->distances[i]);
    }
    solvetab_close(shared);
    solvetab_close(mapped);
    free(states);
    free(bytes);
}

static void test_bad_tables(void)
{
    solvetab_table *table;
    size_t size;
    uint8_t *bytes = read_file("8puzzle.table", 0, &size);
    FAILS(solvetab_open("9puzzle", &table), SOLVETAB_NO_FILE, "no table named '9puzzle'");
    FAILS(solvetab_open("./absent", &table), SOLVETAB_NO_FILE, "./absent.table: ");
    FAILS(solvetab_open("./", &table), SOLVETAB_DAMAGED, "not a table");
    FAILS(solvetab_open_memory(NULL, 0, &table), SOLVETAB_DAMAGED, "not a table");
    FAILS(solvetab_open_memory(bytes + 1, size - 1, &table), SOLVETAB_DAMAGED, "not a table");
    FAILS(solvetab_open_memory(bytes, size - 1, &table), SOLVETAB_DAMAGED, "cut short");
    CHECK(!table);
    solvetab_close(table);

    int32_t distances[STATES];
    bytes[size / 2] ^= 1;
    WORKS(solvetab_open_memory(bytes, size, &table));
    uint8_t *states = scramble_states(table);
    FAILS(solvetab_solve(table, NULL, states, STATES, distances, NULL, 0), SOLVETAB_DAMAGED,
          "a block fails its check");
    solvetab_close(table);

    /* Calls for one state, however many, read only their own blocks; loading reads them all. */
    WORKS(solvetab_open_memory(bytes, size, &table));
    for (size_t call = 0; call < 5000; call++)
        WORKS(solvetab_solve(table, NULL, states, 1, distances, NULL, 0));
    FAILS(solvetab_load(table), SOLVETAB_DAMAGED, "a block fails its check");
    solvetab_close(table);
    free(states);
    free(bytes);
}

static solvetab_status parse(const solvetab_table *table, const char *text, uint8_t *state)
{
    char *exact = strdup(text);
    CHECK(exact);
    const solvetab_status status = solvetab_parse(table, exact, state);
    free(exact);
    return status;
}

static void test_states_and_moves(solvetab_table *table)
{
    const solvetab_puzzle *puzzle = solvetab_describe(table);
    uint8_t state[9];
    CHECK(puzzle->cells == 9 && puzzle->move_count == 4 && !puzzle->targets);
    CHECK(strcmp(puzzle->move_names[2], "R") == 0);
    WORKS(parse(table, "[[1, 2, 3], [4, 5, 6], [7, 0, 8]]", state));
    FAILS(parse(table, "103425776", state), SOLVETAB_INVALID, "tile 7 appears twice");
    FAILS(parse(table, "", state), SOLVETAB_INVALID, "expected 9 cells");
    FAILS(solvetab_move(table, 0, state), SOLVETAB_ILLEGAL, "D can't be made");
    FAILS(solvetab_move(table, 4, state), SOLVETAB_INVALID, "no move 4");
    WORKS(solvetab_move(table, 2, state));
    CHECK(memcmp(state, puzzle->goal, sizeof state) == 0);
    state[8] = 9;
    FAILS(solvetab_move(table, 1, state), SOLVETAB_INVALID, "no tile 9");

    int32_t distances[STATES];
    uint8_t *states = scramble_states(table);
    memcpy(states + 1100 * sizeof state, state, sizeof state);
    FAILS(solvetab_solve(table, NULL, states, STATES, distances, NULL, 0), SOLVETAB_INVALID,
          "states[1100]: there is no tile 9");
    WORKS(solvetab_solve(table, NULL, NULL, 0, NULL, NULL, 0));
    free(states);
}

static void test_options(solvetab_table *table)
{
    static const uint8_t wrong[9];
    uint8_t start[9];
    uint8_t goal[9];
    uint8_t moves[4];
    int32_t distance;
    WORKS(parse(table, "283164705", start));
    WORKS(parse(table, "snail", goal));
    CHECK(distance_of(table, NULL, start) == SOLVETAB_UNSOLVABLE);
    WORKS(solvetab_solve(table, &(solvetab_options){.to = goal}, start, 1, &distance, moves, 4));
    CHECK(distance == 5 && memcmp(moves, "\3\3\1\0", 4) == 0);
    WORKS(solvetab_solve(table, &(solvetab_options){.from = goal}, start, 1, &distance, moves, 4));
    CHECK(distance == 5 && memcmp(moves, "\1\3\2\0", 4) == 0);
    CHECK(distance_of(table, &(solvetab_options){.to = goal, .max_depth = 4}, start) == -2 - 4);
    CHECK(distance_of(table, &(solvetab_options){.to = goal, .max_depth = UINT32_MAX}, start) == 5);

    const solvetab_options bad[] = {{.to = goal, .from = goal}, {.to = wrong}, {.seconds = -1}};
    const char *const causes[] = {"not both", "to: tile 0 appears 9 times", "limit on time"};
    for (size_t i = 0; i < LENGTH(bad); i++)
        FAILS(solvetab_solve(table, &bad[i], start, 1, &distance, NULL, 0), SOLVETAB_INVALID,
              causes[i]);
}

static void test_board(const char *name, bool searches)
{
    solvetab_table *table;
    WORKS(solvetab_open(name, &table));
    CHECK(solvetab_describe(table)->searches == searches);
    test_states_and_moves(table);
    test_options(table);
    WORKS(solvetab_load(table));
    test_options(table);
    solvetab_close(table);
}

static void test_partial_goal(void)
{
    solvetab_table *table;
    int32_t distance;
    WORKS(solvetab_open("./listed", &table));
    const uint8_t *goal = solvetab_describe(table)->goal;
    FAILS(solvetab_solve(table, &(solvetab_options){.to = goal}, goal, 1, &distance, NULL, 0),
          SOLVETAB_UNSUPPORTED, "only its own goal");
    solvetab_close(table);
}

/* No search with such small patterns could ever solve this board, so only the limit ends it. */
static void test_time_limit(void)
{
    solvetab_table *table;
    uint8_t state[25] = {0};
    WORKS(solvetab_open("./hopeless", &table));
    for (size_t cell = 1; cell < sizeof state; cell++)
        state[cell] = (uint8_t)(sizeof state - cell);
    CHECK(distance_of(table, &(solvetab_options){.seconds = 0.01}, state) < SOLVETAB_UNSOLVABLE);
    solvetab_close(table);
}

int main(int argc, char **argv)
{
    if (argc == 2) {
        test_table(argv[1]);
        return EXIT_SUCCESS;
    }
    test_bad_tables();
    test_board("8puzzle", false);
    test_board("patterns.table", true);
    test_partial_goal();
    test_time_limit();
    return EXIT_SUCCESS;
}
