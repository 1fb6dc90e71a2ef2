/* A small puzzle has few answers, so for a large batch it pays to work them all out once. The memo
 * then answers a state by loading its distance and, as one word, its whole solution.
 *
 * A state's key in those two arrays is the number of its arrangement if it has few pieces, and
 * otherwise its entry, which is slower to find. A distance is kept plus one, so that an unsolvable
 * state has zeros in both. Where the states given are targets, the key is that of the inverse,
 * which is the target itself.
 *
 * The memo is filled by depth. Each solution is a stored move and then the solution of the state
 * that this leads to, which is one level shallower and so is there already. */
#include <stdlib.h>

#include "lib/base/pages.h"
#include "lib/base/threads.h"
#include "lib/index/arrangement.h"
#include "lib/solve/full/full.h"

enum { MAX_ENTRIES = 1 << 21, MAX_DEPTHS = 64, CACHE_SIZE = 512 << 10 };
enum { STATES, MOVED, SOLVED, RANKING, PACKS = RANKING + NUMBERING_SCRATCH };

/* So many keys are worked out before any is looked up, so that their cache misses overlap. */
enum { KEYS_AT_A_TIME = 8 * LANES };

/* Where an entry may be borrowed by an unsolvable state, it does not settle the answer. */
void memo_start(Full *full)
{
    const uint64_t entries = numbering_entries(full->numbering);
    Memo *memo = &full->memo;
    memo->arrangements = arrangement_count(full->puzzle);
    memo->by_inverse = memo->arrangements && full->puzzle->reach && full->puzzle->is_group &&
                       full->puzzle->distinct && !full->solver.quotient;
    if (full->distances.plane && entries <= MAX_ENTRIES && full->depths <= MAX_DEPTHS)
        memo->keys =
            memo->arrangements ? (size_t)memo->arrangements * full->numbering->runs : entries + 1;
    pthread_mutex_init(&memo->lock, NULL);
}

void memo_free(Memo *memo)
{
    pages_free(memo->distances, memo->keys);
    pages_free(memo->solutions, memo->keys * sizeof *memo->solutions);
}

/* By its entry, a distance is as quickly read from the table. */
bool memo_applies(const Full *full, bool with_solutions)
{
    return full->memo.keys > 0 &&
           (with_solutions ? solver_packing(&full->solver, &(Question){0}).words == 1
                           : full->memo.arrangements > 0);
}

/* A state with no entry gets the key after the last entry. `scratch` is the numbering's. */
static void find_keys(const Full *full, const Pack *states, const Lanes homes, uint32_t *keys,
                      Pack *scratch)
{
    if (full->memo.arrangements) {
        arrangement_numbers(full->puzzle->cells, states, full->numbering->runs > 1 ? homes : NULL,
                            full->memo.arrangements, keys);
        return;
    }
    const uint32_t spare = (uint32_t)numbering_entries(full->numbering);
    uint64_t entries[LANES];
    Lanes placed;
    numbering_rank(full->numbering, states, homes, entries, placed, scratch);
    EACH_LANE (l)
        keys[l] = placed[l] ? (uint32_t)entries[l] : spare;
}

/* A run's solvable entries, the shallowest first. Those at depth d end at ends[d]. */
typedef struct {
    uint32_t *entries;
    uint32_t ends[MAX_DEPTHS + 1];
} Levels;

/* A counting sort. Unsolvable entries go last, as if they were one deeper than all others. */
static void sort_by_depth(const Full *full, uint32_t run, uint16_t *depths, Levels *levels)
{
    const Numbering *numbering = full->numbering;
    const uint32_t size = numbering->rows_per_run * numbering->stride;
    uint32_t counts[MAX_DEPTHS + 1] = {0};
    plane_scan(full->distances.plane, (uint64_t)run * size, size, depths);
    for (uint32_t row = 0; row < size; row += numbering->stride)
        for (uint32_t entry = row; entry < row + numbering->columns; entry++)
            counts[depths[entry] = (uint16_t)MIN(depths[entry], full->depths)]++;
    levels->ends[0] = 0;
    for (uint32_t depth = 0; depth < full->depths; depth++)
        levels->ends[depth + 1] = levels->ends[depth] + counts[depth];
    for (uint32_t row = 0; row < size; row += numbering->stride)
        for (uint32_t entry = row; entry < row + numbering->columns; entry++)
            levels->entries[levels->ends[depths[entry]]++] = run * size + entry;
}

