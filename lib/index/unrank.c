/* From a place in the index back to its state. */
#include "lib/index/index.h"

typedef struct {
    const Index *index;
    uint32_t at[2]; /* what is left of the row and the column, most significant digit first */
    uint32_t home;
    uint64_t parities;
    State state;
} Unranking;

static uint32_t take_digit(Unranking *work, const Digit *digit)
{
    const uint32_t value = work->at[digit->axis] / digit->weight;
    work->at[digit->axis] %= digit->weight;
    return value;
}

static uint8_t take_slot(uint8_t *free_slots, uint32_t *count, uint32_t position)
{
    const uint8_t slot = free_slots[position];
    --*count;
    do
        store_word(free_slots + position, load_word(free_slots + position + 1));
    while ((position += 8) < *count);
    return slot;
}

static uint32_t colour(const Puzzle *puzzle, uint32_t cell)
{
    return cell / puzzle->columns + cell % puzzle->columns;
}

/* The parity that the orbit's digits must add up to. */
static uint32_t parity_due(const Unranking *work, const Orbit *orbit, uint32_t blank)
{
    const Puzzle *puzzle = work->index->puzzle;
    if (puzzle->sliding)
        return colour(puzzle, blank) + colour(puzzle, work->home) + work->home;
    return count_bits(work->parities & orbit->parity_partners);
}

static void place_pieces(Unranking *work, const Orbit *orbit)
{
    uint8_t free_slots[MAX_CELLS + 8]; /* moved a word at a time */
    uint32_t count = orbit->size;
    uint32_t sum = 0;
    uint32_t first_digit = 0;
    memcpy(free_slots, orbit->slots, count);
    for (const Kind *kind = orbit->kinds; kind < orbit->kinds + orbit->kind_count; kind++) {
        uint32_t digit = take_digit(work, &kind->digit);
        if (kind == orbit->kinds)
            first_digit = digit;
        if (orbit->halved && count == 2)
            digit = (sum + parity_due(work, orbit, first_digit)) % 2;
        sum += digit;
        for (uint32_t left = kind->count, position = count; left > 1; left--) {
            while (work->index->choose[--position][left] > digit)
                continue;
            digit -= work->index->choose[position][left];
            work->state[take_slot(free_slots, &count, position)] = kind->piece;
        }
        work->state[take_slot(free_slots, &count, digit)] = kind->piece;
    }
    if (sum % 2)
        work->parities |= orbit->parity_bit;
}

static void place_twists(Unranking *work, const Orbit *orbit)
{
    const uint8_t modulus = orbit->orientations;
    uint32_t digits = take_digit(work, &orbit->twists);
    uint8_t missing = orbit->twist_sum;
    for (uint32_t i = 0; orbit->twist_count > 0 && i < orbit->size; i++) {
        const uint8_t twist = (uint8_t)(i < orbit->twist_count ? digits % modulus : missing);
        work->state[orbit->slots[i] + orbit->twist_offset] = twist;
        missing = wrap((uint8_t)(missing + modulus - twist), modulus);
        digits /= modulus;
    }
}

void index_unrank(const Index *index, uint32_t row, uint32_t column, Pack *states, size_t lane)
{
    const Puzzle *puzzle = index->puzzle;
    Unranking work = {.index = index, .at = {row % index->rows_per_goal, column}};
    if (puzzle->sliding)
        work.home = index->goals > 1 ? row / index->rows_per_goal : state_blank(puzzle->solved);
    memcpy(work.state, puzzle->solved, puzzle->cells);
    for (const Orbit *orbit = index->orbits; orbit < index->orbits + index->orbit_count; orbit++) {
        place_pieces(&work, orbit);
        place_twists(&work, orbit);
    }
    pack_set(puzzle, states, lane, work.state);
    states->home[lane] = (uint8_t)work.home;
}
