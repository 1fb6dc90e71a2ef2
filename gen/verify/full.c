/* Verifies a full table.
 *
 * A table of listed states has no distances, and can't give an entry's state. There the tree of
 * stored moves gives the states and their depths. They are all the solvable states, at their
 * distances, if every predecessor of one is among them and at most one deeper. */
#include "lib/solve/full/full.h"

#include <stdlib.h>

#include "gen/verify/distances.h"
#include "lib/base/random.h"
#include "lib/cli/report.h"
#include "lib/puzzle/goals.h"
#include "lib/solve/full/tree.h"

enum { STATES, BEFORE, ROWS, RANKING, PACKS = RANKING + NUMBERING_SCRATCH };

typedef struct {
    const Full *full;
    uint64_t
        *prints; /* by entry: a hash of its state, with the depth plus one in the low 16 bits */
    uint64_t *counts;
    Pack *packs;
} Register;

/* Gives the states' entries, and their hashes with the low bits clear. */
static void identify(const Register *known, const Pack *states, uint64_t *entries, uint64_t *prints)
{
    const Puzzle *puzzle = known->full->puzzle;
    uint8_t *rows = (uint8_t *)pack_at(puzzle, known->packs, ROWS);
    numbering_rank(known->full->numbering, states, NULL, entries, NULL,
                   pack_at(puzzle, known->packs, RANKING));
    pack_store(puzzle->cells, states, rows, row_size(puzzle));
    for (size_t l = 0; l < LANES; l++) {
        __builtin_prefetch(&known->prints[entries[l]]);
        prints[l] = hash_words(rows + l * row_size(puzzle), divide_up(puzzle->cells, 8), 0) << 16;
    }
}

static bool enter_states(Register *known, const uint16_t *depths, uint32_t count)
{
    uint64_t entries[LANES];
    uint64_t prints[LANES];
    identify(known, known->packs, entries, prints);
    for (size_t l = 0; l < count; l++) {
        if (known->prints[entries[l]] != 0)
            return false;
        known->prints[entries[l]] = prints[l] | (depths[l] + 1U);
        known->counts[depths[l]]++;
    }
    return true;
}

static bool check_predecessors(Register *known, const uint16_t *depths, uint32_t count)
{
    const Puzzle *puzzle = known->full->puzzle;
    Pack *before = pack_at(puzzle, known->packs, BEFORE);
    bool right = true;
    for (uint32_t way = 0; way < puzzle->move_count; way++) {
        uint64_t entries[LANES];
        uint64_t prints[LANES];
        uint16_t stored[LANES];
        Lanes moves;
        puzzle->rules->undo(puzzle, known->packs, way, before, moves);
        pack_drop_twists(puzzle, before);
        identify(known, before, entries, prints);
        plane_gather(known->full->moves.plane, true, entries, stored);
        for (size_t l = 0; l < count; l++) {
            const uint64_t depth = (known->prints[entries[l]] ^ prints[l]) - 1;
            right &= moves[l] == NO_MOVE || depth <= depths[l] ||
                     (depth == depths[l] + 1U && stored[l] <= moves[l]);
        }
    }
    return right;
}

static bool walk_tree(Register *known, bool step(Register *, const uint16_t *, uint32_t))
{
    Tree tree;
    uint16_t depths[LANES];
    bool right = tree_start(&tree, known->full, known->full->depths - 1);
    for (uint32_t count; right && (count = tree_next(&tree, known->packs, depths)) > 0;)
        right = step(known, depths, count);
    if (tree.failed || !tree.packs)
        die("out of memory");
    right &= tree.size == 0;
    tree_free(&tree);
    return right;
}

static bool verify_listed(const Full *full, const char *title, Error *error)
{
    Register known = {full, allocated(calloc(numbering_entries(full->numbering), sizeof(uint64_t))),
                      allocated(calloc(full->depths, sizeof(uint64_t))),
                      allocated(packs_allocate(full->puzzle, PACKS))};
    progress_show("%s: verifying", title);
    const bool right =
        walk_tree(&known, enter_states) &&
        memcmp(known.counts, full->depth_counts, full->depths * sizeof(uint64_t)) == 0 &&
        walk_tree(&known, check_predecessors);
    free(known.prints);
    free(known.counts);
    free(known.packs);
    return right || WRONG(error, "its moves do not lead from every state by a shortest way");
}

bool verify_full(Solver *solver, const char *title, uint32_t jobs, Error *error)
{
    const Full *full = (const Full *)solver;
    if (!full->distances.plane)
        return verify_listed(full, title, error);
    return verify_distances(&(Claim){full->numbering, full->distances.plane, full->moves.plane,
                                     full->depths, full->depth_counts, title, jobs},
                            error);
}
