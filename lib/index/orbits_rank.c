/* From states to their entries in the numbering by orbits, LANES at a time. */
#include "lib/index/orbits.h"

enum { PIECES_AT_ONCE = 3, NEVER = INT8_MAX };

/* A repeated kind's digit is the colexicographic rank of its slots among those still free: if its
 * j-th piece has p free slots before it, the sum of p choose j. Where the kind fills most of those
 * slots, the empty ones are fewer to rank, and their rank counts from the other end.
 *
 * `open[i]` flags whether slot i is free. `marked[i]` counts the ranked slots before it, or is
 * NEVER unless it is free and not ranked. */
INLINE void rank_kind(const Orbits *orbits, const Orbit *orbit, const Kind *kind,
                      uint32_t free_slots, const Pack *states, Pack *open, Pack *marked,
                      Places *places)
{
    const size_t size = orbit->size;
    const uint8_t piece = kind->piece;
    const uint8_t count = kind->count;
    const uint32_t ranked = MIN(count, free_slots - count);
    const uint8_t flipped = flag(ranked < count);
    Lanes running = {0};
    for (size_t i = 0; i < size; i++) {
        const uint8_t *cell = states[orbit->slots[i]].lane;
        EACH_LANE (l) {
            const uint8_t here = flag(cell[l] == piece);
            const uint8_t counts = (here ^ flipped) & open[i].lane[l];
            marked[i].lane[l] = (uint8_t)((running[l] | counts | ~open[i].lane[l]) & NEVER);
            running[l] -= counts;
            open[i].lane[l] &= ~here;
        }
    }
    EACH_LANE (l)
        places->placed[l] &= flag(running[l] == (uint8_t)ranked);
    const Digit place = kind->digit;
    uint32_t digits[LANES];
    EACH_LANE (l)
        digits[l] = 0;
    for (uint32_t j = 1; j <= ranked; j++) {
        const Binomials *binomials = &orbits->binomials[j];
        const uint32_t most = free_slots - ranked;
        Lanes passed = {0};
#pragma GCC unroll 4
        for (size_t i = 0, end = size - 1 - (ranked - j); i < end; i++)
            EACH_LANE (l)
                passed[l] -= flag((int8_t)marked[i].lane[l] < (int8_t)j);
        for (uint32_t shift = 0; shift < 32 && binomials->whole[most] >> shift; shift += 8) {
            Lanes part;
            lanes_look_up(binomials->bytes[shift / 8], most, passed, part);
            EACH_LANE (l)
                digits[l] += (uint32_t)part[l] << shift;
        }
    }
    if (place.radix > 1)
        EACH_LANE (l)
            places->at[place.axis][l] +=
                (flipped ? place.radix - 1 - digits[l] : digits[l]) * place.weight;
}

INLINE void rank_leading(const Orbits *orbits, const Orbit *orbit, const Pack *states,
                         Places *places, Pack *scratch)
{
    Pack *marked = pack_at(orbits->numbering.puzzle, scratch, 1);
    /* The last kind gives no digit, and needs no check if no other orbit shares its set. */
    const uint32_t count = MIN(orbit->leading_kinds, orbit->kind_count - orbit->fills_set);
    for (size_t i = 0, size = count ? orbit->size : 0; i < size; i++)
        EACH_LANE (l)
            scratch[i].lane[l] = 0xFF;
    uint32_t free_slots = orbit->size;
    for (const Kind *kind = orbit->kinds; kind < orbit->kinds + count; free_slots -= kind++->count)
        rank_kind(orbits, orbit, kind, free_slots, states, scratch, marked, places);
}

/* Finds each piece's slot, counted from 1 and with its top bit flipped, because vectors compare
 * signed bytes best. */
INLINE void locate_singles(const Orbit *orbit, const Kind *kinds, uint32_t count,
                           const Pack *states, Pack *where, Lanes placed)
{
    for (uint32_t k = 0; k < count; k += PIECES_AT_ONCE) {
        const uint8_t pieces[PIECES_AT_ONCE] = {kinds[k].piece, kinds[MIN(k + 1, count - 1)].piece,
                                                kinds[MIN(k + 2, count - 1)].piece};
        Lanes first = {0};
        Lanes second = {0};
        Lanes third = {0};
        for (uint32_t i = 0; i < orbit->size; i++) {
            const uint8_t *cell = states[orbit->slots[i]].lane;
            const uint8_t number = (uint8_t)(i + 1);
            EACH_LANE (l) {
                first[l] |= flag(cell[l] == pieces[0]) & number;
                second[l] |= flag(cell[l] == pieces[1]) & number;
                third[l] |= flag(cell[l] == pieces[2]) & number;
            }
        }
        EACH_LANE (l) {
            const uint8_t least = MIN(first[l], second[l]);
            placed[l] &= flag(MIN(least, third[l]) != 0);
            where[k].lane[l] = first[l] ^ 0x80;
            where[k + 1].lane[l] = second[l] ^ 0x80;
            where[k + 2].lane[l] = third[l] ^ 0x80;
        }
    }
}

