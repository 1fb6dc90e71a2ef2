#include "lib/puzzle/permutation.h"

#include "lib/base/bits.h"

void permutation_identity(const Puzzle *puzzle, Image *identity)
{
    for (uint32_t cell = 0; cell < puzzle->cells; cell++)
        identity[cell] = (Image){(uint16_t)cell, 0};
}

bool permutation_equal(const Puzzle *puzzle, const Image *one, const Image *other)
{
    for (uint32_t cell = 0; cell < puzzle->cells; cell++)
        if (one[cell].source != other[cell].source || one[cell].twist != other[cell].twist)
            return false;
    return true;
}

bool permutation_is_identity(const Puzzle *puzzle, const Image *permutation)
{
    for (uint32_t cell = 0; cell < puzzle->cells; cell++)
        if (permutation[cell].source != cell || permutation[cell].twist != 0)
            return false;
    return true;
}

void permutation_multiply(const Puzzle *puzzle, const Image *first, const Image *second,
                          Image *product)
{
    for (size_t cell = 0, cells = puzzle->cells; cell < cells; cell++) {
        const Image earlier = first[second[cell].source];
        product[cell] = (Image){earlier.source, wrap((uint8_t)(earlier.twist + second[cell].twist),
                                                     puzzle->modulus[cell])};
    }
}

void permutation_invert(const Puzzle *puzzle, const Image *permutation, Image *inverse)
{
    for (uint32_t cell = 0; cell < puzzle->cells; cell++) {
        const uint8_t modulus = puzzle->modulus[cell];
        inverse[permutation[cell].source] =
            (Image){(uint16_t)cell, wrap((uint8_t)(modulus - permutation[cell].twist), modulus)};
    }
}

void state_permute(const Puzzle *puzzle, const Image *permutation, uint8_t *state)
{
    const size_t cells = puzzle->cells;
    State old;
    memcpy(old, state, cells);
    for (size_t cell = 0; cell < cells; cell++)
        state[cell] = wrap((uint8_t)(old[permutation[cell].source] + permutation[cell].twist),
                           puzzle->modulus[cell]);
}

void orbits_join(uint16_t *orbit, uint32_t cells, uint32_t one, uint32_t other)
{
    const uint16_t kept = MIN(orbit[one], orbit[other]);
    const uint16_t dropped = MAX(orbit[one], orbit[other]);
    for (size_t cell = dropped; kept != dropped && cell < cells; cell++)
        orbit[cell] = orbit[cell] == dropped ? kept : orbit[cell];
}
