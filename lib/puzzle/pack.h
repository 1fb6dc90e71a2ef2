/* The two ways to hold many states.
 *
 * Rows: each state's cells lie together, padded to `row_size`. Input, output and searches use
 * these. A pack: LANES states side by side, so that one instruction handles a cell of them all.
 * Every lane holds a valid state, even where fewer are needed. */
#pragma once

#include "lib/base/lanes.h"
#include "lib/base/vector.h"
#include "lib/puzzle/puzzle.h"

/* A pack is `row_size` of these: pack[cell].lane[l] is that cell of state l. */
typedef struct {
    _Alignas(LANES) Lanes lane;
} Pack;

INLINE size_t row_size(const Puzzle *puzzle)
{
    return round_up(puzzle->cells, VECTOR_SIZE);
}

/* Returns `to`. Most rows are a vector or two, for which a call of memcpy takes longer. */
INLINE uint8_t *row_copy(const Puzzle *puzzle, uint8_t *to, const uint8_t *from)
{
    vector_store(to, vector_load(from));
    if (puzzle->cells > VECTOR_SIZE)
        memcpy(to, from, row_size(puzzle));
    return to;
}

/* Returns room for `count` packs, one after the other, to free(); NULL when out of memory. */
Pack *packs_allocate(const Puzzle *puzzle, size_t count);

/* The pack that lies `number` places further on. */
INLINE Pack *pack_at(const Puzzle *puzzle, Pack *packs, size_t number)
{
    return packs + number * row_size(puzzle);
}

INLINE void pack_copy(const Puzzle *puzzle, Pack *to, const Pack *from)
{
    memcpy(to, from, puzzle->cells * sizeof *to);
}

/* Loads a pack from LANES rows that lie `pitch` bytes apart, and stores it there. Rows to be loaded
 * may overlap in their padding, and with a pitch of 0 they are all one. */
void pack_load(size_t cells, Pack *pack, const uint8_t *rows, size_t pitch);
void pack_store(size_t cells, const Pack *pack, uint8_t *rows, size_t pitch);

/* Loads the LANES rows that `list` numbers. Bit v of `vectors` asks for cells 16v to 16v + 15. */
void pack_gather(uint64_t vectors, Pack *pack, const uint8_t *rows, size_t pitch,
                 const uint16_t *list);

INLINE uint64_t all_vectors(size_t cells)
{
    return UINT64_MAX >> (64 - divide_up(cells, VECTOR_SIZE));
}

/* Puts one state in every lane. */
void pack_fill(const Puzzle *puzzle, Pack *pack, const uint8_t *state);

void pack_get(const Puzzle *puzzle, const Pack *pack, size_t lane, uint8_t *state);
void pack_set(const Puzzle *puzzle, Pack *pack, size_t lane, const uint8_t *state);

/* Overwrites the flagged lanes of `to` with those of `from`. */
INLINE void pack_blend(const Puzzle *puzzle, Pack *to, const Pack *from, const Lanes which)
{
    for (size_t cell = 0, cells = puzzle->cells; cell < cells; cell++)
        EACH_LANE (l)
            to[cell].lane[l] ^= which[l] & (to[cell].lane[l] ^ from[cell].lane[l]);
}

void pack_find_blank(const Puzzle *puzzle, const Pack *pack, Lanes blank);

/* Flags the lanes that state_is_valid would refuse. Here alone, a lane may hold any bytes. */
void pack_find_invalid(const Puzzle *puzzle, const Pack *pack, Lanes invalid);

/* Flags the lanes that are at one of the puzzle's goals. */
void pack_find_goals(const Puzzle *puzzle, const Pack *pack, Lanes arrived);

/* Renames and retwists the distinct pieces of `states` in the way that turns `from` into `to`.
 * The moves that led from a state to `from` then lead from the renamed state to `to`. */
void pack_rename(const Puzzle *puzzle, const Pack *states, const Pack *from, const Pack *to,
                 Pack *renamed);

/* Sets found[l] to table[values[l]], for values up to `largest`. The table is read in whole
 * vectors, and `found` may be `values`. */
INLINE void lanes_look_up(const uint8_t *table, size_t largest, const Lanes values, Lanes found)
{
#pragma GCC unroll 4
    for (size_t lane = 0; lane < LANES; lane += VECTOR_SIZE) {
        const Vector places = vector_load(values + lane);
        Vector result = vector_look_up(vector_load(table), places);
        for (size_t start = VECTOR_SIZE; start <= largest; start += VECTOR_SIZE) {
            const Vector here = (Vector)((places & 0xF0) == (uint8_t)start);
            result = (result & ~here) | (vector_look_up(vector_load(table + start), places) & here);
        }
        vector_store(found + lane, result);
    }
}
