/* Runs a fuzz target without libFuzzer: on each file given, and on seeded changes to it. */
#include <string.h>

#include "tests/fuzz/target.h"

enum { MAX_SIZE = 1 << 16, CHANGES = 300 };

int main(int argc, char **argv)
{
    static uint8_t original[MAX_SIZE];
    static uint8_t changed[MAX_SIZE];
    uint64_t random = 1;
    for (int i = 1; i < argc; i++) {
        FILE *file = fopen(argv[i], "rb");
        REQUIRE(file);
        const size_t size = fread(original, 1, sizeof original, file);
        fclose(file);
        LLVMFuzzerTestOneInput(original, size);
        for (uint32_t change = 0; size > 0 && change < CHANGES; change++) {
            random = random * 6364136223846793005U + 1442695040888963407U;
            if (change % 4 == 0)
                memcpy(changed, original, size);
            changed[(random >> 40) % size] = original[(random >> 16 & 0xFFFFFF) % size];
            LLVMFuzzerTestOneInput(changed, size);
        }
    }
    return argc < 2;
}
