#include "lib/base/lanes.h"

#include <stdlib.h>

static Vectors available = VECTORS_PORTABLE;

#ifdef __x86_64__
#include <cpuid.h>

typedef struct {
    uint32_t eax, ebx, ecx, edx;
} Leaf;

static Leaf read_leaf(uint32_t number)
{
    Leaf leaf;
    __cpuid_count(number, 0, leaf.eax, leaf.ebx, leaf.ecx, leaf.edx);
    return leaf;
}

/* The sets of registers that the operating system saves, one bit each. */
static uint32_t saved_registers(void)
{
    uint32_t low;
    __asm__ volatile("xgetbv" : "=a"(low) : "c"(0) : "edx");
    return low;
}

static bool has_all(uint32_t features, uint32_t wanted)
{
    return (features & wanted) == wanted;
}

/* Checks each feature that AVX2 and AVX512 in lanes.h name, and each that a compiler takes those to
 * imply. __builtin_cpu_supports knows too few of them in clang, and reads many more leaves, each of
 * which is slow in a virtual machine. Any processor with AVX has these three. */
static Vectors best_vectors(void)
{
    enum { AVX_REGISTERS = 0x06, AVX512_REGISTERS = 0xE0 };
    const uint32_t basic = read_leaf(1).ecx;
    if (!has_all(basic, bit_SSE3 | bit_SSSE3 | bit_SSE4_1 | bit_SSE4_2 | bit_POPCNT | bit_XSAVE |
                            bit_OSXSAVE | bit_AVX))
        return VECTORS_PORTABLE;
    const uint32_t registers = saved_registers();
    const uint32_t later = read_leaf(7).ebx;
    if (!has_all(registers, AVX_REGISTERS) || !has_all(later, bit_AVX2 | bit_BMI | bit_BMI2) ||
        !has_all(read_leaf(0x80000001).ecx, bit_LZCNT))
        return VECTORS_PORTABLE;
    if (!has_all(registers, AVX512_REGISTERS) || !has_all(basic, bit_FMA | bit_F16C) ||
        !has_all(later, bit_AVX512F | bit_AVX512BW | bit_AVX512VL | bit_AVX512DQ))
        return VECTORS_AVX2;
    return VECTORS_AVX512;
}

__attribute__((constructor)) static void choose_vectors(void)
{
    const char *limit = getenv("SOLVETAB_VECTORS");
    if (limit && strcmp(limit, "portable") == 0)
        return;
    available = best_vectors();
    if (limit && strcmp(limit, "avx2") == 0)
        available = MIN(available, VECTORS_AVX2);
}
#endif

Vectors vectors_available(void)
{
    return available;
}
