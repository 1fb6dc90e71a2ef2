/* Small arithmetic and unaligned little-endian words. */
#pragma once

#include <stdint.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "tables are read in place");

#define INLINE static inline __attribute__((always_inline))
#define LENGTH(array) (sizeof(array) / sizeof *(array))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

INLINE uint64_t divide_up(uint64_t value, uint64_t unit)
{
    return (value + unit - 1) / unit;
}

INLINE uint64_t round_up(uint64_t value, uint64_t unit)
{
    return divide_up(value, unit) * unit;
}

/* Reduces a value below twice the modulus; a modulus of 0 leaves it alone. */
INLINE uint8_t wrap(uint8_t value, uint8_t modulus)
{
    return MIN(value, (uint8_t)(value - modulus));
}

INLINE uint32_t count_bits(uint64_t word)
{
    return (uint32_t)__builtin_popcountll(word);
}

INLINE uint32_t lowest_bit(uint64_t word)
{
    return (uint32_t)__builtin_ctzll(word);
}

INLINE uint32_t highest_bit(uint64_t word)
{
    return 63 - (uint32_t)__builtin_clzll(word);
}

INLINE long double ways_to_choose(uint32_t all, uint32_t chosen)
{
    long double ways = 1;
    for (uint32_t i = 1; i <= chosen; i++)
        ways = ways * (all + 1 - i) / i;
    return ways;
}

/* The next larger number with as many bits set. */
INLINE uint64_t next_combination(uint64_t bits)
{
    const uint64_t carried = bits + (bits & -bits);
    return carried | (bits ^ carried) >> 2 >> lowest_bit(bits);
}

/* Fibonacci hashing, to a number of so many bits. */
INLINE uint32_t hash_word(uint64_t word, uint32_t bits)
{
    return (uint32_t)(word * 0x9E3779B97F4A7C15U >> (64 - bits));
}

/* The least of 1, 2, 4, 8 and 16 bits that holds `value`. */
INLINE uint32_t width_for(uint32_t value)
{
    uint32_t width = 1;
    while (width < 16 && value >> width)
        width *= 2;
    return width;
}

INLINE uint64_t load_word(const void *from)
{
    uint64_t word;
    memcpy(&word, from, sizeof word);
    return word;
}

INLINE void store_word(void *to, uint64_t word)
{
    memcpy(to, &word, sizeof word);
}
