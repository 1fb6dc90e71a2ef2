/* A level for a numbering whose rows are too narrow: states are unranked, moved and ranked in
 * packs.
 *
 * While the last level is small, its states offer their moves to their predecessors, and each of
 * those keeps the least. Once it is large, it is quicker for every state not yet seen to try its
 * moves until one leads into that level (Beamer, Asanovic and Patterson 2012). */
#include <stdlib.h>

#include "gen/search/level.h"
#include "lib/base/threads.h"
#include "lib/cli/report.h"
#include "lib/puzzle/rules.h"

enum { WORDS_PER_TASK = 1024, BATCH_PACKS = 16, BATCH = BATCH_PACKS * LANES };
enum { MOVED = BATCH_PACKS, RANKING, PACKS = RANKING + NUMBERING_SCRATCH };

typedef struct {
    const Level *level;
    uint32_t count;
    uint64_t entries[BATCH];
    uint8_t homes[BATCH];
    uint16_t list[BATCH]; /* which of the batch each lane of the packs holds */
    bool found[BATCH];
    Pack *packs;
    uint8_t *rows;
} Batch;

static bool has_bit(const uint8_t *bitmap, uint64_t entry)
{
    return bitmap[entry / 8] >> entry % 8 & 1;
}

static void set_bit(uint8_t *bitmap, uint64_t entry)
{
    bitmap[entry / 8] |= (uint8_t)(1 << entry % 8);
}

static void unrank_batch(Batch *batch)
{
    const Numbering *numbering = batch->level->numbering;
    for (uint32_t i = batch->count; i % LANES; i++)
        batch->entries[i] = batch->entries[0];
    for (size_t first = 0; first < batch->count; first += LANES)
        numbering_unrank(numbering, batch->entries + first,
                         pack_at(numbering->puzzle, batch->packs, first / LANES),
                         batch->homes + first, pack_at(numbering->puzzle, batch->packs, RANKING));
}

/* Ranks the pack of moved states, unless the move did nothing in any lane. */
static bool rank_moved(const Batch *batch, const Pack *states, const Lanes homes, uint64_t *entries)
{
    const Numbering *numbering = batch->level->numbering;
    const Puzzle *puzzle = numbering->puzzle;
    const Pack *moved = pack_at(puzzle, batch->packs, MOVED);
    if (memcmp(states, moved, puzzle->cells * sizeof *states) == 0)
        return false;
    numbering_rank(numbering, moved, homes, entries, NULL, pack_at(puzzle, batch->packs, RANKING));
    return true;
}

/* An offer is the move's complement, so that the best is the greatest and 0 is none. */
static void offer_move(const Level *level, uint64_t entry, uint8_t move)
{
    _Atomic uint8_t *best = (_Atomic uint8_t *)&level->offers[entry];
    const uint8_t offer = UINT8_MAX - move;
    for (uint8_t held = *best; held < offer && !atomic_compare_exchange_weak(best, &held, offer);)
        continue;
}

static void mark_predecessors(Batch *batch)
{
    const Level *level = batch->level;
    const Puzzle *puzzle = level->numbering->puzzle;
    _Atomic uint64_t *marks = (_Atomic uint64_t *)level->current.bits;
    unrank_batch(batch);
    for (size_t first = 0; first < batch->count; first += LANES)
        for (uint32_t way = 0; way < puzzle->move_count; way++) {
            const Pack *states = pack_at(puzzle, batch->packs, first / LANES);
            Lanes moves;
            uint64_t entries[LANES];
            puzzle->rules->undo(puzzle, states, way, pack_at(puzzle, batch->packs, MOVED), moves);
            if (!rank_moved(batch, states, batch->homes + first, entries))
                continue;
            uint32_t count = 0;
            for (size_t l = 0; l < LANES; l++) {
                const uint64_t entry = entries[count] = entries[l];
                moves[count] = moves[l];
                count += !has_bit(level->search->seen, entry);
            }
            for (size_t i = 0; level->offers && i < count; i++)
                __builtin_prefetch(&level->offers[entries[i]]);
            for (size_t i = 0; i < count; i++)
                if (!(marks[entries[i] / 64] >> entries[i] % 64 & 1))
                    marks[entries[i] / 64] |= (uint64_t)1 << entries[i] % 64;
            for (size_t i = 0; level->offers && i < count; i++)
                offer_move(level, entries[i], moves[i]);
        }
}

static void add_state(const Level *level, uint64_t entry, uint32_t move)
{
    Search *search = level->search;
    set_bit(level->current.bits, entry);
    set_bit(search->seen, entry);
    for (uint32_t bits = level->depth & level->plan->distance_mask; bits; bits &= bits - 1)
        set_bit(search->distance.bit[lowest_bit(bits)], entry);
    for (uint32_t bits = search->move_bits ? move : 0; bits; bits &= bits - 1)
        set_bit(search->move.bit[lowest_bit(bits)], entry);
}

