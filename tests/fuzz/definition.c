/* Any text is refused with a cause, or is a puzzle that can be stored and read back. What follows
 * the text's last # is also played on that puzzle as a sequence. */
#include "lib/definition/definition.h"
#include "lib/notation/sequence.h"
#include "lib/puzzle/power.h"
#include "lib/puzzle/stickers.h"
#include "lib/table/stored_puzzle.h"
#include "tests/fuzz/target.h"

/* Stickers give back the state that they were painted from. */
static void check_stickers(const Puzzle *puzzle, const uint8_t *state)
{
    uint8_t colours[MAX_STICKERS];
    State read;
    Error error;
    state_paint(puzzle, puzzle->solved, state, colours);
    REQUIRE(state_from_colours(puzzle, puzzle->solved, colours, COLOUR_LETTERS, read, &error) &&
            memcmp(read, state, puzzle->cells) == 0);
}

/* Any text is a sequence that leaves a valid state, or gets a cause. */
static void check_sequence(const Puzzle *puzzle, const uint8_t *data, size_t size)
{
    static MoveReader reader;
    char line[64 + sizeof(uint64_t)] = "";
    const size_t length = MIN(size, 64);
    memcpy(line, data + size - length, length);
    const char *start = line + length;
    while (start > line && start[-1] != '#')
        start--;
    move_reader_start(&reader, puzzle, (Notation)(size % 3), size % 2);
    for (int is_answer = 0; is_answer < 2; is_answer++) {
        State state;
        memcpy(state, puzzle->solved, sizeof state);
        const Text text = {start, line + length};
        Error cause;
        if (is_answer)
            replay_answer(&reader, text, state);
        else
            scramble_play(&reader, text, state, &cause);
        REQUIRE(state_is_valid(puzzle, state));
        if (puzzle->stickers)
            check_stickers(puzzle, state);
    }
}

/* A puzzle comes back as it was stored. With a byte changed, it is refused or is still a puzzle. */
static void check_stored(const Puzzle *puzzle, const uint8_t *data, size_t size)
{
    Error error;
    size_t stored_size;
    size_t again_size;
    uint8_t *stored = puzzle_encode(puzzle, &stored_size);
    Puzzle *decoded = stored ? puzzle_decode(stored, stored_size, &error) : NULL;
    REQUIRE(decoded && puzzle_same(puzzle, decoded));
    uint8_t *again = puzzle_encode(decoded, &again_size);
    REQUIRE(again && again_size == stored_size && memcmp(stored, again, stored_size) == 0);
    for (uint32_t move = 0; move < puzzle->move_count; move++)
        REQUIRE(strcmp(puzzle->moves[move].name, decoded->moves[move].name) == 0 &&
                move_same_effect(puzzle, &puzzle->moves[move], &decoded->moves[move]));
    puzzle_free(decoded);
    stored[(size * 31 + data[size - 1]) % stored_size] ^= (uint8_t)(1U << data[size / 2] % 8);
    decoded = puzzle_decode(stored, stored_size, &error);
    REQUIRE(decoded || error.code == ERROR_DAMAGED);
    if (decoded)
        check_sequence(decoded, data, size);
    puzzle_free(decoded);
    free(again);
    free(stored);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const Definition definition = {.text = (const char *)data,
                                   .size = size,
                                   .kept_moves = size % 7 ? "" : "U2,R",
                                   .quarter = size % 3 == 0,
                                   .multi_tile = size % 13 == 0,
                                   .version_1 = size % 17 == 0};
    Error error = {.text = ""};
    Puzzle *puzzle = definition_parse(&definition, "fuzz", &error);
    REQUIRE(puzzle ? state_is_valid(puzzle, puzzle->solved) : strncmp(error.text, "fuzz:", 5) == 0);
    if (puzzle) {
        check_sequence(puzzle, data, size);
        check_stored(puzzle, data, size);
    }
    puzzle_free(puzzle);
    return 0;
}
