/* Sixteen bytes in one register, for the few kernels that plain loops can't express. The compiler
 * picks the instructions: inside a VECTORIZED function those of AVX2, and on Arm those of NEON. */
#pragma once

#include <stdbool.h>

#if defined(__x86_64__)
#include <emmintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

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

/* The same bytes as two words. */
typedef uint64_t VectorWords __attribute__((vector_size(VECTOR_SIZE)));

INLINE Vector vector_of_word(uint64_t word)
{
    return (Vector)(VectorWords){word};
}

INLINE Vector vector_shift_words(Vector vector, uint32_t bits)
{
    return (Vector)((VectorWords)vector >> bits);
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

/* How far each value is above its limit, or 0. */
INLINE Vector vector_excess(Vector values, Vector limits)
{
#if defined(__x86_64__)
    return (Vector)_mm_subs_epu8((__m128i)values, (__m128i)limits);
#elif defined(__aarch64__)
    return (Vector)vqsubq_u8((uint8x16_t)values, (uint8x16_t)limits);
#else
    return values - vector_min(values, limits);
#endif
}

/* The sums of the first eight bytes, and of the last. */
INLINE VectorWords vector_half_sums(Vector vector)
{
#if defined(__x86_64__)
    return (VectorWords)_mm_sad_epu8((__m128i)vector, _mm_setzero_si128());
#elif defined(__aarch64__)
    return (VectorWords)vpaddlq_u32(vpaddlq_u16(vpaddlq_u8((uint8x16_t)vector)));
#else
    VectorWords sums = {0};
    for (size_t i = 0; i < VECTOR_SIZE; i++)
        sums[i / 8] += vector[i];
    return sums;
#endif
}

INLINE uint32_t vector_sum(Vector vector)
{
    const VectorWords halves = vector_half_sums(vector);
    return (uint32_t)(halves[0] + halves[1]);
}

/* The place of the first flag that is set, or VECTOR_SIZE. A flag is 0 or 0xFF. */
INLINE uint32_t vector_first(Vector flags)
{
#if defined(__x86_64__)
    return lowest_bit((uint32_t)_mm_movemask_epi8((__m128i)flags) | 1U << VECTOR_SIZE);
#elif defined(__aarch64__)
    const uint64_t nibbles = (uint64_t)vshrn_n_u16((uint16x8_t)flags, 4);
    return nibbles ? lowest_bit(nibbles) / 4 : VECTOR_SIZE;
#else
    uint32_t place = 0;
    while (place < VECTOR_SIZE && !flags[place])
        place++;
    return place;
#endif
}

/* Bit i says whether flag i is set. */
INLINE uint32_t vector_bits(Vector flags)
{
#if defined(__x86_64__)
    return (uint32_t)_mm_movemask_epi8((__m128i)flags);
#else
    const Vector low = {1, 2, 4, 8, 16, 32, 64, 128};
    const Vector high = {0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128};
    return vector_sum(flags & low) | vector_sum(flags & high) << 8;
#endif
}

/* Whether any byte is not zero. */
INLINE bool vector_any(Vector vector)
{
#if defined(__x86_64__)
    return _mm_movemask_epi8((__m128i)(vector == 0)) != 0xFFFF;
#elif defined(__aarch64__)
    return vmaxvq_u32((uint32x4_t)vector) != 0;
#else
    return vector_sum(vector) != 0;
#endif
}
