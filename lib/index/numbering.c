#include "lib/index/numbering.h"

void *numbering_create(const NumberingKind *kind, const Puzzle *puzzle, size_t size)
{
    Arena arena = {0};
    Numbering *numbering = arena_allocate(&arena, 1, size);
    if (numbering)
        *numbering = (Numbering){.arena = arena, .kind = kind, .puzzle = puzzle, .runs = 1};
    return numbering;
}

void numbering_free(Numbering *numbering)
{
    if (!numbering)
        return;
    if (numbering->kind->release)
        numbering->kind->release(numbering);
    Arena arena = numbering->arena;
    arena_free(&arena);
}

INLINE void numbering_rank_body(const Numbering *numbering, const Pack *states,
                                const uint8_t *homes, uint64_t *entries, uint8_t *placed,
                                Pack *scratch)
{
    Places places;
    numbering->kind->rank(numbering, states, homes, &places, scratch);
    places_to_entries(numbering, &places, entries);
    if (placed)
        memcpy(placed, places.placed, LANES);
}
VECTORIZED(extern, numbering_rank,
           (const Numbering *numbering, const Pack *states, const uint8_t *homes, uint64_t *entries,
            uint8_t *placed, Pack *scratch),
           (numbering, states, homes, entries, placed, scratch))

void numbering_unrank(const Numbering *numbering, const uint64_t *entries, Pack *states,
                      Lanes homes, Pack *scratch)
{
    const uint32_t stride = numbering->stride;
    Places places;
    /* Neighbouring entries mostly share a row, which saves the division. */
    for (uint64_t l = 0, row = 0; l < LANES; l++) {
        if (entries[l] - row * stride >= stride)
            row = stride == 1 ? entries[l] : entries[l] / stride;
        places.at[ROW][l] = (uint32_t)row;
        places.at[COLUMN][l] = (uint32_t)(entries[l] - row * stride);
    }
    numbering->kind->unrank(numbering, &places, states, homes, scratch);
}

INLINE void goals_at_homes_body(const Puzzle *puzzle, const Lanes homes, Pack *goals)
{
    const uint32_t blank = state_blank(puzzle->solved);
    uint8_t previous = 0;
    for (uint32_t cell = 0; cell < puzzle->cells; cell++) {
        const uint8_t tile = puzzle->solved[cell + (cell >= blank)];
        EACH_LANE (l)
            goals[cell].lane[l] = (flag((uint8_t)cell < homes[l]) & tile) |
                                  (flag((uint8_t)cell > homes[l]) & previous);
        previous = tile;
    }
}
VECTORIZED(extern, goals_at_homes, (const Puzzle *puzzle, const Lanes homes, Pack *goals),
           (puzzle, homes, goals))
