#include "lib/index/index.h"

#include <stdlib.h>

enum { MOVE_WORDS = (MAX_MOVES + 63) / 64 };

/* For some orbits together, which moves are odd. */
typedef struct {
    uint64_t odd_moves[MOVE_WORDS];
    uint64_t orbits;
    uint32_t pivot; /* one of the odd moves */
} Parity;

/* Marks the slots that `start` can exchange pieces with. */
static void spread(const Puzzle *puzzle, uint8_t start, bool *member)
{
    State queue = {start};
    member[start] = true;
    for (uint32_t head = 0, tail = 1; head < tail; head++)
        for (uint32_t move = 0; move < puzzle->move_count; move++) {
            const uint8_t next = puzzle->sliding ? puzzle->neighbour[queue[head]][move]
                                                 : puzzle->moves[move].source[queue[head]];
            if (!member[next])
                queue[tail++] = next;
            member[next] = true;
        }
}

static void find_kinds(const Puzzle *puzzle, Orbit *orbit)
{
    uint8_t count[256] = {0};
    for (uint32_t i = 0; i < orbit->size; i++)
        count[puzzle->solved[orbit->slots[i]]]++;
    if (puzzle->sliding) {
        orbit->kinds[orbit->kind_count++] = (Kind){.piece = 0, .count = 1};
        count[0] = 0;
    }
    for (uint32_t wanted = orbit->size; wanted > 0; wanted--)
        for (uint32_t i = 0; i < orbit->size; i++) {
            const uint8_t piece = puzzle->solved[orbit->slots[i]];
            if (count[piece] != wanted)
                continue;
            orbit->kinds[orbit->kind_count++] = (Kind){.piece = piece, .count = count[piece]};
            orbit->repeated_count += wanted > 1;
            count[piece] = 0;
        }
}

static void find_twists(const Puzzle *puzzle, const Set *set, Orbit *orbit)
{
    orbit->orientations = set->orientations;
    if (set->orientations == 1)
        return;
    orbit->twist_offset = set->pieces;
    const uint8_t *solved = puzzle->solved + set->pieces;
    bool frozen = true;
    bool sum_kept = true;
    for (uint32_t i = 0; i < orbit->size; i++) {
        orbit->twist_sum = wrap(orbit->twist_sum + solved[orbit->slots[i]], set->orientations);
        frozen &= solved[orbit->slots[i]] == solved[orbit->slots[0]];
    }
    for (uint32_t move = 0; move < puzzle->move_count; move++) {
        uint32_t sum = 0;
        for (uint32_t i = 0; i < orbit->size; i++)
            sum += puzzle->moves[move].twist[orbit->slots[i] + set->pieces];
        frozen &= sum == 0;
        sum_kept &= sum % set->orientations == 0;
    }
    orbit->twist_count = frozen ? 0 : orbit->size - sum_kept;
}

static void find_orbits(Index *index, const Set *set)
{
    const uint32_t end = set->first + set->pieces;
    bool taken[MAX_CELLS] = {false};
    uint32_t used = set->first;
    for (uint32_t start = set->first; start < end; start++) {
        if (taken[start])
            continue;
        bool member[MAX_CELLS] = {false};
        spread(index->puzzle, (uint8_t)start, member);
        Orbit *orbit = &index->orbits[index->orbit_count++];
        *orbit = (Orbit){.slots = index->slots + used, .kinds = index->kinds + used};
        for (uint32_t cell = start; cell < end; cell++)
            if (member[cell]) {
                index->slots[used++] = (uint8_t)cell;
                orbit->size++;
                taken[cell] = true;
            }
        find_kinds(index->puzzle, orbit);
        find_twists(index->puzzle, set, orbit);
    }
}

