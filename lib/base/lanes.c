#include "lib/base/lanes.h"

#include <stdlib.h>

static Vectors available = VECTORS_PORTABLE;

#ifdef __x86_64__
__attribute__((constructor)) static void choose_vectors(void)
{
    __builtin_cpu_init();
    const char *limit = getenv("SOLVETAB_VECTORS");
    if (limit && strcmp(limit, "portable") == 0)
        return;
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2"))
        return;
    available = VECTORS_AVX2;
    if (limit && strcmp(limit, "avx2") == 0)
        return;
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
        __builtin_cpu_supports("avx512dq"))
        available = VECTORS_AVX512;
}
#endif

Vectors vectors_available(void)
{
    return available;
}
