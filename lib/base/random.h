/* Seeded random numbers that are the same on every machine. */
#pragma once

#include "lib/base/bits.h"

/* Spreads every bit of a word over all the others, and maps no two words to the same one. */
INLINE uint64_t mix_word(uint64_t word)
{
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9;
    word = (word ^ word >> 27) * 0x94D049BB133111EB;
    return word ^ word >> 31;
}

/* Steele, Lea and Flood's SplitMix64. */
INLINE uint64_t random_word(uint64_t *seed)
{
    return mix_word(*seed += 0x9E3779B97F4A7C15);
}

/* Every number below the limit is equally likely. */
INLINE uint64_t random_below(uint64_t *seed, uint64_t limit)
{
    for (;;) {
        const uint64_t bits = random_word(seed);
        const uint64_t value = bits % limit;
        if (bits - value <= -limit)
            return value;
    }
}

/* Hashes whole words. */
INLINE uint64_t hash_words(const void *bytes, size_t words, uint64_t seed)
{
    for (size_t w = 0; w < words; w++)
        seed = mix_word(seed + load_word((const uint8_t *)bytes + 8 * w));
    return seed;
}
