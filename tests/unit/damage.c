/* Changes each byte of a table in turn, and cuts it at every length.
 * Usage: damage TABLE */
#include <stdio.h>
#include <stdlib.h>

#include "gen/verify/verify.h"
#include "lib/base/random.h"
#include "lib/cli/locate.h"
#include "tests/unit/forge.h"

enum { PACKS_OF_STATES = 16 };

typedef enum { REFUSED, FAILS_VERIFY, SOUND } Outcome;

/* A digest of the answers to states that a random walk comes by. */
static uint64_t meaning(Table *table)
{
    const Puzzle *puzzle = table->puzzle;
    const Question question = {.jobs = 1, .max_depth = NO_DEPTH_LIMIT};
    Error error;
    Solver *solver = solver_open(table, &error);
    const Packing packing = solver_packing(solver, &question);
    int32_t distances[LANES];
    const Answers answers = {packing, distances,
                             calloc((size_t)LANES * packing.words, sizeof(uint64_t)), NULL, NULL};
    Pack *states = packs_allocate(puzzle, 2);
    uint8_t *rows = (uint8_t *)pack_at(puzzle, states, 1);
    uint64_t seed = 0;
    uint64_t digest = 0;
    pack_fill(puzzle, states, puzzle->solved);
    for (uint32_t pack = 0; pack < PACKS_OF_STATES; pack++) {
        for (uint32_t step = 0; step < 4 * pack; step++)
            pack_wander(puzzle, states, &seed, pack_at(puzzle, states, 1));
        pack_store(puzzle->cells, states, rows, row_size(puzzle));
        digest += solver_solve(solver, &question, (Records){rows, row_size(puzzle), LANES},
                               &answers, NULL, &error);
        digest = hash_words(distances, LANES / 2,
                            hash_words(answers.solutions, (size_t)LANES * packing.words, digest));
    }
    free(answers.solutions);
    free(states);
    solver_close(solver);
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
    const FileHeader *header = (const FileHeader *)file;
    for (size_t at = 0; !missed && at < size; at++) {
        memcpy(copy, file, size);
        copy[at] ^= (uint8_t)(1 << at % 8);
        missed += examine(file, at, &digest) != REFUSED;
        missed += examine(copy, size, &digest) == SOUND;
        /* With its checksums mended, a change in the entries must still be found. */
        reseal_table(copy, size);
        if (at >= header_size(header) && at < size - header->stored_size &&
            memcmp(copy, file, size) != 0) {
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
