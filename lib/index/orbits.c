/* Finds a puzzle's orbits and the invariants that its moves keep. */
#include "lib/index/orbits.h"

#include "lib/puzzle/goals.h"
#include "lib/puzzle/rules.h"

enum { MOVE_WORDS = (MAX_MOVES + 63) / 64 };

/* For some orbits together, which moves are odd. */
typedef struct {
    uint64_t odd_moves[MOVE_WORDS];
    uint64_t orbits;
    uint32_t pivot; /* one of the odd moves */
} Parity;

/* Identical pieces could not tell whose twist is whose. */
static bool repeats_a_cared_piece(const Puzzle *puzzle, const Set *set, uint32_t cell)
{
    const uint8_t piece = puzzle->solved[cell];
    return set->cares && set->cares[piece] &&
           memchr(puzzle->solved + set->first, piece, cell - set->first);
}

bool orbits_apply_by_piece(const Puzzle *puzzle)
{
    bool applies = puzzle->rules == puzzle->rules->relaxed;
    for (const Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++)
        for (uint32_t cell = set->first; cell < set->first + set->pieces; cell++)
            applies &= orbit_is_settled(puzzle, cell) && !repeats_a_cared_piece(puzzle, set, cell);
    return applies;
}

bool orbits_apply(const Puzzle *puzzle)
{
    return !ignores_twists(puzzle) && orbits_apply_by_piece(puzzle);
}

static void find_kinds(const Puzzle *puzzle, Orbit *orbit)
{
    uint8_t count[256] = {0};
    for (uint32_t i = 0; i < orbit->size; i++)
        count[puzzle->solved[orbit->slots[i]]]++;
    if (puzzle->has_blank && count[0] > 0) {
        orbit->kinds[orbit->kind_count++] = (Kind){.piece = 0, .count = 1};
        count[0] = 0;
    }
    for (uint32_t wanted = orbit->size; wanted > 0; wanted--)
        for (uint32_t i = 0; i < orbit->size; i++) {
            const uint8_t piece = puzzle->solved[orbit->slots[i]];
            if (count[piece] != wanted)
                continue;
            orbit->kinds[orbit->kind_count++] = (Kind){.piece = piece, .count = count[piece]};
            orbit->leading_kinds = wanted > 1 ? orbit->kind_count : orbit->leading_kinds;
            count[piece] = 0;
        }
}

/* Several goals may differ in any invariant, so only a single one lets a digit be dropped. */
static void find_twists(const Puzzle *puzzle, const Set *set, Orbit *orbit, uint8_t *pieces)
{
    orbit->fills_set = orbit->size == set->pieces;
    orbit->orientations = set->orientations;
    if (set->orientations == 1)
        return;
    orbit->twist_offset = set->pieces;
    if (set->cares) {
        orbit->cared_pieces = pieces;
        for (const Kind *kind = orbit->kinds; kind < orbit->kinds + orbit->kind_count; kind++)
            if (set->cares[kind->piece])
                pieces[orbit->twist_count++] = kind->piece;
        return;
    }
    const uint8_t *solved = puzzle->solved + set->pieces;
    bool frozen = puzzle->exact_goal;
    bool sum_kept = puzzle->exact_goal;
    for (uint32_t i = 0; i < orbit->size; i++) {
        orbit->twist_sum = wrap(orbit->twist_sum + solved[orbit->slots[i]], set->orientations);
        frozen &= solved[orbit->slots[i]] == solved[orbit->slots[0]];
    }
    for (uint32_t move = 0; move < puzzle->move_count; move++) {
        uint32_t sum = 0;
        for (uint32_t i = 0; i < orbit->size; i++)
            sum += puzzle->moves[move].permutation[orbit->slots[i] + set->pieces].twist;
        frozen &= sum == 0;
        sum_kept &= sum % set->orientations == 0;
    }
    orbit->twist_count = frozen ? 0 : orbit->size - sum_kept;
}

