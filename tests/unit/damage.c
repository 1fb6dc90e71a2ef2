/* Changes each byte of a table in turn, and cuts it at every length.
 * Usage: damage TABLE */
#include <stdio.h>
#include <stdlib.h>

#include "gen/verify/verify.h"
#include "lib/cli/locate.h"
#include "tests/unit/forge.h"

typedef enum { REFUSED, FAILS_VERIFY, SOUND } Outcome;

/* A digest of the entries that stand for states; padding and the goal's move mean nothing. */
static uint64_t meaning(Table *table)
{
    uint64_t digest = 0;
    const Index *index = table->index;
    for (uint64_t entry = 0; table_is_full(table) && entry < index_entries(index); entry++) {
        const uint32_t distance = plane_get(&table->planes[PLANE_DISTANCE], entry);
        const uint32_t move = distance ? plane_get(&table->planes[PLANE_MOVE], entry) : 0;
        if (entry % index->stride < index->columns)
            digest = (digest * 1000003 + distance) * 1000003 + move;
    }
    return digest;
}

static Outcome examine(const uint8_t *file, size_t size, uint64_t *digest)
{
    Table table;
    Error error;
    Outcome outcome = REFUSED;
    if (table_read(&table, file, size, &error))
        outcome = verify_table(&table, "", 1, &error) ? SOUND : FAILS_VERIFY;
    if (outcome == SOUND)
        *digest = meaning(&table);
    table_close(&table);
    return outcome;
}

int main(int argc, char **argv)
{
    size_t size;
    Error error;
    uint64_t truth = 0;
    uint64_t digest = 0;
    uint8_t *file = argc == 2 ? (uint8_t *)read_definition_file(argv[1], &size, &error) : NULL;
    uint8_t *copy = file ? malloc(size) : NULL;
    uint32_t missed = !copy || examine(file, size, &truth) != SOUND;
    uint32_t forgeries_caught = 0;
    for (size_t at = 0; !missed && at < size; at++) {
        memcpy(copy, file, size);
        copy[at] ^= (uint8_t)(1 << at % 8);
        missed += examine(file, at, &digest) != REFUSED;
        missed += examine(copy, size, &digest) == SOUND;
        /* With its checksums mended, a change in the entries must still be found. */
        reseal_table(copy, size);
        if (at >= header_size((const FileHeader *)file)) {
            const Outcome outcome = examine(copy, size, &digest);
            forgeries_caught += outcome == FAILS_VERIFY;
            missed += outcome == SOUND && digest != truth;
        }
        if (missed)
            printf("damage at byte %zu went unnoticed\n", at);
    }
    free(file);
    free(copy);
    return missed > 0 || forgeries_caught == 0;
}