typedef struct {
    Full *full;
    uint32_t runs; /* a bit for each that is to be filled */
    bool with_solutions;
    atomic_bool failed;
} Filling;

/* For states as the table has them, in one of the filling's `packs`. */
static void find_own_keys(const Full *full, Pack *packs, const Pack *states, const Lanes homes,
                          uint32_t *keys)
{
    const Pack *solved = pack_at(full->puzzle, packs, SOLVED);
    Pack *scratch = pack_at(full->puzzle, packs, RANKING);
    if (full->memo.by_inverse)
        pack_rename(full->puzzle, solved, states, solved, scratch);
    find_keys(full, full->memo.by_inverse ? scratch : states, homes, keys, scratch);
}

/* Takes up to LANES entries of one depth. False if their stored moves do not all lead closer. */
static bool fill_pack(const Filling *filling, const uint32_t *sorted, uint32_t count,
                      uint32_t depth, Pack *packs)
{
    const Full *full = filling->full;
    const Puzzle *puzzle = full->puzzle;
    Pack *scratch = pack_at(puzzle, packs, RANKING);
    uint64_t entries[LANES];
    uint32_t keys[LANES];
    Lanes homes;
    for (uint32_t l = 0; l < LANES; l++)
        entries[l] = sorted[MIN(l, count - 1)];
    numbering_unrank(full->numbering, entries, packs, homes, scratch);
    find_own_keys(full, packs, packs, homes, keys);
    uint8_t *distances = full->memo.distances;
    uint64_t *solutions = full->memo.solutions;
    /* Other threads may be reading distances that were filled in before. */
    const bool has_distances =
        full->memo.filled[false] >> (full->numbering->runs > 1 ? *homes : 0) & 1;
    for (size_t l = 0; !has_distances && l < LANES; l++)
        distances[keys[l]] = (uint8_t)(depth + 1);
    if (!filling->with_solutions || depth == 0)
        return true;
    uint32_t next_keys[LANES];
    uint16_t stored[LANES];
    Lanes moves;
    plane_gather(full->moves.plane, false, entries, stored);
    EACH_LANE (l)
        moves[l] = stored[l] < puzzle->move_count ? (uint8_t)stored[l] : NO_MOVE;
    puzzle->rules->move(puzzle, packs, moves, pack_at(puzzle, packs, MOVED));
    find_own_keys(full, packs, pack_at(puzzle, packs, MOVED), homes, next_keys);
    const uint32_t bits = solver_packing(&full->solver, &(Question){0}).bits;
    bool sound = true;
    for (size_t l = 0; l < LANES; l++) {
        solutions[keys[l]] = solutions[next_keys[l]] << bits | moves[l];
        sound &= distances[next_keys[l]] == depth;
    }
    return sound;
}

static void fill_run(void *context, uint64_t run)
{
    Filling *filling = context;
    const Full *full = filling->full;
    if (!(filling->runs >> run & 1))
        return;
    const size_t size = numbering_entries(full->numbering) / full->numbering->runs;
    Levels levels = {.entries = malloc(size * (sizeof(uint32_t) + sizeof(uint16_t)))};
    Pack *packs = packs_allocate(full->puzzle, PACKS);
    bool sound = levels.entries && packs;
    if (sound) {
        pack_fill(full->puzzle, pack_at(full->puzzle, packs, SOLVED), full->puzzle->solved);
        sort_by_depth(full, (uint32_t)run, (uint16_t *)(levels.entries + size), &levels);
    }
    for (uint32_t depth = 0, first = 0; depth < full->depths; first = levels.ends[depth++])
        for (; sound && first < levels.ends[depth]; first += LANES)
            sound = fill_pack(filling, levels.entries + first,
                              MIN(levels.ends[depth] - first, LANES), depth, packs);
    filling->failed |= !sound;
    free(levels.entries);
    free(packs);
}

