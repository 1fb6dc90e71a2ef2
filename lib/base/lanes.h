/* Hot code works on LANES items at once, in plain loops that the compiler turns into vector
 * instructions. Each loop is written once and compiled for every kind of processor. */
#pragma once

#include <stdbool.h>

#include "lib/base/bits.h"

enum { LANES = 64 };

/* One byte for each lane. A flag is 0 or 0xFF, so that it can mask a value. */
typedef uint8_t Lanes[LANES];

/* No lane depends on another; gcc needs to be told, since bytes may alias anything. */
#ifdef __clang__
#define EACH_LANE(lane) for (size_t lane = 0; (lane) < LANES; (lane)++)
#else
/* -O3 would merge these loops with those around them, and then fail to vectorize them. */
#pragma GCC optimize("no-loop-unroll-and-jam")
#define EACH_LANE(lane) _Pragma("GCC ivdep") for (size_t lane = 0; (lane) < LANES; (lane)++)
#endif

INLINE uint8_t flag(bool condition)
{
    return (uint8_t)-condition;
}

INLINE bool any_lane(const Lanes lanes)
{
    uint64_t all = 0;
    for (size_t lane = 0; lane < LANES; lane += 8)
        all |= load_word(lanes + lane);
    return all != 0;
}

typedef enum { VECTORS_PORTABLE, VECTORS_AVX2, VECTORS_AVX512 } Vectors;

/* The best that this processor has, at most what $SOLVETAB_VECTORS names. */
Vectors vectors_available(void);

/* VECTORIZED(linkage, name, (parameters), (arguments)) defines `void name(parameters)`, which runs
 * the INLINE function `name_body` as compiled for this processor. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a linkage and a name take none */
#ifdef __x86_64__
#define AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt,lzcnt")))
#define AVX512 __attribute__((target("avx512f,avx512bw,avx512vl,avx512dq,bmi,bmi2,popcnt,lzcnt")))
#define VECTORIZED(linkage, name, parameters, arguments)                                           \
    AVX2 static void name##_avx2 parameters                                                        \
    {                                                                                              \
        name##_body arguments;                                                                     \
    }                                                                                              \
    AVX512 static void name##_avx512 parameters                                                    \
    {                                                                                              \
        name##_body arguments;                                                                     \
    }                                                                                              \
    __attribute__((noinline)) static void name##_portable parameters                               \
    {                                                                                              \
        name##_body arguments;                                                                     \
    }                                                                                              \
    linkage void name parameters                                                                   \
    {                                                                                              \
        static __typeof__(name) *const builds[] = {name##_portable, name##_avx2, name##_avx512};   \
        builds[vectors_available()] arguments;                                                     \
    }
#else
#define VECTORIZED(linkage, name, parameters, arguments)                                           \
    linkage void name parameters                                                                   \
    {                                                                                              \
        name##_body arguments;                                                                     \
    }
#endif
/* NOLINTEND(bugprone-macro-parentheses) */
