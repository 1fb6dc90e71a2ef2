/* Writes a table to standard output with its description not compressed, for the fuzzer to change.
 * Usage: unpack TABLE */
#include <stdio.h>
#include <stdlib.h>

#include "lib/cli/locate.h"
#include "tests/unit/forge.h"

int main(int argc, char **argv)
{
    size_t size;
    Error error;
    uint8_t *file = argc == 2 ? (uint8_t *)read_definition_file(argv[1], &size, &error) : NULL;
    uint8_t *unpacked = file ? unpack_description(file, &size) : NULL;
    const bool written = unpacked && fwrite(unpacked, 1, size, stdout) == size;
    free(file);
    free(unpacked);
    return !written;
}
