/* From states to their places in the index, LANES at a time. */
#include "lib/index/index.h"

enum { PIECES_AT_ONCE = 3 };

INLINE void add_digit(Places *places, uint8_t axis, uint32_t weight, const Lanes digit)
{
    EACH_LANE (l)
        places->at[axis][l] += digit[l] * weight;
}

/* A repeated kind's digit is the colexicographic rank of its slots among those still free. */
INLINE void rank_repeated(const Index *index, const Orbit *orbit, const Pack *states,
                          Places *places)
{
    const uint32_t *choose = index->choose[0];
    Lanes free_before[MAX_CELLS];
    for (uint32_t i = 0; i < orbit->size; i++)
        memset(free_before[i], (int)i, LANES);
    for (const Kind *kind = orbit->kinds; kind < orbit->kinds + orbit->repeated_count; kind++) {
        const uint8_t piece = kind->piece;
        const uint8_t count = kind->count;
        uint16_t binomials[MAX_CELLS][LANES];
        Lanes found = {0};
        for (uint32_t i = 0; i < orbit->size; i++) {
            const uint8_t *cell = states->cell[orbit->slots[i]];
            uint8_t *before = free_before[i];
            uint16_t *binomial = binomials[i];
            EACH_LANE (l) {
                const uint8_t here = flag(cell[l] == piece);
                /* Other pieces look up 0 choose 1, which is 0. */
                binomial[l] =
                    (uint16_t)((before[l] & here) << 8 | (uint8_t)((found[l] & here) + 1));
                before[l] -= found[l];
                found[l] -= here;
            }
        }
        EACH_LANE (l)
            places->placed[l] &= flag(found[l] == count);
        for (size_t l = 0; kind->digit.radix > 1 && l < LANES; l++) {
            uint32_t digit = 0;
#pragma GCC unroll 4
            for (size_t i = 0; i < orbit->size; i++)
                digit += choose[binomials[i][l]];
            places->at[kind->digit.axis][l] += digit * kind->digit.weight;
        }
    }
}

/* Finds each piece's slot, counted from 1 and as a signed byte, which vectors compare best. */
INLINE void locate_singles(const Orbit *orbit, const Kind *kinds, uint32_t count,
                           const Pack *states, int8_t (*where)[LANES], Lanes placed)
{
    for (uint32_t k = 0; k < count; k += PIECES_AT_ONCE) {
        const uint8_t pieces[PIECES_AT_ONCE] = {kinds[k].piece, kinds[MIN(k + 1, count - 1)].piece,
                                                kinds[MIN(k + 2, count - 1)].piece};
        Lanes first = {0};
        Lanes second = {0};
        Lanes third = {0};
        for (uint32_t i = 0; i < orbit->size; i++) {
            const uint8_t *cell = states->cell[orbit->slots[i]];
            const uint8_t number = (uint8_t)(i + 1);
            EACH_LANE (l) {
                first[l] = cell[l] == pieces[0] ? number : first[l];
                second[l] = cell[l] == pieces[1] ? number : second[l];
                third[l] = cell[l] == pieces[2] ? number : third[l];
            }
        }
        EACH_LANE (l) {
            const uint8_t least = MIN(first[l], second[l]);
            placed[l] &= flag(MIN(least, third[l]) != 0);
            where[k][l] = (int8_t)(first[l] ^ 0x80);
            where[k + 1][l] = (int8_t)(second[l] ^ 0x80);
            where[k + 2][l] = (int8_t)(third[l] ^ 0x80);
        }
    }
}

/* The single pieces' digits are the Lehmer code of where they are. Its sum gives their parity. */
INLINE void rank_singles(const Orbit *orbit, const Pack *states, Places *places, Lanes sum)
{
    const Kind *kinds = orbit->kinds + orbit->repeated_count;
    const uint32_t count = orbit->kind_count - orbit->repeated_count;
    _Alignas(LANES) int8_t where[MAX_CELLS + PIECES_AT_ONCE][LANES];
    locate_singles(orbit, kinds, count, states, where, places->placed);
    /* Neighbouring digits are joined in 16 bits, where a vector holds twice as many. */
    for (uint32_t k = 0; k + 1 < count;) {
        const uint8_t axis = kinds[k].digit.axis;
        uint16_t joined[LANES] = {0};
        uint32_t span = 1;
        do {
            Lanes digit = {0};
            for (uint32_t later = k + 1; later < count; later++)
                EACH_LANE (l)
                    digit[l] -= flag(where[later][l] < where[k][l]);
            const uint16_t radix = (uint16_t)kinds[k].digit.radix;
            const uint8_t kept = flag(radix > 1);
            EACH_LANE (l) {
                sum[l] += digit[l];
                joined[l] = (uint16_t)(joined[l] * radix + (digit[l] & kept));
            }
            span *= radix;
        } while (++k + 1 < count && kinds[k].digit.axis == axis &&
                 span * kinds[k].digit.radix <= UINT16_MAX);
        const uint32_t weight = kinds[k - 1].digit.weight;
        EACH_LANE (l)
            places->at[axis][l] += joined[l] * weight;
    }
}

