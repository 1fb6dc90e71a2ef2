#include "lib/puzzle/pack.h"

#include <assert.h>
#include <stdlib.h>

#ifdef __x86_64__
#include <immintrin.h>
#endif

Pack *packs_allocate(const Puzzle *puzzle, size_t count)
{
    return aligned_alloc(LANES, count * row_size(puzzle) * LANES);
}

/* Flips a square of 16 by 16 bytes about its diagonal. A perfect shuffle of all 256 bytes rotates
 * the eight bits of their positions by one, so four shuffles exchange row and column. */
#define TRANSPOSE(square, zip_low, zip_high)                                                       \
    _Pragma("GCC unroll 4") for (size_t round = 0; round < 4; round++)                             \
    {                                                                                              \
        __typeof__(square) next;                                                                   \
        _Pragma("GCC unroll 8") for (size_t i = 0; i < VECTOR_SIZE / 2; i++)                       \
        {                                                                                          \
            next[2 * i] = zip_low((square)[i], (square)[i + VECTOR_SIZE / 2]);                     \
            next[2 * i + 1] = zip_high((square)[i], (square)[i + VECTOR_SIZE / 2]);                \
        }                                                                                          \
        _Pragma("GCC unroll 16") for (size_t i = 0; i < VECTOR_SIZE; i++)(square)[i] = next[i];    \
    }

/* With no list, the rows are taken in order. */
INLINE const uint8_t *row_at(const uint8_t *rows, size_t pitch, const uint16_t *list, size_t lane)
{
    return rows + (list ? list[lane] : lane) * pitch;
}

#ifdef __x86_64__
/* Two squares at a time, one in each half of the registers. Where only a few `cells` are wanted,
 * the compiler drops the shuffles that lead to the others. */
AVX2 INLINE void load_wide(size_t cells, Pack *pack, const uint8_t *rows, size_t pitch,
                           const uint16_t *list)
{
    for (size_t lane = 0; lane < LANES; lane += sizeof(__m256i)) {
        __m256i square[VECTOR_SIZE];
#pragma GCC unroll 16
        for (size_t i = 0; i < VECTOR_SIZE; i++)
            square[i] =
                _mm256_loadu2_m128i((const void *)row_at(rows, pitch, list, lane + i + VECTOR_SIZE),
                                    (const void *)row_at(rows, pitch, list, lane + i));
        TRANSPOSE(square, _mm256_unpacklo_epi8, _mm256_unpackhi_epi8)
#pragma GCC unroll 16
        for (size_t i = 0; i < cells; i++)
            memcpy(pack[i].lane + lane, &square[i], sizeof *square);
    }
}

AVX2 static void load_vector_avx2(size_t cells, Pack *pack, const uint8_t *rows, size_t pitch,
                                  const uint16_t *list)
{
    if (list)
        load_wide(VECTOR_SIZE, pack, rows, pitch, list);
    else if (cells <= 8)
        load_wide(8, pack, rows, pitch, NULL);
    else if (cells <= 10)
        load_wide(10, pack, rows, pitch, NULL);
    else
        load_wide(VECTOR_SIZE, pack, rows, pitch, NULL);
}
#endif

/* Loads the first vector of each row, or at least its first `cells`. */
static void load_vector(size_t cells, Pack *pack, const uint8_t *rows, size_t pitch,
                        const uint16_t *list)
{
#ifdef __x86_64__
    if (vectors_available() >= VECTORS_AVX2) {
        load_vector_avx2(cells, pack, rows, pitch, list);
        return;
    }
#endif
    (void)cells;
    for (size_t lane = 0; lane < LANES; lane += VECTOR_SIZE) {
        Vector square[VECTOR_SIZE];
#pragma GCC unroll 16
        for (size_t i = 0; i < VECTOR_SIZE; i++)
            square[i] = vector_load(row_at(rows, pitch, list, lane + i));
        TRANSPOSE(square, vector_zip_low, vector_zip_high)
#pragma GCC unroll 16
        for (size_t i = 0; i < VECTOR_SIZE; i++)
            vector_store(pack[i].lane + lane, square[i]);
    }
}

INLINE void fill_lanes_body(size_t cells, Pack *pack, const uint8_t *state)
{
    for (size_t cell = 0; cell < cells; cell++) {
        const uint8_t value = state[cell];
        EACH_LANE (l)
            pack[cell].lane[l] = value;
    }
}
VECTORIZED(static, fill_lanes, (size_t cells, Pack *pack, const uint8_t *state),
           (cells, pack, state))

void pack_load(size_t cells, Pack *pack, const uint8_t *rows, size_t pitch)
{
    assert(pitch == 0 || pitch >= cells);
    if (pitch == 0)
        fill_lanes(cells, pack, rows);
    for (size_t cell = 0; pitch > 0 && cell < cells; cell += VECTOR_SIZE)
        load_vector(cells - cell, pack + cell, rows + cell, pitch, NULL);
}

void pack_gather(uint64_t vectors, Pack *pack, const uint8_t *rows, size_t pitch,
                 const uint16_t *list)
{
    for (; vectors; vectors &= vectors - 1) {
        const size_t cell = (size_t)lowest_bit(vectors) * VECTOR_SIZE;
        load_vector(VECTOR_SIZE, pack + cell, rows + cell, pitch, list);
    }
}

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
            TRANSPOSE(square, vector_zip_low, vector_zip_high)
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