/* If filling fails, the memo is given up. The slower way then still answers, or finds the damage.
 */
void memo_fill(Full *full, bool with_solutions, uint32_t runs, uint32_t jobs)
{
    Memo *memo = &full->memo;
    /* Distances are nearly as quick from the table, so for those nobody waits. */
    if ((with_solutions ? pthread_mutex_lock : pthread_mutex_trylock)(&memo->lock) != 0)
        return;
    Filling filling = {full, runs & ~memo->filled[with_solutions], with_solutions, memo->failed};
    if (filling.runs && !memo->failed) {
        if (!memo->distances)
            memo->distances = pages_allocate(memo->keys);
        if (with_solutions && !memo->solutions)
            memo->solutions = pages_allocate(memo->keys * sizeof *memo->solutions);
        filling.failed = !memo->distances || (with_solutions && !memo->solutions);
        if (!filling.failed)
            run_tasks(MIN(jobs, count_bits(filling.runs)), full->numbering->runs, fill_run,
                      &filling);
        memo->failed = filling.failed;
        memo->filled[false] |= memo->failed ? 0 : runs;
        memo->filled[with_solutions] |= memo->failed ? 0 : runs;
    }
    pthread_mutex_unlock(&memo->lock);
}

/* Asks for a pack's answers now, so that they arrive while the next keys are worked out. */
INLINE void prefetch(const Inquiry *inquiry, const uint32_t *keys, bool with_solutions)
{
    const Memo *memo = &inquiry->full->memo;
    const size_t in_use = memo->keys / inquiry->full->numbering->runs * count_bits(inquiry->runs);
    if (with_solutions && in_use * sizeof *memo->solutions > CACHE_SIZE)
#pragma GCC unroll 8
        for (size_t l = 0; l < LANES; l++)
            __builtin_prefetch(&memo->solutions[keys[l]]);
    if (in_use > CACHE_SIZE)
#pragma GCC unroll 8
        for (size_t l = 0; l < LANES; l++)
            __builtin_prefetch(&memo->distances[keys[l]]);
}

static void recall(const Memo *memo, const uint32_t *keys, size_t count, const Answers *answers)
{
    const uint8_t *kept_distances = memo->distances;
    const uint64_t *kept_solutions = memo->solutions;
    int32_t *restrict distances = answers->distances;
    uint64_t *restrict solutions = answers->solutions;
    const size_t with_solutions = solutions ? count : 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < with_solutions; i++)
        solutions[i] = kept_solutions[keys[i]];
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++)
        distances[i] = kept_distances[keys[i]] - 1;
}

void memo_solve(Inquiry *inquiry, Records records, const Answers *answers, Pack *states)
{
    if (inquiry->full->memo.by_inverse)
        inquiry_swap_ends(inquiry);
    for (uint32_t first = 0; first < records.count; first += KEYS_AT_A_TIME) {
        const uint32_t count = MIN(records.count - first, KEYS_AT_A_TIME);
        uint32_t keys[KEYS_AT_A_TIME];
        for (uint32_t done = 0; done < count; done += LANES) {
            Posed posed;
            posed.states = states;
            pose(inquiry, records.rows + (first + done) * records.pitch, records.pitch, &posed);
            find_keys(inquiry->full, states, posed.homes, keys + done, inquiry->scratch);
            prefetch(inquiry, keys + done, answers->solutions);
        }
        const Answers part = answers_from(answers, first);
        recall(&inquiry->full->memo, keys, count, &part);
    }
}
