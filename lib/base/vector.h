/* Sixteen bytes in one register, for the few kernels that plain loops can't express. The compiler
 * picks the instructions: inside a VECTORIZED function those of AVX2, and on Arm those of NEON. */
#pragma once

#include "lib/base/bits.h"

enum { VECTOR_SIZE = 16 };

typedef uint8_t Vector __attribute__((vector_size(VECTOR_SIZE)));

INLINE Vector vector_load(const void *from)
{
    Vector vector;
    memcpy(&vector, from, sizeof vector);
    return vector;
}

INLINE void vector_store(void *to, Vector vector)
{
    memcpy(to, &vector, sizeof vector);
}

INLINE Vector vector_min(Vector one, Vector other)
{
    uint8_t least[VECTOR_SIZE];
    for (size_t i = 0; i < VECTOR_SIZE; i++)
        least[i] = MIN(one[i], other[i]);
    return vector_load(least);
}

/* As `wrap`, byte by byte. */
INLINE Vector vector_wrap(Vector values, Vector moduli)
{
    return vector_min(values, values - moduli);
}

/* Byte i of the result is table[places[i] % 16]. */
INLINE Vector vector_look_up(Vector table, Vector places)
{
#ifdef __clang__
    Vector found;
    places &= VECTOR_SIZE - 1;
#pragma unroll
    for (size_t i = 0; i < VECTOR_SIZE; i++)
        found[i] = table[places[i]];
    return found;
#else
    return __builtin_shuffle(table, places);
#endif
}

#ifdef __clang__
#define VECTOR_PICK(one, other, ...) __builtin_shufflevector(one, other, __VA_ARGS__)
#else
#define VECTOR_PICK(one, other, ...) __builtin_shuffle(one, other, (Vector){__VA_ARGS__})
#endif

/* These take bytes from the two vectors in turn: from their low halves, or their high halves. */
INLINE Vector vector_zip_low(Vector one, Vector other)
{
    return VECTOR_PICK(one, other, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

INLINE Vector vector_zip_high(Vector one, Vector other)
{
    return VECTOR_PICK(one, other, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}
