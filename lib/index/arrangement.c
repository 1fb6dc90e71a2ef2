/* The number is the state's Lehmer code: each piece gives a digit, which counts the smaller pieces
 * after it. So 2 0 3 1 has the digits 2 0 1 0, in the radixes 4 3 2 1, and the number
 * 2 * 6 + 0 * 2 + 1 = 13. Identical pieces only leave some numbers unused.
 *
 * A shorter state is read as if zeros came before it, whose digits are 0. So the loops have a fixed
 * length, and all the cells stay in registers. */
#include "lib/index/arrangement.h"

enum { CELLS = 9, HIGH_DIGITS = 4, LOW_NUMBERS = 5 * 4 * 3 * 2 };

uint32_t arrangement_count(const Puzzle *puzzle)
{
    uint32_t count = puzzle->cells <= CELLS && puzzle->sets->pieces == puzzle->cells &&
                     puzzle->sets->largest <= INT8_MAX;
    for (uint32_t left = puzzle->cells; count > 0 && left > 0; left--)
        count *= left;
    return count;
}

INLINE void arrangement_numbers_body(uint32_t size, const Pack *states, const uint8_t *leading,
                                     uint32_t count, uint32_t *numbers)
{
    static const Pack zeros;
    const int8_t *cells[CELLS];
    for (uint32_t cell = 0; cell < CELLS; cell++)
        cells[cell] = (const int8_t *)(cell + size < CELLS ? &zeros : &states[cell + size - CELLS]);
    /* The digits are joined in as few bits as they need, since a vector then holds more. */
    EACH_LANE (l) {
        uint16_t high = 0;
        uint8_t low = 0;
#pragma GCC unroll 8
        for (uint32_t cell = 0; cell < CELLS - 1; cell++) {
            uint8_t smaller = 0;
#pragma GCC unroll 8
            for (size_t later = cell + 1U; later < CELLS; later++)
                smaller -= flag(cells[later][l] < cells[cell][l]);
            if (cell < HIGH_DIGITS)
                high = (uint16_t)(high * (CELLS - cell) + smaller);
            else
                low = (uint8_t)(low * (CELLS - cell) + smaller);
        }
        numbers[l] = high * (uint32_t)LOW_NUMBERS + low;
    }
    if (leading && any_lane(leading))
        EACH_LANE (l)
            numbers[l] += leading[l] * count;
}
VECTORIZED(extern, arrangement_numbers,
           (uint32_t size, const Pack *states, const uint8_t *leading, uint32_t count,
            uint32_t *numbers),
           (size, states, leading, count, numbers))
