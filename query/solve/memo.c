#include "query/solve/memo.h"

#include "lib/base/pages.h"
#include "query/solve/walk.h"

/* A word is 0 until walked; then a solution with a one bit above its last move, or this. */
#define NO_SOLUTION ((uint64_t)1 << 63)

enum { MAX_ENTRIES = 1 << 21, MAX_SOLUTION_BITS = 62 };

typedef struct {
    Posed posed;
    Places places;
    uint32_t entries[LANES];
} Located;

/* States that the memo lacks, until there are enough to fill a pack. */
typedef struct {
    Posed posed;
    uint32_t count;
    uint32_t records[LANES];
    uint32_t entries[LANES];
} Misses;

static size_t memo_size(const Solver *solver)
{
    return index_entries(solver->table->index) * sizeof *solver->memo;
}

void memo_create(Solver *solver)
{
    if (table_is_full(solver->table) && !solver->frame->mirrors &&
        index_entries(solver->table->index) <= MAX_ENTRIES &&
        solver->packing.max_length * solver->packing.bits <= MAX_SOLUTION_BITS)
        solver->memo = pages_allocate(memo_size(solver));
}

void memo_free(Solver *solver)
{
    pages_free(solver->memo, memo_size(solver));
}

static void walk_misses(const Solver *solver, Misses *misses, const Answers *answers)
{
    int32_t distances[LANES];
    uint64_t solutions[LANES];
    walk(solver, &misses->posed.states, &(Answers){answers->packing, distances, solutions});
    for (uint32_t l = 0; l < misses->count; l++) {
        answers->distances[misses->records[l]] = distances[l];
        answers->solutions[misses->records[l]] = solutions[l];
        const uint64_t word =
            distances[l] == UNSOLVABLE
                ? NO_SOLUTION
                : solutions[l] | (uint64_t)1 << (uint32_t)distances[l] * answers->packing.bits;
        /* Whoever sees this word also sees whether its walk met a damaged block. */
        atomic_store_explicit(&solver->memo[misses->entries[l]], word, memory_order_release);
    }
    misses->count = 0;
}

static void add_miss(const Solver *solver, const Pack *states, size_t lane, Misses *misses)
{
    misses->posed.states.home[misses->count] = states->home[lane];
    for (size_t cell = 0, cells = solver->table->puzzle->cells; cell < cells; cell++)
        misses->posed.states.cell[cell][misses->count] = states->cell[cell][lane];
    misses->count++;
}

INLINE void locate_body(const Solver *solver, Located *pack)
{
    const _Atomic uint64_t *memo = solver->memo;
    const Index *index = solver->table->index;
    index_rank(index, &pack->posed.states, &pack->places);
    EACH_LANE (l)
        pack->entries[l] = (uint32_t)index_entry(index, &pack->places, l);
#pragma GCC unroll 8
    for (size_t l = 0; l < LANES; l++)
        __builtin_prefetch(&memo[pack->entries[l]]);
}
VECTORIZED(static, locate, (const Solver *solver, Located *pack), (solver, pack))

/* Fills in the answers that the memo has, and flags the others. */
INLINE void recall_body(const Solver *solver, const Located *pack, const Answers *answers,
                        Lanes missing)
{
    const _Atomic uint64_t *memo = solver->memo;
    const uint32_t shift = lowest_bit(answers->packing.bits);
    int32_t *restrict distances = answers->distances;
    uint64_t *restrict solutions = answers->solutions;
#pragma GCC unroll 8
    for (size_t l = 0; l < LANES; l++) {
        solutions[l] = atomic_load_explicit(&memo[pack->entries[l]], memory_order_acquire);
        distances[l] = solutions[l] ? __builtin_clzll(solutions[l]) : 64;
    }
    EACH_LANE (l) {
        const int32_t top = 63 - distances[l];
        missing[l] = pack->places.placed[l] & (top < 0);
        solutions[l] &= ~((uint64_t)1 << (top & 63));
        distances[l] = top >> shift | -((top == 63) | !pack->places.placed[l]);
    }
}
VECTORIZED(static, recall,
           (const Solver *solver, const Located *pack, const Answers *answers, Lanes missing),
           (solver, pack, answers, missing))

static void answer_pack(const Solver *solver, const Located *pack, uint32_t first, Misses *misses,
                        const Answers *answers)
{
    const Answers part = answers_from(answers, first);
    Lanes missing;
    recall(solver, pack, &part, missing);
    for (uint32_t group = 0; group < LANES; group += 8)
        for (uint64_t left = load_word(missing + group); left; left &= left - 1) {
            const uint32_t l = group + lowest_bit(left) / 8;
            misses->records[misses->count] = first + l;
            misses->entries[misses->count] = pack->entries[l];
            add_miss(solver, &pack->posed.states, l, misses);
            if (misses->count == LANES)
                walk_misses(solver, misses, answers);
        }
}

void memo_solve(const Solver *solver, const uint8_t *records, size_t step, uint32_t count,
                const Answers *answers)
{
    Misses misses;
    misses.count = 0;
    frame_pose(solver->frame, records, step, &misses.posed); /* so that idle lanes are valid too */
    /* One pack's words arrive from memory while the next is located. */
    Located packs[2];
    for (uint32_t first = 0, turn = 0; first < count + LANES; first += LANES, turn ^= 1) {
        if (first < count) {
            frame_pose(solver->frame, records + first * step, step, &packs[turn].posed);
            locate(solver, &packs[turn]);
        }
        if (first > 0)
            answer_pack(solver, &packs[turn ^ 1], first - LANES, &misses, answers);
    }
    if (misses.count > 0)
        walk_misses(solver, &misses, answers);
}
