/* One bit of each distance can't be checked against its neighbours alone, so a pattern is searched
 * again, plainly, placement by placement, and each bit compared as its depth becomes known. */
#include <inttypes.h>

#include "gen/verify/verify.h"
#include "lib/base/pages.h"
#include "lib/base/threads.h"
#include "lib/cli/report.h"

enum { WORDS_PER_TASK = 1 << 12 };

typedef _Atomic uint64_t Word;

typedef struct {
    const Pattern *pattern;
    Plane *plane;
    uint64_t words;
    Word *seen, *frontier, *next;
    uint32_t depth;
    _Atomic uint64_t visited, wrong;
} Audit;

static void reach(Audit *audit, uint64_t entry)
{
    const uint64_t bit = (uint64_t)1 << entry % 64;
    if (!(audit->seen[entry / 64] & bit) && !(audit->next[entry / 64] & bit))
        audit->next[entry / 64] |= bit;
}

static void visit(Audit *audit, uint64_t entry)
{
    const Pattern *pattern = audit->pattern;
    Placement placement = pattern->rows_first[entry % pattern->stride];
    placement.order = pattern_order(pattern, (uint32_t)(entry / pattern->stride));
    Slide slides[MAX_PATTERN_MOVES];
    for (uint32_t left = pattern_slides(pattern, placement, slides); left-- > 0;)
        reach(audit, pattern_entry(pattern, placement_after(placement, slides[left])));
    if (plane_get(audit->plane, entry) != (audit->depth >> 1 & 1))
        audit->wrong++;
}

static void visit_run(void *context, uint64_t task)
{
    Audit *audit = context;
    uint64_t visited = 0;
    for (uint64_t w = task * WORDS_PER_TASK; w < MIN((task + 1) * WORDS_PER_TASK, audit->words);
         w++)
        for (uint64_t bits = audit->frontier[w]; bits; bits &= bits - 1, visited++)
            visit(audit, 64 * w + lowest_bit(bits));
    audit->visited += visited;
}

static void settle_run(void *context, uint64_t task)
{
    Audit *audit = context;
    for (uint64_t w = task * WORDS_PER_TASK; w < MIN((task + 1) * WORDS_PER_TASK, audit->words);
         w++) {
        const uint64_t found = audit->next[w];
        atomic_store_explicit(&audit->frontier[w], found, memory_order_relaxed);
        atomic_store_explicit(&audit->seen[w], audit->seen[w] | found, memory_order_relaxed);
        atomic_store_explicit(&audit->next[w], 0, memory_order_relaxed);
    }
}

bool verify_pattern(Table *table, uint32_t number, const char *title, uint32_t jobs, Error *error)
{
    const Pattern *pattern = table->patterns[number];
    const uint64_t words = divide_up(pattern_entries(pattern), 64);
    const uint64_t tasks = divide_up(words, WORDS_PER_TASK);
    Word *bitmaps = allocated(pages_allocate(3 * words * sizeof(Word)));
    Audit audit = {.pattern = pattern,
                   .plane = &table->planes[number],
                   .words = words,
                   .seen = bitmaps,
                   .frontier = bitmaps + words,
                   .next = bitmaps + 2 * words};
    reach(&audit, pattern_entry(pattern, pattern_placement(pattern, table->puzzle->solved)));
    for (uint64_t before = UINT64_MAX; audit.visited != before && !audit.wrong; audit.depth++) {
        before = audit.visited;
        run_tasks(jobs, tasks, settle_run, &audit);
        run_tasks(jobs, tasks, visit_run, &audit);
        progress_show("%s: verifying pattern %u, %" PRIu64 "%%", title, number + 1,
                      100 * audit.visited / pattern_entries(pattern));
    }
    pages_free(bitmaps, 3 * words * sizeof(Word));
    return !audit.wrong ||
           FAIL(error, "the table is wrong: pattern %u has wrong entries at depth %u", number + 1,
                audit.depth - 1);
}