/* The single pieces' digits are the Lehmer code of where they are. Its sum gives their parity. */
INLINE void rank_singles(const Orbit *orbit, const Pack *states, Places *places, Lanes sum,
                         Pack *where)
{
    const Kind *kinds = orbit->kinds + orbit->leading_kinds;
    const uint32_t count = orbit->kind_count - orbit->leading_kinds;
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
                    digit[l] -= flag((int8_t)where[later].lane[l] < (int8_t)where[k].lane[l]);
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

INLINE void find_twist(const Orbit *orbit, uint8_t piece, const Pack *states, Lanes twist)
{
    memset(twist, 0, LANES);
    for (uint32_t i = 0; i < orbit->size; i++) {
        const Pack *cell = &states[orbit->slots[i]];
        EACH_LANE (l)
            twist[l] |= flag(cell->lane[l] == piece) & cell[orbit->twist_offset].lane[l];
    }
}

INLINE void rank_twists(const Puzzle *puzzle, const Orbit *orbit, const Pack *states,
                        Places *places)
{
    const uint8_t modulus = orbit->orientations;
    const Pack *twists = states + orbit->twist_offset;
    for (uint32_t i = 0, weight = orbit->twists.weight; i < orbit->twist_count;) {
        uint16_t joined[LANES] = {0};
        uint32_t span = 1;
        for (; i < orbit->twist_count && span * modulus <= UINT16_MAX; i++, span *= modulus) {
            Lanes twist;
            if (orbit->cared_pieces)
                find_twist(orbit, orbit->cared_pieces[i], states, twist);
            else
                memcpy(twist, twists[orbit->slots[i]].lane, LANES);
            EACH_LANE (l)
                joined[l] += (uint16_t)(twist[l] * (uint16_t)span);
        }
        EACH_LANE (l)
            places->at[orbit->twists.axis][l] += joined[l] * weight;
        weight *= span;
    }
    if (orbit->twist_count == orbit->size || orbit->cared_pieces)
        return;
    Lanes sum = {0};
    for (uint32_t i = 0; i < orbit->size; i++) {
        const uint8_t *twist = twists[orbit->slots[i]].lane;
        const uint8_t solved = puzzle->solved[orbit->slots[i] + orbit->twist_offset];
        EACH_LANE (l)
            sum[l] = wrap(sum[l] + twist[l], modulus);
        if (orbit->twist_count == 0)
            EACH_LANE (l)
                places->placed[l] &= flag(twist[l] == solved);
    }
    const uint8_t kept = orbit->twist_sum;
    EACH_LANE (l)
        places->placed[l] &= flag(sum[l] == kept);
}

INLINE void orbits_rank_body(const Numbering *numbering, const Pack *states, const uint8_t *homes,
                             Places *places, Pack *scratch)
{
    const Orbits *orbits = (const Orbits *)numbering;
    const Puzzle *puzzle = numbering->puzzle;
    Lanes parities[MAX_PARITIES];
    Lanes own_homes;
    if (!homes)
        homes = memset(own_homes, puzzle->has_blank ? (int)state_blank(puzzle->solved) : 0, LANES);
    memset(places->placed, 0xFF, LANES);
    const uint32_t home_weight = numbering->runs > 1 ? numbering->rows_per_run : 0;
    EACH_LANE (l) {
        places->at[ROW][l] = homes[l] * home_weight;
        places->at[COLUMN][l] = 0;
    }
    for (const Orbit *orbit = orbits->orbits; orbit < orbits->orbits + orbits->orbit_count;
         orbit++) {
        Lanes sum = {0};
        if (orbit->leading_kinds > 0)
            rank_leading(orbits, orbit, states, places, scratch);
        rank_singles(orbit, states, places, sum, scratch);
        if (orbit->orientations > 1)
            rank_twists(puzzle, orbit, states, places);
        if (orbit->parity_bit)
            memcpy(parities[lowest_bit(orbit->parity_bit)], sum, LANES);
        if (!orbit->halved)
            continue;
        if (puzzle->has_blank) {
            Lanes blank;
            EACH_LANE (l)
                blank[l] = (uint8_t)((scratch->lane[l] ^ 0x80) - 1);
            add_board_parity(puzzle, blank, homes, sum);
        }
        for (uint64_t partners = orbit->parity_partners; partners; partners &= partners - 1)
            EACH_LANE (l)
                sum[l] += parities[lowest_bit(partners)][l];
        EACH_LANE (l)
            places->placed[l] &= flag((sum[l] & 1) == 0);
    }
    places_clear_unplaced(places);
}
VECTORIZED(extern, orbits_rank,
           (const Numbering *numbering, const Pack *states, const uint8_t *homes, Places *places,
            Pack *scratch),
           (numbering, states, homes, places, scratch))
