#include "lib/puzzle/pack.h"

#include <assert.h>
#include <stdlib.h>

Pack *packs_allocate(const Puzzle *puzzle, size_t count)
{
    return aligned_alloc(LANES, count * row_size(puzzle) * LANES);
}

/* Flips a square of 16 by 16 bytes about its diagonal. A perfect shuffle of all 256 bytes rotates
 * the eight bits of their positions by one, so four shuffles exchange row and column. */
INLINE void transpose(Vector *square)
{
#pragma GCC unroll 4
    for (size_t round = 0; round < 4; round++) {
        Vector next[VECTOR_SIZE];
#pragma GCC unroll 8
        for (size_t i = 0; i < VECTOR_SIZE / 2; i++) {
            next[2 * i] = vector_zip_low(square[i], square[i + VECTOR_SIZE / 2]);
            next[2 * i + 1] = vector_zip_high(square[i], square[i + VECTOR_SIZE / 2]);
        }
#pragma GCC unroll 16
        for (size_t i = 0; i < VECTOR_SIZE; i++)
            square[i] = next[i];
    }
}

/* With no list, the rows are taken in order. */
INLINE void load_rows(uint64_t vectors, Pack *pack, const uint8_t *rows, size_t pitch,
                      const uint16_t *list)
{
    for (; vectors; vectors &= vectors - 1)
        for (size_t lane = 0; lane < LANES; lane += VECTOR_SIZE) {
            const size_t cell = (size_t)lowest_bit(vectors) * VECTOR_SIZE;
            Vector square[VECTOR_SIZE];
#pragma GCC unroll 16
            for (size_t i = 0; i < VECTOR_SIZE; i++)
                square[i] = vector_load(rows + cell + (list ? list[lane + i] : lane + i) * pitch);
            transpose(square);
#pragma GCC unroll 16
            for (size_t i = 0; i < VECTOR_SIZE; i++)
                vector_store(pack[cell + i].lane + lane, square[i]);
        }
}

INLINE void fill_lanes(size_t cells, Pack *pack, const uint8_t *state)
{
    for (size_t cell = 0; cell < cells; cell++) {
        const uint8_t value = state[cell];
        EACH_LANE (l)
            pack[cell].lane[l] = value;
    }
}

INLINE void pack_load_body(size_t cells, Pack *pack, const uint8_t *rows, size_t pitch)
{
    assert(pitch == 0 || pitch >= cells);
    if (pitch == 0)
        fill_lanes(cells, pack, rows);
    else
        load_rows(all_vectors(cells), pack, rows, pitch, NULL);
}
VECTORIZED(extern, pack_load, (size_t cells, Pack *pack, const uint8_t *rows, size_t pitch),
           (cells, pack, rows, pitch))

INLINE void pack_gather_body(uint64_t vectors, Pack *pack, const uint8_t *rows, size_t pitch,
                             const uint16_t *list)
{
    assert(list);
    load_rows(vectors, pack, rows, pitch, list);
}
VECTORIZED(extern, pack_gather,
           (uint64_t vectors, Pack *pack, const uint8_t *rows, size_t pitch, const uint16_t *list),
           (vectors, pack, rows, pitch, list))

INLINE void pack_store_body(size_t cells, const Pack *pack, uint8_t *rows, size_t pitch)
{
    assert(pitch >= round_up(cells, VECTOR_SIZE));
    for (size_t cell = 0; cell < cells; cell += VECTOR_SIZE)
        for (size_t lane = 0; lane < LANES; lane += VECTOR_SIZE) {
            Vector square[VECTOR_SIZE];
#pragma GCC unroll 16
            for (size_t i = 0; i < VECTOR_SIZE; i++)
                square[i] =
                    cell + i < cells ? vector_load(pack[cell + i].lane + lane) : (Vector){0};
            transpose(square);
#pragma GCC unroll 16
            for (size_t i = 0; i < VECTOR_SIZE; i++)
                vector_store(rows + cell + (lane + i) * pitch, square[i]);
        }
}
VECTORIZED(extern, pack_store, (size_t cells, const Pack *pack, uint8_t *rows, size_t pitch),
           (cells, pack, rows, pitch))

void pack_fill(const Puzzle *puzzle, Pack *pack, const uint8_t *state)
{
    pack_load(puzzle->cells, pack, state, 0);
}

void pack_get(const Puzzle *puzzle, const Pack *pack, size_t lane, uint8_t *state)
{
    for (size_t cell = 0, cells = puzzle->cells; cell < cells; cell++)
        state[cell] = pack[cell].lane[lane];
}

void pack_set(const Puzzle *puzzle, Pack *pack, size_t lane, const uint8_t *state)
{
    for (size_t cell = 0, cells = puzzle->cells; cell < cells; cell++)
        pack[cell].lane[lane] = state[cell];
}

INLINE void pack_find_blank_body(const Puzzle *puzzle, const Pack *pack, Lanes blank)
{
    Lanes found = {0};
    for (uint32_t cell = 1; cell < puzzle->cells; cell++)
        EACH_LANE (l)
            found[l] |= flag(pack[cell].lane[l] == 0) & (uint8_t)cell;
    memcpy(blank, found, LANES);
}
VECTORIZED(extern, pack_find_blank, (const Puzzle *puzzle, const Pack *pack, Lanes blank),
           (puzzle, pack, blank))