/* Moves the states that are still open into fewer packs, and returns how many lanes they fill. */
static uint32_t close_up(Batch *batch, uint32_t lanes)
{
    const Puzzle *puzzle = batch->level->numbering->puzzle;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < lanes; i++) {
        batch->list[kept] = batch->list[i];
        batch->homes[kept] = batch->homes[i];
        kept += !batch->found[batch->list[i]];
    }
    for (uint32_t i = kept; i % LANES; i++) {
        batch->list[i] = batch->list[0];
        batch->homes[i] = batch->homes[0];
    }
    for (size_t first = 0; first < kept; first += LANES)
        pack_gather(all_vectors(puzzle->cells), pack_at(puzzle, batch->packs, first / LANES),
                    batch->rows, row_size(puzzle), batch->list + first);
    return kept;
}

static void try_moves(Batch *batch)
{
    const Level *level = batch->level;
    const Puzzle *puzzle = level->numbering->puzzle;
    unrank_batch(batch);
    for (size_t first = 0; first < batch->count; first += LANES)
        pack_store(puzzle->cells, pack_at(puzzle, batch->packs, first / LANES),
                   batch->rows + first * row_size(puzzle), row_size(puzzle));
    for (uint32_t i = 0; i < batch->count; i++)
        batch->list[i] = (uint16_t)i;
    memset(batch->found, 0, sizeof batch->found);
    for (uint32_t move = 0, lanes = batch->count, open = lanes;
         open > 0 && move < puzzle->move_count; move++) {
        if (open + LANES < lanes && 4 * open < 3 * lanes)
            lanes = close_up(batch, lanes);
        for (size_t first = 0; first < lanes; first += LANES) {
            const Pack *states = pack_at(puzzle, batch->packs, first / LANES);
            uint64_t entries[LANES];
            puzzle->rules->move_all(puzzle, states, move, pack_at(puzzle, batch->packs, MOVED));
            if (!rank_moved(batch, states, batch->homes + first, entries))
                continue;
            uint16_t hits[LANES + 1];
            uint32_t count = 0;
            for (size_t l = 0, end = MIN(lanes - first, LANES); l < end; l++) {
                const uint16_t state = hits[count] = batch->list[first + l];
                count += has_bit(level->previous.bits, entries[l]) & !batch->found[state];
            }
            for (open -= count; count-- > 0; batch->found[hits[count]] = true)
                add_state(level, batch->entries[hits[count]], move);
        }
    }
}

/* Hands the entries in the task's share of a bitmap to `work`, a batch at a time. A word is read
 * before any of its entries is worked on, so with `clear` the work may write it anew. */
static void for_each_batch(const Level *level, uint64_t task, uint8_t *bitmap, bool clear,
                           void work(Batch *batch))
{
    const Puzzle *puzzle = level->numbering->puzzle;
    Batch batch;
    batch.level = level;
    batch.count = 0;
    batch.packs = allocated(packs_allocate(puzzle, PACKS + BATCH_PACKS));
    batch.rows = (uint8_t *)pack_at(puzzle, batch.packs, PACKS);
    const uint64_t end = MIN((task + 1) * WORDS_PER_TASK, level->search->size / 8);
    for (uint64_t word = task * WORDS_PER_TASK; word < end; word++) {
        uint64_t bits = load_word(bitmap + 8 * word);
        if (clear && bits)
            store_word(bitmap + 8 * word, 0);
        for (; bits; bits &= bits - 1) {
            batch.entries[batch.count++] = 64 * word + lowest_bit(bits);
            if (batch.count == BATCH) {
                work(&batch);
                batch.count = 0;
            }
        }
    }
    if (batch.count > 0)
        work(&batch);
    free(batch.packs);
}

static void mark_task(void *context, uint64_t task)
{
    const Level *level = context;
    for_each_batch(level, task, level->previous.bits, false, mark_predecessors);
}

static void settle_task(void *context, uint64_t task)
{
    const Level *level = context;
    const uint64_t end = MIN((task + 1) * WORDS_PER_TASK, level->search->size / 8);
    for (uint64_t word = task * WORDS_PER_TASK; word < end; word++)
        for (uint64_t bits = load_word(level->current.bits + 8 * word); bits; bits &= bits - 1) {
            const uint64_t entry = 64 * word + lowest_bit(bits);
            add_state(level, entry, level->offers ? UINT8_MAX - level->offers[entry] : 0);
        }
}

static void try_task(void *context, uint64_t task)
{
    const Level *level = context;
    for_each_batch(level, task, level->current.bits, true, try_moves);
}

void expand_by_states(Level *level)
{
    const size_t size = level->search->size;
    const uint64_t tasks = divide_up(size / 8, WORDS_PER_TASK);
    const uint32_t jobs = level->last_count < BATCH ? 1 : level->plan->jobs;
    uint8_t *candidates = level->current.bits;
    if (level->last_count * 2 < level->open_count) {
        memset(candidates, 0, size);
        run_tasks(jobs, tasks, mark_task, level);
        run_tasks(jobs, tasks, settle_task, level);
        return;
    }
    for (size_t byte = 0; byte < size; byte++)
        candidates[byte] = (uint8_t)~level->search->seen[byte];
    store_word(candidates + size - 8, load_word(candidates + size - 8) &
                                          UINT64_MAX >> -numbering_entries(level->numbering) % 64);
    run_tasks(jobs, tasks, try_task, level);
}
