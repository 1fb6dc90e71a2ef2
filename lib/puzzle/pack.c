#include "lib/puzzle/pack.h"

#ifdef __x86_64__
#include <immintrin.h>

/* Transposes 16 cells of 32 rows: four perfect shuffles, with 16 rows in each half. */
AVX2 static void transpose(const uint8_t *rows, size_t step, Lanes *cells, size_t lane)
{
    __m256i now[ROW_UNIT];
    __m256i next[ROW_UNIT];
#pragma GCC unroll 16
    for (size_t i = 0; i < ROW_UNIT; i++)
        now[i] = _mm256_loadu2_m128i((const void *)(rows + (i + ROW_UNIT) * step),
                                     (const void *)(rows + i * step));
#pragma GCC unroll 4
    for (size_t round = 0; round < 4; round++) {
#pragma GCC unroll 8
        for (size_t i = 0; i < ROW_UNIT / 2; i++) {
            next[2 * i] = _mm256_unpacklo_epi8(now[i], now[i + ROW_UNIT / 2]);
            next[2 * i + 1] = _mm256_unpackhi_epi8(now[i], now[i + ROW_UNIT / 2]);
        }
#pragma GCC unroll 16
        for (size_t i = 0; i < ROW_UNIT; i++)
            now[i] = next[i];
    }
#pragma GCC unroll 16
    for (size_t i = 0; i < ROW_UNIT; i++)
        _mm256_storeu_si256((void *)&cells[i][lane], now[i]);
}
#endif

void pack_load(const Puzzle *puzzle, Pack *pack, const uint8_t *rows, size_t step)
{
#ifdef __x86_64__
    if (vectors_available() >= VECTORS_AVX2) {
        for (size_t cell = 0; cell < puzzle->cells; cell += ROW_UNIT)
            for (size_t lane = 0; lane < LANES; lane += 32)
                transpose(rows + lane * step + cell, step, pack->cell + cell, lane);
        return;
    }
#endif
    for (size_t lane = 0; lane < LANES; lane++)
        pack_set(puzzle, pack, lane, rows + lane * step);
}

void pack_fill(const Puzzle *puzzle, Pack *pack, const uint8_t *state)
{
    memset(pack->home, puzzle->sliding ? (int)state_blank(state) : 0, LANES);
    for (uint32_t cell = 0; cell < puzzle->cells; cell++)
        memset(pack->cell[cell], state[cell], LANES);
}

void pack_get(const Puzzle *puzzle, const Pack *pack, size_t lane, uint8_t *state)
{
    for (size_t cell = 0, cells = puzzle->cells; cell < cells; cell++)
        state[cell] = pack->cell[cell][lane];
}

void pack_set(const Puzzle *puzzle, Pack *pack, size_t lane, const uint8_t *state)
{
    for (size_t cell = 0, cells = puzzle->cells; cell < cells; cell++)
        pack->cell[cell][lane] = state[cell];
}

INLINE void pack_find_blank_body(const Puzzle *puzzle, const Pack *pack, Lanes blank)
{
    Lanes found = {0};
    for (uint32_t cell = 1; cell < puzzle->cells; cell++)
        EACH_LANE (l)
            found[l] |= flag(pack->cell[cell][l] == 0) & (uint8_t)cell;
    memcpy(blank, found, LANES);
}
VECTORIZED(extern, pack_find_blank, (const Puzzle *puzzle, const Pack *pack, Lanes blank),
           (puzzle, pack, blank))

INLINE void slide(const Puzzle *puzzle, const Pack *before, const Lanes moves, Pack *after)
{
    const uint32_t cells = puzzle->cells;
    const uint8_t columns = (uint8_t)puzzle->columns;
    Lanes blank;
    Lanes column;
    pack_find_blank_body(puzzle, before, blank);
    memcpy(column, blank, LANES);
    for (uint32_t row = 1; row < puzzle->rows; row++)
        EACH_LANE (l)
            column[l] = wrap(column[l], columns);
    /* A step above or below the board lands on no cell, and so finds no tile. */
    Lanes target;
    EACH_LANE (l) {
        const uint8_t forward =
            (flag(moves[l] == DOWN) & columns) |
            (flag(moves[l] == RIGHT) & flag(column[l] != (uint8_t)(columns - 1)) & 1);
        const uint8_t back =
            (flag(moves[l] == UP) & columns) | (flag(moves[l] == LEFT) & flag(column[l] != 0) & 1);
        target[l] = (uint8_t)(blank[l] + forward - back);
    }
    Lanes tile = {0};
    for (uint32_t cell = 0; cell < cells; cell++)
        EACH_LANE (l)
            tile[l] |= flag(target[l] == (uint8_t)cell) & before->cell[cell][l];
    for (uint32_t cell = 0; cell < cells; cell++)
        EACH_LANE (l) {
            const uint8_t value = before->cell[cell][l];
            after->cell[cell][l] = value ^ (tile[l] & (flag(value == 0) | flag(value == tile[l])));
        }
}