/* A set has only so many slots, so if each of its pieces is there often enough, no other is. */
INLINE void pack_find_invalid_body(const Puzzle *puzzle, const Pack *pack, Lanes invalid)
{
    Lanes wrong = {0};
    uint8_t due[256] = {0};
    for (const Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++) {
        const size_t count = set->pieces;
        const uint8_t *solved = puzzle->solved + set->first;
        const Pack *slots = pack + set->first;
        for (size_t i = 0; i < count; i++)
            due[solved[i]]++;
        for (size_t i = 0; i < count; i++) {
            const uint8_t piece = solved[i];
            const uint8_t copies = due[piece];
            Lanes found = {0};
            due[piece] = 0;
            for (size_t slot = 0; copies > 0 && slot < count; slot++)
                EACH_LANE (l)
                    found[l] -= flag(slots[slot].lane[l] == piece);
            EACH_LANE (l)
                wrong[l] |= flag(found[l] != copies);
        }
        const uint8_t modulus = set->orientations;
        for (size_t i = 0; modulus > 1 && i < count; i++)
            EACH_LANE (l)
                wrong[l] |= flag(slots[count + i].lane[l] >= modulus);
    }
    memcpy(invalid, wrong, LANES);
}
VECTORIZED(extern, pack_find_invalid, (const Puzzle *puzzle, const Pack *pack, Lanes invalid),
           (puzzle, pack, invalid))

INLINE void pack_find_goals_body(const Puzzle *puzzle, const Pack *pack, Lanes arrived)
{
    memset(arrived, 0, LANES);
    for (const Goal *goal = puzzle->goals; goal < puzzle->goals + puzzle->goal_count; goal++) {
        Lanes differs = {0};
        for (uint32_t cell = 0; cell < puzzle->cells; cell++) {
            const uint8_t value = goal->cells[cell];
            const uint8_t mask = goal->mask[cell];
            EACH_LANE (l)
                differs[l] |= (pack[cell].lane[l] ^ value) & mask;
        }
        EACH_LANE (l)
            arrived[l] |= flag(differs[l] == 0);
    }
    for (uint32_t i = 0; i < puzzle->illegal_count; i++) {
        const Illegal illegal = puzzle->illegals[i];
        EACH_LANE (l)
            arrived[l] &= flag(pack[illegal.cell].lane[l] != illegal.piece);
    }
}
VECTORIZED(extern, pack_find_goals, (const Puzzle *puzzle, const Pack *pack, Lanes arrived),
           (puzzle, pack, arrived))

/* For each cell of a set, finds values[slot] at the slot where keys[slot] is that cell's piece. */
INLINE void match_pieces(const Pack *pieces, const Pack *keys, const Pack *values, size_t slots,
                         Pack *found)
{
    /* Two cells at a time share their loads. */
    for (size_t cell = 0; cell < slots; cell += 2) {
        const size_t next = MIN(cell + 1, slots - 1);
        Lanes first = {0};
        Lanes second = {0};
#pragma GCC unroll 4
        for (size_t slot = 0; slot < slots; slot++)
            EACH_LANE (l) {
                const uint8_t value = values[slot].lane[l];
                first[l] = keys[slot].lane[l] == pieces[cell].lane[l] ? value : first[l];
                second[l] = keys[slot].lane[l] == pieces[next].lane[l] ? value : second[l];
            }
        EACH_LANE (l) {
            found[cell].lane[l] = first[l];
            found[next].lane[l] = second[l];
        }
    }
}

INLINE void pack_rename_body(const Puzzle *puzzle, const Pack *states, const Pack *from,
                             const Pack *to, Pack *renamed)
{
    for (const Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++) {
        const size_t count = set->pieces;
        const size_t twists = set->first + count;
        const uint8_t modulus = set->orientations;
        const Pack *pieces = states + set->first;
        const Pack *keys = from + set->first;
        Pack *spare = renamed + set->first;
        if (modulus > 1) {
            /* What each slot's piece gains in twist waits where the new pieces will go. */
            for (size_t i = 0; i < count; i++)
                EACH_LANE (l)
                    spare[i].lane[l] =
                        wrap((uint8_t)(to[twists + i].lane[l] + modulus - from[twists + i].lane[l]),
                             modulus);
            match_pieces(pieces, keys, spare, count, renamed + twists);
            for (size_t cell = twists; cell < twists + count; cell++)
                EACH_LANE (l)
                    renamed[cell].lane[l] =
                        wrap((uint8_t)(renamed[cell].lane[l] + states[cell].lane[l]), modulus);
        }
        match_pieces(pieces, keys, to + set->first, count, renamed + set->first);
    }
}
VECTORIZED(extern, pack_rename,
           (const Puzzle *puzzle, const Pack *states, const Pack *from, const Pack *to,
            Pack *renamed),
           (puzzle, states, from, to, renamed))
