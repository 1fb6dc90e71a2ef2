/* On a small puzzle a whole solution fits one word. The memo has such a word for each entry, so a
 * large batch walks each state once and from then on answers it with a single load.
 *
 * A word is 0 until its state has been walked. Then it is the solution with a one bit above its
 * last move, so that the highest bit set gives the length; or NO_SOLUTION. Threads share the memo
 * without a lock: two that walk the same state store the same word. */
#include "lib/base/pages.h"
#include "lib/solve/full/full.h"

#define NO_SOLUTION ((uint64_t)1 << 63)

enum { MAX_ENTRIES = 1 << 21, MAX_SOLUTION_BITS = 62 };

typedef struct {
    Posed posed;
    uint64_t entries[LANES];
    Lanes placed;
} Located;

/* States that the memo lacks, until there are enough to fill a pack. */
typedef struct {
    Posed posed;
    uint32_t count;
    uint32_t records[LANES];
    uint64_t entries[LANES];
} Misses;

static size_t memo_size(const Full *full)
{
    return numbering_entries(full->numbering) * sizeof *full->memo;
}

/* Where an entry may be borrowed by an unsolvable state, it does not settle the answer. */
void memo_create(Full *full)
{
    const Packing packing = solver_packing(&full->solver, &(Question){0});
    if (full->distances.plane && numbering_entries(full->numbering) <= MAX_ENTRIES &&
        packing.max_length * packing.bits <= MAX_SOLUTION_BITS)
        full->memo = pages_allocate(memo_size(full));
}

void memo_free(Full *full)
{
    if (full->memo)
        pages_free(full->memo, memo_size(full));
}

static void walk_misses(Inquiry *inquiry, Misses *misses, const Answers *answers)
{
    int32_t distances[LANES];
    uint64_t solutions[LANES];
    walk(inquiry, misses->posed.states, misses->posed.homes, distances, solutions);
    for (uint32_t l = 0; l < misses->count && !inquiry->contradicted; l++) {
        answers->distances[misses->records[l]] = distances[l];
        answers->solutions[misses->records[l]] = solutions[l];
        const uint64_t word =
            distances[l] == UNSOLVABLE
                ? NO_SOLUTION
                : solutions[l] | (uint64_t)1 << (uint32_t)distances[l] * answers->packing.bits;
        /* Whoever sees this word also sees whether its walk met a damaged block. */
        atomic_store_explicit(&inquiry->full->memo[misses->entries[l]], word, memory_order_release);
    }
    misses->count = 0;
}

static void add_miss(const Puzzle *puzzle, const Posed *posed, size_t lane, Misses *misses)
{
    Pack *states = misses->posed.states;
    const size_t count = misses->count++;
    misses->posed.homes[count] = posed->homes[lane];
    for (size_t cell = 0, cells = puzzle->cells; cell < cells; cell++)
        states[cell].lane[count] = posed->states[cell].lane[lane];
}

static void locate(const Inquiry *inquiry, Located *pack)
{
    const _Atomic uint64_t *memo = inquiry->full->memo;
    numbering_rank(inquiry->full->numbering, pack->posed.states, pack->posed.homes, pack->entries,
                   pack->placed, inquiry->scratch);
#pragma GCC unroll 8
    for (size_t l = 0; l < LANES; l++)
        __builtin_prefetch(&memo[pack->entries[l]]);
}

/* Fills in the answers that the memo has, and flags the others. */
INLINE void recall_body(const Full *full, const Located *pack, const Answers *answers,
                        Lanes missing)
{
    const _Atomic uint64_t *memo = full->memo;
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
        missing[l] = pack->placed[l] & (top < 0);
        solutions[l] &= ~((uint64_t)1 << (top & 63));
        distances[l] = top >> shift | -((top == 63) | !pack->placed[l]);
    }
}
VECTORIZED(static, recall,
           (const Full *full, const Located *pack, const Answers *answers, Lanes missing),
           (full, pack, answers, missing))

static void answer_pack(Inquiry *inquiry, const Located *pack, uint32_t first, Misses *misses,
                        const Answers *answers)
{
    const Answers part = answers_from(answers, first);
    Lanes missing;
    recall(inquiry->full, pack, &part, missing);
    for (uint32_t group = 0; group < LANES; group += 8)
        for (uint64_t left = load_word(missing + group); left; left &= left - 1) {
            const uint32_t l = group + lowest_bit(left) / 8;
            misses->records[misses->count] = first + l;
            misses->entries[misses->count] = pack->entries[l];
            add_miss(inquiry->full->puzzle, &pack->posed, l, misses);
            if (misses->count == LANES)
                walk_misses(inquiry, misses, answers);
        }
}

void memo_solve(Inquiry *inquiry, Records records, const Answers *answers, Pack *packs)
{
    const Puzzle *puzzle = inquiry->full->solver.puzzle;
    Misses misses;
    misses.count = 0;
    misses.posed.states = pack_at(puzzle, packs, 2);
    pose(inquiry, records.rows, records.pitch,
         &misses.posed); /* so that idle lanes are valid too */
    /* One pack's words arrive from memory while the next is located. */
    Located located[2];
    for (uint32_t first = 0, turn = 0; first < records.count + LANES; first += LANES, turn ^= 1) {
        if (first < records.count) {
            located[turn].posed.states = pack_at(puzzle, packs, turn);
            pose(inquiry, records.rows + first * records.pitch, records.pitch,
                 &located[turn].posed);
            locate(inquiry, &located[turn]);
        }
        if (first > 0)
            answer_pack(inquiry, &located[turn ^ 1], first - LANES, &misses, answers);
    }
    if (misses.count > 0)
        walk_misses(inquiry, &misses, answers);
}