INLINE void rank_twists(const Puzzle *puzzle, const Orbit *orbit, const Pack *states,
                        Places *places)
{
    const uint8_t modulus = orbit->orientations;
    uint32_t weight = orbit->twists.weight;
    Lanes sum = {0};
    for (uint32_t i = 0; i < orbit->size; i++) {
        const uint32_t cell = orbit->slots[i] + orbit->twist_offset;
        const uint8_t solved = puzzle->solved[cell];
        EACH_LANE (l)
            sum[l] = wrap(sum[l] + states->cell[cell][l], modulus);
        if (i < orbit->twist_count)
            add_digit(places, orbit->twists.axis, weight, states->cell[cell]);
        else if (orbit->twist_count == 0)
            EACH_LANE (l)
                places->placed[l] &= flag(states->cell[cell][l] == solved);
        weight *= modulus;
    }
    const uint8_t kept = orbit->twist_sum;
    if (orbit->twist_count < orbit->size)
        EACH_LANE (l)
            places->placed[l] &= flag(sum[l] == kept);
}

/* Every slide is one swap and takes the blank to a cell of the other chessboard colour, so the
 * parity of the swaps and of the colours changed must agree. In the goal, only the blank's digit
 * is not 0: it is `home`. */
INLINE void add_board_parity(const Puzzle *puzzle, const Pack *states, Lanes sum)
{
    for (uint32_t row = 0, cell = 0; row < puzzle->rows; row++)
        for (uint32_t column = 0; column < puzzle->columns; column++, cell++) {
            if ((row + column) % 2)
                EACH_LANE (l)
                    sum[l] ^= flag(states->cell[cell][l] == 0);
            if ((row + column + cell) % 2)
                EACH_LANE (l)
                    sum[l] ^= flag(states->home[l] == (uint8_t)cell);
        }
}

INLINE void index_rank_body(const Index *index, const Pack *states, Places *places)
{
    Lanes parities[MAX_PARITIES];
    memset(places->placed, 0xFF, LANES);
    const uint32_t goal_weight = index->goals > 1 ? index->rows_per_goal : 0;
    EACH_LANE (l) {
        places->at[ROW][l] = states->home[l] * goal_weight;
        places->at[COLUMN][l] = 0;
    }
    for (const Orbit *orbit = index->orbits; orbit < index->orbits + index->orbit_count; orbit++) {
        Lanes sum = {0};
        if (orbit->repeated_count > 0)
            rank_repeated(index, orbit, states, places);
        rank_singles(orbit, states, places, sum);
        if (orbit->orientations > 1)
            rank_twists(index->puzzle, orbit, states, places);
        if (orbit->parity_bit)
            memcpy(parities[lowest_bit(orbit->parity_bit)], sum, LANES);
        if (!orbit->halved)
            continue;
        if (index->puzzle->sliding)
            add_board_parity(index->puzzle, states, sum);
        for (uint64_t partners = orbit->parity_partners; partners; partners &= partners - 1)
            EACH_LANE (l)
                sum[l] += parities[lowest_bit(partners)][l];
        EACH_LANE (l)
            places->placed[l] &= flag((sum[l] & 1) == 0);
    }
    EACH_LANE (l) {
        const uint32_t placed = (uint32_t)(int32_t)(int8_t)places->placed[l];
        places->at[ROW][l] &= placed;
        places->at[COLUMN][l] &= placed;
    }
}
VECTORIZED(extern, index_rank, (const Index *index, const Pack *states, Places *places),
           (index, states, places))

INLINE void index_goals_body(const Puzzle *puzzle, Pack *goals)
{
    const uint32_t blank = state_blank(puzzle->solved);
    uint8_t previous = 0;
    for (uint32_t cell = 0; cell < puzzle->cells; cell++) {
        const uint8_t tile = puzzle->solved[cell + (cell >= blank)];
        EACH_LANE (l)
            goals->cell[cell][l] = (flag((uint8_t)cell < goals->home[l]) & tile) |
                                   (flag((uint8_t)cell > goals->home[l]) & previous);
        previous = tile;
    }
}
VECTORIZED(extern, index_goals, (const Puzzle *puzzle, Pack *goals), (puzzle, goals))

uint64_t index_goal_entry(const Index *index, uint32_t goal)
{
    Pack goals;
    Places places;
    pack_fill(index->puzzle, &goals, index->puzzle->solved);
    if (index->goals > 1) {
        memset(goals.home, (int)goal, LANES);
        index_goals(index->puzzle, &goals);
    }
    index_rank(index, &goals, &places);
    return index_entry(index, &places, 0);
}