static bool find_orbits(Orbits *orbits)
{
    const Puzzle *puzzle = orbits->numbering.puzzle;
    Arena *arena = &orbits->numbering.arena;
    uint16_t *slots = arena_allocate(arena, puzzle->cells, sizeof *slots);
    Kind *kinds = arena_allocate(arena, puzzle->cells, sizeof *kinds);
    uint8_t *pieces = arena_allocate(arena, puzzle->cells, 1);
    uint32_t count = 0;
    for (uint32_t cell = 0; cell < puzzle->cells; cell++)
        count += puzzle->orbit[cell] == cell && !puzzle->modulus[cell];
    orbits->orbits = arena_allocate(arena, count, sizeof(Orbit));
    if (!slots || !kinds || !pieces || !orbits->orbits)
        return false;
    for (uint32_t start = 0; start < puzzle->cells; start++) {
        if (puzzle->orbit[start] != start || puzzle->modulus[start])
            continue;
        Orbit *orbit = &orbits->orbits[orbits->orbit_count++];
        *orbit = (Orbit){.slots = slots, .kinds = kinds, .size = orbit_slots(puzzle, start, slots)};
        slots += orbit->size;
        kinds += orbit->size;
        find_kinds(puzzle, orbit);
        find_twists(puzzle, puzzle_set_of(puzzle, start), orbit, pieces);
        pieces += orbit->size;
    }
    return true;
}

static Parity parity_of(const Puzzle *puzzle, const Orbit *orbit)
{
    Parity parity = {.orbits = orbit->parity_bit};
    for (uint32_t move = 0; move < puzzle->move_count; move++) {
        const Image *permutation = puzzle->moves[move].permutation;
        uint64_t odd = 0;
        for (uint32_t i = 0; i < orbit->size; i++)
            for (uint32_t j = 0; j < i; j++)
                odd ^= permutation[orbit->slots[j]].source > permutation[orbit->slots[i]].source;
        parity.odd_moves[move / 64] |= odd << move % 64;
    }
    return parity;
}

/* One step of Gaussian elimination. Returns false if nothing is left of `parity`. */
static bool reduce(Parity *parity, const Parity *basis, uint32_t count)
{
    for (const Parity *known = basis; known < basis + count; known++) {
        if (!(parity->odd_moves[known->pivot / 64] >> known->pivot % 64 & 1))
            continue;
        for (uint32_t word = 0; word < MOVE_WORDS; word++)
            parity->odd_moves[word] ^= known->odd_moves[word];
        parity->orbits ^= known->orbits;
    }
    for (uint32_t word = 0; word < MOVE_WORDS; word++)
        if (parity->odd_moves[word]) {
            parity->pivot = 64 * word + lowest_bit(parity->odd_moves[word]);
            return true;
        }
    return false;
}

/* An orbit is halved if, in every move, its parity is the sum of some earlier orbits'. */
static void find_parities(Orbits *orbits)
{
    const Puzzle *puzzle = orbits->numbering.puzzle;
    Parity basis[MAX_PARITIES];
    uint32_t count = 0;
    for (Orbit *orbit = orbits->orbits; orbit < orbits->orbits + orbits->orbit_count; orbit++) {
        if (!puzzle->exact_goal || orbit->size < 2 || orbit->leading_kinds || count == MAX_PARITIES)
            continue;
        if (puzzle->has_blank) {
            orbit->halved = puzzle->colour && orbit->size == puzzle->cells && orbit->size > 2;
            continue;
        }
        orbit->parity_bit = (uint64_t)1 << count;
        basis[count] = parity_of(puzzle, orbit);
        orbit->halved = !reduce(&basis[count], basis, count);
        if (orbit->halved) {
            orbit->parity_partners = basis[count].orbits ^ orbit->parity_bit;
            orbit->parity_bit = 0;
        } else {
            count++;
        }
    }
}

static uint32_t saturate(long double value)
{
    return value < UINT32_MAX ? (uint32_t)(value + 0.5L) : UINT32_MAX;
}

