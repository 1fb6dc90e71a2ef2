#include "lib/puzzle/power.h"

#include "lib/base/bits.h"

typedef struct {
    int32_t length;
    int32_t modulus; /* 1 for a cycle of pieces */
    int32_t twist;   /* what one lap adds */
} Cycle;

static Cycle cycle_through(const Puzzle *puzzle, const Image *permutation, uint32_t start)
{
    Cycle cycle = {.modulus = MAX(puzzle->modulus[start], 1)};
    for (uint32_t cell = start; cell != start || cycle.length == 0; cycle.length++) {
        cycle.twist += permutation[cell].twist;
        cell = permutation[cell].source;
    }
    cycle.twist %= cycle.modulus;
    return cycle;
}

int32_t permutation_order(const Puzzle *puzzle, const Image *permutation)
{
    uint64_t order = 1;
    for (uint32_t cell = 0; cell < puzzle->cells && order < HUGE_ORDER; cell++) {
        const Cycle cycle = cycle_through(puzzle, permutation, cell);
        const uint64_t modulus = (uint64_t)cycle.modulus;
        const uint64_t laps = modulus / common_divisor(modulus, (uint64_t)cycle.twist);
        const uint64_t period = laps * (uint64_t)cycle.length;
        order = order / common_divisor(period, order) * period;
    }
    return (int32_t)MIN(order, HUGE_ORDER);
}

/* Each cell of a cycle takes its piece from the cell `turns` places ahead, with the sum of the
 * twists on the way. That stretch slides once round the cycle, so the time does not grow with
 * `turns`. */
static void power_of_cycle(const Image *permutation, Cycle cycle, uint32_t cell, int32_t turns,
                           Image *power)
{
    const int32_t period = cycle.length * cycle.modulus;
    turns = (turns % period + period) % period;
    int32_t twist = turns / cycle.length * cycle.twist;
    uint16_t ahead = (uint16_t)cell;
    for (int32_t left = turns % cycle.length; left > 0; left--) {
        twist += permutation[ahead].twist;
        ahead = permutation[ahead].source;
    }
    for (int32_t left = cycle.length; left > 0; left--) {
        power[cell] = (Image){ahead, (uint8_t)(twist % cycle.modulus)};
        twist += permutation[ahead].twist - permutation[cell].twist;
        ahead = permutation[ahead].source;
        cell = permutation[cell].source;
    }
}

void permutation_power(const Puzzle *puzzle, const Image *permutation, int32_t turns, Image *power)
{
    for (uint32_t cell = 0; cell < puzzle->cells; cell++)
        power[cell].source = MAX_CELLS;
    for (uint32_t cell = 0; cell < puzzle->cells; cell++)
        if (power[cell].source == MAX_CELLS)
            power_of_cycle(permutation, cycle_through(puzzle, permutation, cell), cell, turns,
                           power);
}

static void name_power(const char *stem, int32_t turns, char *name)
{
    char digits[10];
    size_t count = 0;
    for (int32_t left = turns < 0 ? -turns : turns; left > (count == 0); left /= 10)
        digits[count++] = (char)('0' + left % 10);
    name = stpcpy(name, stem);
    while (count > 0)
        *name++ = digits[--count];
    if (turns < 0)
        *name = '\'';
}

Move move_power(const Puzzle *puzzle, uint32_t listed, int32_t turns, Image *permutation,
                uint8_t *touched)
{
    const ListedMove *base = &puzzle->listed[listed];
    Move move = {.permutation = permutation, .turns = turns, .listed = (uint8_t)listed};
    name_power(base->name, turns, move.name);
    permutation_power(puzzle, base->permutation, turns, permutation);
    if (puzzle->block_count == 0)
        return move;
    move.touched = memset(touched, 0, puzzle->cells);
    for (const Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++)
        for (uint32_t cell = set->first; cell < set->first + set->pieces; cell++)
            touched[cell] = permutation[cell].source != cell || (base->spun && base->spun[cell]) ||
                            (set->orientations > 1 && permutation[cell + set->pieces].twist);
    return move;
}

bool move_allocate_power(Puzzle *puzzle, uint32_t listed, int32_t turns, Move *move)
{
    Image *permutation = arena_allocate(&puzzle->arena, puzzle->cells, sizeof *permutation);
    uint8_t *touched = arena_allocate(&puzzle->arena, puzzle->block_count > 0, puzzle->cells);
    if (!permutation || !touched)
        return false;
    *move = move_power(puzzle, listed, turns, permutation, touched);
    return true;
}

bool move_same_effect(const Puzzle *puzzle, const Move *one, const Move *other)
{
    if (one->neighbour && other->neighbour)
        return one->steps == other->steps &&
               memcmp(one->neighbour, other->neighbour, puzzle->cells) == 0;
    return one->permutation && other->permutation &&
           permutation_equal(puzzle, one->permutation, other->permutation) &&
           (puzzle->block_count == 0 || memcmp(one->touched, other->touched, puzzle->cells) == 0);
}