static Parity parity_of(const Puzzle *puzzle, const Orbit *orbit)
{
    Parity parity = {.orbits = orbit->parity_bit};
    for (uint32_t move = 0; move < puzzle->move_count; move++) {
        const uint8_t *source = puzzle->moves[move].source;
        uint64_t odd = 0;
        for (uint32_t i = 0; i < orbit->size; i++)
            for (uint32_t j = 0; j < i; j++)
                odd ^= source[orbit->slots[j]] > source[orbit->slots[i]];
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

static void find_parities(Index *index)
{
    Parity basis[MAX_PARITIES];
    uint32_t count = 0;
    for (Orbit *orbit = index->orbits; orbit < index->orbits + index->orbit_count; orbit++) {
        orbit->halved = index->puzzle->sliding;
        if (orbit->halved || orbit->size < 2 || orbit->repeated_count || count == MAX_PARITIES)
            continue;
        orbit->parity_bit = (uint64_t)1 << count;
        basis[count] = parity_of(index->puzzle, orbit);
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
    orbit->arrangements = 1;
    for (Kind *kind = orbit->kinds; kind < orbit->kinds + orbit->kind_count; kind++) {
        long double ways = ways_to_choose(free_slots, kind->count);
        free_slots -= kind->count;
        if (orbit->halved && free_slots == 1)
            ways = 1;
        kind->digit.radix = saturate(ways);
        orbit->arrangements *= ways;
    }
    long double twists = 1;
    for (uint32_t i = 0; i < orbit->twist_count; i++)
        twists *= orbit->orientations;
    orbit->twists.radix = saturate(twists);
    return orbit->arrangements * twists;
}

/* Entries too large for 32 bits wrap around, and are never used. */
static bool tabulate_binomials(Index *index)
{
    const uint32_t cells = index->puzzle->cells;
    index->choose = calloc(cells + 1, sizeof *index->choose);
    for (uint32_t n = 0; index->choose && n <= cells; n++) {
        index->choose[n][0] = 1;
        for (uint32_t k = 1; k <= n; k++)
            index->choose[n][k] = index->choose[n - 1][k - 1] + index->choose[n - 1][k];
    }
    return index->choose != NULL;
}

Index *index_analyse(const Puzzle *puzzle)
{
    Index *index = calloc(1, sizeof *index);
    if (!index)
        return NULL;
    index->puzzle = puzzle;
    for (uint32_t set = 0; set < puzzle->set_count; set++)
        find_orbits(index, &puzzle->sets[set]);
    find_parities(index);
    index->states = 1;
    for (uint32_t orbit = 0; orbit < index->orbit_count; orbit++)
        index->states *= measure(&index->orbits[orbit]);
    if (puzzle->distinct || tabulate_binomials(index))
        return index;
    free(index);
    return NULL;
}

void index_free(Index *index)
{
    if (index)
        free(index->choose);
    free(index);
}

static void weigh(Digit *digit, bool in_column, uint64_t *sizes)
{
    digit->axis = in_column ? COLUMN : ROW;
    digit->weight = (uint32_t)sizes[digit->axis];
    sizes[digit->axis] = MIN(sizes[digit->axis] * digit->radix, UINT32_MAX);
}

bool index_arrange(Index *index, const Layout *layout)
{
    const Puzzle *puzzle = index->puzzle;
    if (layout->goals != 1 && !(puzzle->sliding && layout->goals == puzzle->cells))
        return false;
    uint64_t sizes[2] = {1, 1};
    for (uint32_t number = index->orbit_count; number-- > 0;) {
        Orbit *orbit = &index->orbits[number];
        weigh(&orbit->twists, layout->orbits[number].column_twists, sizes);
        for (uint32_t back = 1; back <= orbit->kind_count; back++)
            weigh(&orbit->kinds[orbit->kind_count - back].digit,
                  back <= layout->orbits[number].column_kinds, sizes);
    }
    index->goals = layout->goals;
    index->rows_per_goal = (uint32_t)sizes[ROW];
    index->rows = index->goals * index->rows_per_goal;
    index->columns = (uint32_t)sizes[COLUMN];
    index->stride = (uint32_t)round_up(index->columns, 8);
    return sizes[COLUMN] <= MAX_COLUMNS && sizes[ROW] * layout->goals < UINT32_MAX;
}
