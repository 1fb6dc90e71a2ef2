/* From entries in the numbering by orbits back to their states, LANES at a time. */
#include "lib/index/orbits.h"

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

/* Turns a kind's digit into its pieces' positions among the free slots, the highest first. It
 * undoes rank_kind: the greatest binomial that fits gives the last slot of those that were ranked.
 */
static void spread_kind(const Orbits *orbits, const Kind *kind, uint32_t free_slots,
                        const uint32_t *digits, Pack *positions)
{
    const uint32_t flipped = 2 * kind->count > free_slots;
    for (size_t l = 0; l < LANES; l++) {
        uint32_t digit = flipped ? kind->digit.radix - 1 - digits[l] : digits[l];
        uint32_t left = flipped ? free_slots - kind->count : kind->count;
        for (uint32_t position = free_slots, placed = 0; position-- > 0;) {
            const uint32_t ways = orbits->choose[left][position];
            const uint32_t ranked = (left > 0) & (ways <= digit);
            digit -= ranked ? ways : 0;
            left -= ranked;
            positions[placed].lane[l] = (uint8_t)position;
            placed += ranked ^ flipped;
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

INLINE void place_pieces(Unranking *work, const Orbit *orbit, const Lanes homes, Pack *states,
                         Pack *positions)
{
    const size_t size = orbit->size;
    const Kind *end = orbit->kinds + orbit->kind_count;
    uint8_t pieces[MAX_PIECES];
    uint32_t done = 0;
    for (const Kind *kind = orbit->kinds; kind < end; done += kind++->count) {
        uint32_t digits[LANES];
        take_digit(work, &kind->digit, digits);
        memset(pieces + done, kind->piece, kind->count);
        if (kind->digit.radix == 1)
            memset(positions + done, 0, kind->count * sizeof *positions);
        else if (kind->count > 1)
            spread_kind(work->orbits, kind, orbit->size - done, digits, positions + done);
        else
            EACH_LANE (l)
                positions[done].lane[l] = (uint8_t)digits[l];
    }
    restore_parity(work, orbit, homes, positions);
    /* Each position counts only the slots that the earlier pieces left free. Going backwards, every
     * earlier piece pushes it one further if it lies at or before it. */
    for (size_t i = 0; i < size; i++)
        memset(states[orbit->slots[i]].lane, end[-1].piece, LANES);
    for (size_t piece = 0; piece + end[-1].count < size; piece++) {
        Lanes slot;
        memcpy(slot, positions[piece].lane, LANES);
        for (size_t earlier = piece; earlier-- > 0;)
            EACH_LANE (l)
                slot[l] -= flag(positions[earlier].lane[l] <= slot[l]);
        const uint8_t change = pieces[piece] ^ end[-1].piece;
        for (size_t i = 0; i < size; i++)
            EACH_LANE (l)
                states[orbit->slots[i]].lane[l] ^= flag(slot[l] == (uint8_t)i) & change;
    }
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
        if (orbit->orientations > 1)
            place_twists(&work, orbit, states);
    }
}
VECTORIZED(extern, orbits_unrank,
           (const Numbering *numbering, const Places *places, Pack *states, Lanes homes,
            Pack *scratch),
           (numbering, places, states, homes, scratch))