INLINE void permute(const Puzzle *puzzle, const Pack *before, const Lanes moves, Pack *after)
{
    for (uint32_t cell = 0; cell < puzzle->cells; cell++) {
        Lanes value = {0};
        Lanes moved = {0};
        for (uint32_t number = 0; number < puzzle->move_count; number++) {
            const uint8_t source = puzzle->moves[number].source[cell];
            const uint8_t twist = puzzle->moves[number].twist[cell];
            if (source == cell && twist == 0)
                continue;
            EACH_LANE (l) {
                const uint8_t chosen = flag(moves[l] == (uint8_t)number);
                value[l] |= chosen & (uint8_t)(before->cell[source][l] + twist);
                moved[l] |= chosen;
            }
        }
        const uint8_t modulus = puzzle->modulus[cell];
        EACH_LANE (l)
            after->cell[cell][l] =
                wrap(value[l] | (before->cell[cell][l] & (uint8_t)~moved[l]), modulus);
    }
}

INLINE void pack_move_body(const Puzzle *puzzle, const Pack *before, const Lanes moves, Pack *after)
{
    memcpy(after->home, before->home, LANES);
    if (puzzle->sliding)
        slide(puzzle, before, moves, after);
    else
        permute(puzzle, before, moves, after);
}
VECTORIZED(extern, pack_move,
           (const Puzzle *puzzle, const Pack *before, const Lanes moves, Pack *after),
           (puzzle, before, moves, after))

void pack_move_all(const Puzzle *puzzle, const Pack *before, uint32_t move, Pack *after)
{
    if (puzzle->sliding) {
        Lanes moves;
        memset(moves, (int)move, LANES);
        pack_move(puzzle, before, moves, after);
        return;
    }
    memcpy(after->home, before->home, LANES);
    for (uint32_t cell = 0; cell < puzzle->cells; cell++) {
        const uint8_t *source = before->cell[puzzle->moves[move].source[cell]];
        const uint8_t twist = puzzle->moves[move].twist[cell];
        const uint8_t modulus = puzzle->modulus[cell];
        EACH_LANE (l)
            after->cell[cell][l] = wrap((uint8_t)(source[l] + twist), modulus);
    }
}

/* For each cell of a set, values[slot] at the slot where keys[slot] is that cell's piece. */
INLINE void look_up(const Lanes *pieces, const Lanes *keys, const Lanes *values, size_t slots,
                    Lanes *found)
{
    /* Two cells at a time share their loads. */
    for (size_t cell = 0; cell < slots; cell += 2) {
        const size_t next = MIN(cell + 1, slots - 1);
        Lanes first = {0};
        Lanes second = {0};
#pragma GCC unroll 4
        for (size_t slot = 0; slot < slots; slot++)
            EACH_LANE (l) {
                const uint8_t value = values[slot][l];
                first[l] = keys[slot][l] == pieces[cell][l] ? value : first[l];
                second[l] = keys[slot][l] == pieces[next][l] ? value : second[l];
            }
        EACH_LANE (l) {
            found[cell][l] = first[l];
            found[next][l] = second[l];
        }
    }
}

INLINE void pack_rename_body(const Puzzle *puzzle, const Pack *states, const Pack *from,
                             const Pack *to, Pack *renamed)
{
    memcpy(renamed->home, to->home, LANES);
    for (const Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++) {
        const size_t count = set->pieces;
        const size_t twists = set->first + count;
        const uint8_t modulus = set->orientations;
        const Lanes *pieces = states->cell + set->first;
        const Lanes *keys = from->cell + set->first;
        look_up(pieces, keys, to->cell + set->first, count, renamed->cell + set->first);
        if (modulus == 1)
            continue;
        Lanes lost[MAX_CELLS / 2];
        Lanes *gained = renamed->cell + twists;
        look_up(pieces, keys, from->cell + twists, count, lost);
        look_up(pieces, keys, to->cell + twists, count, gained);
        for (size_t i = 0; i < count; i++)
            EACH_LANE (l) {
                const uint8_t more =
                    wrap((uint8_t)(states->cell[twists + i][l] + gained[i][l]), modulus);
                gained[i][l] = wrap((uint8_t)(more + modulus - lost[i][l]), modulus);
            }
    }
}
VECTORIZED(extern, pack_rename,
           (const Puzzle *puzzle, const Pack *states, const Pack *from, const Pack *to,
            Pack *renamed),
           (puzzle, states, from, to, renamed))