/* Sets the radixes, and returns their product. */
static long double measure(Orbit *orbit)
{
    uint32_t free_slots = orbit->size;
    long double arrangements = 1;
    for (Kind *kind = orbit->kinds; kind < orbit->kinds + orbit->kind_count; kind++) {
        long double ways = ways_to_choose(free_slots, kind->count);
        free_slots -= kind->count;
        if (orbit->halved && free_slots == 1)
            ways = 1;
        kind->digit.radix = saturate(ways);
        arrangements *= ways;
    }
    long double twists = 1;
    for (uint32_t i = 0; i < orbit->twist_count; i++)
        twists *= orbit->orientations;
    orbit->twists.radix = saturate(twists);
    return arrangements * twists;
}

/* Entries too large for 32 bits wrap around, and are never used. */
static bool tabulate_binomials(Orbits *orbits)
{
    uint32_t largest = 0;
    for (const Orbit *orbit = orbits->orbits; orbit < orbits->orbits + orbits->orbit_count; orbit++)
        largest = orbit->leading_kinds ? MAX(largest, orbit->size) : largest;
    if (largest == 0)
        return true;
    Binomials *all = arena_allocate(&orbits->numbering.arena, largest / 2 + 1, sizeof *all);
    for (uint32_t k = 0; all && k <= largest / 2; k++)
        for (uint32_t n = 1; n + k <= largest; n++) {
            all[k].whole[n] = k == 0 ? 1 : all[k - 1].whole[n] + all[k].whole[n - 1];
            for (size_t byte = 0; byte < sizeof(uint32_t); byte++)
                all[k].bytes[byte][n] = (uint8_t)(all[k].whole[n] >> 8 * byte);
        }
    orbits->binomials = all;
    return all != NULL;
}

static void encode(const Numbering *numbering, Encoder *encoder)
{
    const Orbits *orbits = (const Orbits *)numbering;
    encode_number(encoder, numbering->runs, 1);
    for (const Orbit *orbit = orbits->orbits; orbit < orbits->orbits + orbits->orbit_count; orbit++)
        encode_bytes(encoder, &orbit->layout, sizeof orbit->layout);
    encode_number(encoder, numbering->stride % 8 == 0, 1);
}

Orbits *orbits_analyse(const Puzzle *puzzle)
{
    static const NumberingKind kind = {NUMBERING_ORBITS, orbits_rank, orbits_unrank,
                                       orbits_map_keys,  encode,      NULL};
    Orbits *orbits = numbering_create(&kind, puzzle, sizeof *orbits);
    if (!orbits)
        return NULL;
    if (!find_orbits(orbits) || !tabulate_binomials(orbits)) {
        numbering_free(&orbits->numbering);
        return NULL;
    }
    find_parities(orbits);
    orbits->numbering.was_listed = ignores_twists(puzzle);
    orbits->size = 1;
    for (uint32_t orbit = 0; orbit < orbits->orbit_count; orbit++)
        orbits->size *= measure(&orbits->orbits[orbit]);
    return orbits;
}

Numbering *orbits_decode(const Puzzle *puzzle, Decoder *decoder)
{
    Orbits *orbits = orbits_analyse(puzzle);
    if (!orbits)
        return NULL;
    const uint32_t runs = (uint32_t)decode_number(decoder, 1, UINT8_MAX);
    for (Orbit *orbit = orbits->orbits; orbit < orbits->orbits + orbits->orbit_count; orbit++) {
        orbit->layout.column_kinds = (uint8_t)decode_number(decoder, 1, orbit->kind_count);
        orbit->layout.column_twists = (uint8_t)decode_number(decoder, 1, UINT8_MAX);
    }
    const bool every_home = puzzle->has_blank && puzzle->distinct && puzzle->exact_goal &&
                            orbits->orbit_count == 1 && runs == puzzle->cells;
    decoder->failed |= !orbits_apply_by_piece(puzzle) || (runs != 1 && !every_home) ||
                       !orbits_arrange(orbits, runs, decode_number(decoder, 1, 1));
    if (!decoder->failed) {
        orbits_count_maps(orbits);
        return &orbits->numbering;
    }
    numbering_free(&orbits->numbering);
    return NULL;
}
