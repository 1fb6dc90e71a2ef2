/* From entries in the numbering by orbits back to their states, LANES at a time. */
#include "lib/index/orbits.h"

enum { SPREAD_LANES = 32 }; /* so many 32-bit numbers stay in registers */

typedef struct {
    const Orbits *orbits;
    uint32_t at[2][LANES]; /* what is left of the row and the column */
    Lanes parities[MAX_PARITIES];
} Unranking;

/* The digits are taken from the most significant down. */
INLINE void take_digit(Unranking *work, const Digit *digit, uint32_t *values)
{
    if (digit->radix == 1)
        memset(values, 0, LANES * sizeof *values);
    else
        lanes_divide(work->at[digit->axis], digit->weight, values);
}

/* Turns a kind's digit into the positions, among the free slots, of those that rank_kind ranked.
 * The greatest binomial that fits gives the last of them. */
INLINE void spread_kind(const Orbits *orbits, const Kind *kind, uint32_t free_slots,
                        uint32_t *digits, Pack *positions)
{
    const uint32_t ranked = MIN(kind->count, free_slots - kind->count);
    const uint32_t last = kind->digit.radix - 1;
    if (ranked < kind->count)
        EACH_LANE (l)
            digits[l] = last - digits[l];
    for (uint32_t j = ranked; j > 0; j--)
        for (size_t first = 0; first < LANES; first += SPREAD_LANES) {
            uint32_t *digit = digits + first;
            uint32_t left[SPREAD_LANES];
            uint32_t passed[SPREAD_LANES] = {0};
            memcpy(left, digit, sizeof left);
            for (size_t n = 1; n <= free_slots - ranked; n++) {
                const uint32_t ways = orbits->binomials[j].whole[n];
                for (size_t l = 0; l < SPREAD_LANES; l++) {
                    const uint32_t less = MIN(left[l], digit[l] - ways);
                    passed[l] += less != left[l];
                    left[l] = less;
                }
            }
            for (size_t l = 0; l < SPREAD_LANES; l++) {
                digit[l] = left[l];
                positions[j - 1].lane[first + l] = (uint8_t)(passed[l] + j - 1);
            }
        }
}

/* The last digit but one makes the parity right, where that was dropped. */
INLINE void restore_parity(Unranking *work, const Orbit *orbit, const Lanes homes, Pack *positions)
{
    const Puzzle *puzzle = work->orbits->numbering.puzzle;
    Lanes sum = {0};
    for (size_t i = 0; i < orbit->size; i++)
        EACH_LANE (l)
            sum[l] += positions[i].lane[l];
    if (orbit->parity_bit)
        memcpy(work->parities[lowest_bit(orbit->parity_bit)], sum, LANES);
    if (!orbit->halved)
        return;
    if (puzzle->has_blank)
        add_board_parity(puzzle, positions->lane, homes, sum);
    for (uint64_t partners = orbit->parity_partners; partners; partners &= partners - 1)
        EACH_LANE (l)
            sum[l] += work->parities[lowest_bit(partners)][l];
    EACH_LANE (l)
        positions[orbit->size - 2].lane[l] = sum[l] & 1;
}

/* Puts the piece in the `ranked` positions, or if `flipped` in the others. The free slots still
 * hold `last`, the orbit's last kind. */
INLINE void place_kind(const Orbit *orbit, uint8_t piece, size_t ranked, uint8_t flipped,
                       uint8_t last, const Pack *positions, Pack *states)
{
    const uint8_t change = piece ^ last;
    Lanes position = {0};
    for (size_t i = 0, size = orbit->size; i < size; i++) {
        uint8_t *cell = states[orbit->slots[i]].lane;
        Lanes hit;
        EACH_LANE (l)
            hit[l] = flipped ^ flag(positions->lane[l] == position[l]);
        for (size_t j = 1; j < MIN(ranked, i + 1); j++)
            EACH_LANE (l)
                hit[l] ^= flag(positions[j].lane[l] == position[l]);
        EACH_LANE (l) {
            const uint8_t is_free = flag(cell[l] == last);
            position[l] -= is_free;
            cell[l] ^= hit[l] & is_free & change;
        }
    }
}

