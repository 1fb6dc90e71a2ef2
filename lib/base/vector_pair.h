/* Two vectors that are worked on as one. With AVX2 they fill one register, but the compiler can't
 * find that set's instructions for what goes half by half. So those functions take `joined`, a
 * constant that is true only inside an AVX2 function. */
#pragma once

#include "lib/base/lanes.h"
#include "lib/base/vector.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

typedef uint8_t PairBytes __attribute__((vector_size(2 * VECTOR_SIZE)));
typedef uint64_t PairWords __attribute__((vector_size(2 * VECTOR_SIZE)));

typedef union {
    PairBytes bytes;
    PairWords words;
    Vector halves[2];
} VectorPair;

#ifdef __x86_64__
#define IF_JOINED(joined, call)                                                                    \
    if (joined) {                                                                                  \
        call;                                                                                      \
        return;                                                                                    \
    }

AVX2 static inline void joined_load(VectorPair *pair, const void *one, const void *other)
{
    pair->bytes = (PairBytes)_mm256_loadu2_m128i(other, one);
}

AVX2 static inline void joined_store(const VectorPair *pair, uint8_t *to, size_t pitch)
{
    if (pitch == VECTOR_SIZE)
        _mm256_storeu_si256((void *)to, (__m256i)pair->bytes);
    else
        _mm256_storeu2_m128i((void *)(to + pitch), (void *)to, (__m256i)pair->bytes);
}

AVX2 static inline void joined_look_up(VectorPair *found, const VectorPair *table,
                                       const VectorPair *places)
{
    found->bytes = (PairBytes)_mm256_shuffle_epi8((__m256i)table->bytes, (__m256i)places->bytes);
}

AVX2 static inline void joined_add_excess(VectorPair *flags, const VectorPair *values,
                                          const VectorPair *limits)
{
    flags->bytes |= (PairBytes)_mm256_subs_epu8((__m256i)values->bytes, (__m256i)limits->bytes);
}

AVX2 static inline void joined_sum_words(VectorPair *pair)
{
    pair->words = (PairWords)_mm256_sad_epu8((__m256i)pair->bytes, _mm256_setzero_si256());
}
#else
#define IF_JOINED(joined, call) (void)(joined);
#endif

INLINE void pair_load(bool joined, VectorPair *pair, const void *one, const void *other)
{
    IF_JOINED(joined, joined_load(pair, one, other))
    *pair = (VectorPair){.halves = {vector_load(one), vector_load(other)}};
}

INLINE void pair_store(bool joined, const VectorPair *pair, uint8_t *to, size_t pitch)
{
    IF_JOINED(joined, joined_store(pair, to, pitch))
    vector_store(to, pair->halves[0]);
    vector_store(to + pitch, pair->halves[1]);
}

/* As vector_look_up, for places below 16. */
INLINE void pair_look_up(bool joined, VectorPair *found, const VectorPair *table,
                         const VectorPair *places)
{
    IF_JOINED(joined, joined_look_up(found, table, places))
    *found = (VectorPair){.halves = {vector_look_up(table->halves[0], places->halves[0]),
                                     vector_look_up(table->halves[1], places->halves[1])}};
}

/* Sets some bit of `flags` where a value is above its limit. */
INLINE void pair_add_excess(bool joined, VectorPair *flags, const VectorPair *values,
                            const VectorPair *limits)
{
    IF_JOINED(joined, joined_add_excess(flags, values, limits))
    flags->halves[0] |= vector_excess(values->halves[0], limits->halves[0]);
    flags->halves[1] |= vector_excess(values->halves[1], limits->halves[1]);
}

/* Replaces each word by the sum of its bytes. */
INLINE void pair_sum_words(bool joined, VectorPair *pair)
{
    IF_JOINED(joined, joined_sum_words(pair))
    *pair = (VectorPair){.halves = {(Vector)vector_half_sums(pair->halves[0]),
                                    (Vector)vector_half_sums(pair->halves[1])}};
}
