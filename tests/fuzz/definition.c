/* Any text is refused with a cause, or is a puzzle. */
#include "lib/definition/definition.h"
#include "lib/base/bits.h"
#include "tests/fuzz/target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const Definition definition = {.text = (const char *)data,
                                   .size = size,
                                   .kept_moves = size % 7 ? "" : "U2,R",
                                   .quarter = size % 3 == 0};
    Error error = {.text = ""};
    Puzzle *puzzle = definition_parse(&definition, "fuzz", &error);
    REQUIRE(puzzle ? state_is_valid(puzzle, puzzle->solved) : strncmp(error.text, "fuzz:", 5) == 0);
    puzzle_free(puzzle);
    return 0;
}
