#include "lib/puzzle/puzzle.h"

#include "lib/base/bits.h"

/* Distinct pieces below 64 are a set of bits; with none missing, none is there twice. */
static bool has_small_pieces(const uint8_t *pieces, const uint8_t *solved, size_t count)
{
    uint64_t given = 0;
    uint64_t due = 0;
    uint32_t large = 0;
    for (size_t i = 0; i < count; i++) {
        given |= (uint64_t)1 << pieces[i] % 64;
        due |= (uint64_t)1 << solved[i] % 64;
        large |= pieces[i] | solved[i];
    }
    return given == due && large < 64;
}

static bool has_pieces(const uint8_t *pieces, const uint8_t *solved, size_t count)
{
    uint8_t surplus[256] = {0};
    bool missing = false;
    for (size_t i = 0; i < count; i++)
        surplus[pieces[i]]++;
    for (size_t i = 0; i < count; i++)
        missing |= surplus[solved[i]]-- == 0;
    return !missing;
}

bool state_is_valid(const Puzzle *puzzle, const uint8_t *state)
{
    bool valid = true;
    for (const Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++) {
        const uint8_t *pieces = state + set->first;
        const uint8_t *solved = puzzle->solved + set->first;
        valid &= (puzzle->distinct && has_small_pieces(pieces, solved, set->pieces)) ||
                 has_pieces(pieces, solved, set->pieces);
        for (size_t i = 0; set->orientations > 1 && i < set->pieces; i++)
            valid &= pieces[set->pieces + i] < set->orientations;
    }
    return valid;
}

uint32_t state_blank(const uint8_t *state)
{
    return (uint32_t)strlen((const char *)state);
}

void state_permute(const Puzzle *puzzle, const Move *move, uint8_t *state)
{
    const uint32_t cells = puzzle->cells;
    State old;
    memcpy(old, state, cells);
    for (uint32_t cell = 0; cell < cells; cell++)
        state[cell] =
            wrap((uint8_t)(old[move->source[cell]] + move->twist[cell]), puzzle->modulus[cell]);
}

bool state_move(const Puzzle *puzzle, uint32_t move, uint8_t *state)
{
    if (!puzzle->sliding) {
        state_permute(puzzle, &puzzle->moves[move], state);
        return true;
    }
    const uint32_t blank = state_blank(state);
    const uint32_t tile = puzzle->neighbour[blank][move];
    state[blank] = state[tile];
    state[tile] = 0;
    return tile != blank;
}

long double puzzle_arrangements(const Puzzle *puzzle)
{
    long double count = 1;
    for (const Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++) {
        uint8_t alike[256] = {0};
        for (uint32_t i = 0; i < set->pieces; i++)
            count = count * (i + 1) / ++alike[puzzle->solved[set->first + i]] * set->orientations;
    }
    return count;
}