INLINE void place_pieces(Unranking *work, const Orbit *orbit, const Lanes homes, Pack *states,
                         Pack *positions)
{
    const Kind *last = orbit->kinds + orbit->kind_count - 1;
    uint32_t done = 0;
    for (const Kind *kind = orbit->kinds; kind <= last; done += kind++->count) {
        uint32_t digits[LANES];
        take_digit(work, &kind->digit, digits);
        if (kind->count > 1)
            spread_kind(work->orbits, kind, orbit->size - done, digits, positions + done);
        else
            EACH_LANE (l)
                positions[done].lane[l] = (uint8_t)digits[l];
    }
    if (orbit->parity_bit || orbit->halved)
        restore_parity(work, orbit, homes, positions);
    for (size_t i = 0; i < orbit->size; i++)
        memset(states[orbit->slots[i]].lane, last->piece, LANES);
    done = 0;
    for (const Kind *kind = orbit->kinds; kind < last; done += kind++->count)
        /* A constant count makes a much shorter loop. */
        if (kind->count == 1)
            place_kind(orbit, kind->piece, 1, 0, last->piece, positions + done, states);
        else
            place_kind(orbit, kind->piece, MIN(kind->count, orbit->size - done - kind->count),
                       flag(2U * kind->count > orbit->size - done), last->piece, positions + done,
                       states);
}

INLINE void place_twists(Unranking *work, const Orbit *orbit, Pack *states)
{
    const uint8_t *solved = work->orbits->numbering.puzzle->solved + orbit->twist_offset;
    const uint8_t modulus = orbit->orientations;
    uint32_t digits[LANES];
    Lanes missing;
    take_digit(work, &orbit->twists, digits);
    memset(missing, orbit->twist_sum, LANES);
    for (uint32_t i = 0; i < orbit->size; i++) {
        uint8_t *twist = states[orbit->slots[i] + orbit->twist_offset].lane;
        if (orbit->twist_count == 0) {
            memset(twist, solved[orbit->slots[i]], LANES);
        } else if (i == orbit->twist_count) {
            memcpy(twist, missing, LANES);
        } else {
            uint32_t rest[LANES];
            lanes_divide(digits, modulus, rest);
            EACH_LANE (l) {
                twist[l] = (uint8_t)digits[l];
                missing[l] = wrap((uint8_t)(missing[l] + modulus - twist[l]), modulus);
            }
            memcpy(digits, rest, sizeof rest);
        }
    }
}

INLINE void place_twists_by_piece(Unranking *work, const Orbit *orbit, Pack *states)
{
    uint32_t digits[LANES];
    take_digit(work, &orbit->twists, digits);
    for (uint32_t i = 0; i < orbit->size; i++)
        memset(states[orbit->slots[i] + orbit->twist_offset].lane, 0, LANES);
    for (uint32_t number = 0; number < orbit->twist_count; number++) {
        const uint8_t piece = orbit->cared_pieces[number];
        uint32_t rest[LANES];
        lanes_divide(digits, orbit->orientations, rest);
        for (uint32_t i = 0; i < orbit->size; i++) {
            Pack *cell = &states[orbit->slots[i]];
            uint8_t *twist = cell[orbit->twist_offset].lane;
            EACH_LANE (l)
                twist[l] |= flag(cell->lane[l] == piece) & (uint8_t)digits[l];
        }
        memcpy(digits, rest, sizeof rest);
    }
}

INLINE void orbits_unrank_body(const Numbering *numbering, const Places *places, Pack *states,
                               Lanes homes, Pack *scratch)
{
    const Puzzle *puzzle = numbering->puzzle;
    Unranking work;
    work.orbits = (const Orbits *)numbering;
    memcpy(work.at, places->at, sizeof work.at);
    memset(homes, puzzle->has_blank ? (int)state_blank(puzzle->solved) : 0, LANES);
    if (numbering->runs > 1) {
        uint32_t runs[LANES];
        lanes_divide(work.at[ROW], numbering->rows_per_run, runs);
        EACH_LANE (l)
            homes[l] = (uint8_t)runs[l];
    }
    for (uint32_t number = 0; number < work.orbits->orbit_count; number++) {
        const Orbit *orbit = &work.orbits->orbits[number];
        place_pieces(&work, orbit, homes, states, scratch);
        if (orbit->cared_pieces)
            place_twists_by_piece(&work, orbit, states);
        else if (orbit->orientations > 1)
            place_twists(&work, orbit, states);
    }
}
VECTORIZED(extern, orbits_unrank,
           (const Numbering *numbering, const Places *places, Pack *states, Lanes homes,
            Pack *scratch),
           (numbering, places, states, homes, scratch))
