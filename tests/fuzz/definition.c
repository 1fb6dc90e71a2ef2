/* Any text is refused with a cause, or is a puzzle whose index numbers its states both ways. */
#include "lib/definition/definition.h"
#include "gen/search/layout.h"
#include "tests/fuzz/target.h"

static void check_index(const Index *index)
{
    const Puzzle *puzzle = index->puzzle;
    State state;
    Pack states;
    Pack again;
    Places places;
    memcpy(state, puzzle->solved, sizeof state);
    pack_fill(puzzle, &states, state);
    pack_fill(puzzle, &again, state);
    for (uint32_t l = 0; l < LANES; l++) {
        state_move(puzzle, l * l / 3 % puzzle->move_count, state);
        REQUIRE(state_is_valid(puzzle, state));
        pack_set(puzzle, &states, l, state);
    }
    index_rank(index, &states, &places);
    for (size_t l = 0; l < LANES; l++) {
        REQUIRE(places.placed[l] && index_entry(index, &places, l) < index_entries(index));
        index_unrank(index, places.at[ROW][l], places.at[COLUMN][l], &again, l);
    }
    REQUIRE(memcmp(states.cell, again.cell, (size_t)puzzle->cells * LANES) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const Definition definition = {.text = (const char *)data,
                                   .size = size,
                                   .kept_moves = size % 7 ? "" : "U2,R",
                                   .quarter = size % 3 == 0};
    Error error = {0};
    Puzzle *puzzle = definition_parse(&definition, "fuzz", &error);
    REQUIRE(puzzle || strncmp(error.text, "fuzz:", 5) == 0);
    Index *index = puzzle ? index_analyse(puzzle) : NULL;
    if (index) {
        const Layout layout = choose_layout(index);
        if (index_arrange(index, &layout))
            check_index(index);
    }
    index_free(index);
    free(puzzle);
    return 0;
}
