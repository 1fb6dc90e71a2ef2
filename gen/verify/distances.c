#include "gen/verify/distances.h"

#include <inttypes.h>
#include <stdlib.h>

#include "lib/base/threads.h"
#include "lib/cli/report.h"

enum { STATES_PER_TASK = 1 << 16 };
enum { STATES, MOVED, RANKING, PACKS = RANKING + NUMBERING_SCRATCH };

typedef struct {
    const Claim *claim;
    uint64_t tasks_per_run;
    _Atomic uint64_t *counts;
    _Atomic uint64_t wrong;
} Audit;

/* Finds each lane's least successor and the first move that leads there, and flags the lanes with a
 * successor that has no entry. */
INLINE void best_successors(const Claim *claim, Pack *packs, const Lanes homes, uint16_t *least,
                            uint16_t *first_move, Lanes wrong)
{
    const Puzzle *puzzle = claim->numbering->puzzle;
    Pack *moved = pack_at(puzzle, packs, MOVED);
    const uint16_t no_move = (uint16_t)plane_none(claim->moves);
    const uint16_t none = (uint16_t)plane_none(claim->distances);
    EACH_LANE (l) {
        least[l] = none;
        first_move[l] = no_move;
    }
    for (uint32_t move = 0; move < puzzle->move_count; move++) {
        uint64_t entries[LANES];
        uint16_t after[LANES];
        Lanes placed;
        puzzle->rules->move_all(puzzle, packs, move, moved);
        /* A move that is legal in no lane leaves each where it is, which is never the least. */
        if (memcmp(packs, moved, puzzle->cells * sizeof *moved) == 0)
            continue;
        numbering_rank(claim->numbering, moved, homes, entries, placed,
                       pack_at(puzzle, packs, RANKING));
        plane_gather(claim->distances, true, entries, after);
        EACH_LANE (l) {
            first_move[l] = after[l] < least[l] ? (uint16_t)move : first_move[l];
            least[l] = MIN(least[l], after[l]);
            wrong[l] |= (uint8_t)~placed[l];
        }
    }
}

INLINE void find_goals(const Numbering *numbering, Pack *packs, const Lanes homes, Lanes at_goal)
{
    const Puzzle *puzzle = numbering->puzzle;
    if (numbering->runs == 1) {
        pack_find_goals(puzzle, packs, at_goal);
        return;
    }
    Pack *goals = pack_at(puzzle, packs, MOVED);
    goals_at_homes(puzzle, homes, goals);
    memset(at_goal, 0xFF, LANES);
    for (uint32_t cell = 0; cell < puzzle->cells; cell++)
        EACH_LANE (l)
            at_goal[l] &= flag(packs[cell].lane[l] == goals[cell].lane[l]);
}

/* Counts the first `count` states by depth, or as wrong in the item after the last depth. */
INLINE void check_pack_body(const Claim *claim, const Places *places, uint32_t count, Pack *packs,
                            uint64_t *counts)
{
    const Numbering *numbering = claim->numbering;
    uint64_t entries[LANES];
    uint16_t distances[LANES];
    uint16_t moves[LANES];
    uint16_t least[LANES];
    uint16_t first_move[LANES];
    Lanes homes;
    Lanes at_goal;
    Lanes wrong = {0};
    numbering->kind->unrank(numbering, places, packs, homes,
                            pack_at(numbering->puzzle, packs, RANKING));
    places_to_entries(numbering, places, entries);
    plane_gather(claim->distances, true, entries, distances);
    find_goals(numbering, packs, homes, at_goal);
    best_successors(claim, packs, homes, least, first_move, wrong);
    plane_gather(claim->moves, true, entries, moves);
    const uint16_t none = (uint16_t)plane_none(claim->distances);
    const uint16_t depths = (uint16_t)claim->depths;
    EACH_LANE (l) {
        const uint16_t due = at_goal[l] ? 0 : (uint16_t)(least[l] + (least[l] != none));
        const bool bad = (wrong[l] != 0) | (distances[l] != due) |
                         ((at_goal[l] == 0) & (moves[l] != first_move[l])) |
                         ((distances[l] >= depths) & (least[l] != none));
        distances[l] = bad ? depths : distances[l];
        wrong[l] = flag(bad | (distances[l] != none));
    }
    for (size_t l = 0; l < count; l++)
        counts[MIN(distances[l], depths)] += wrong[l] & 1;
}
VECTORIZED(static, check_pack,
           (const Claim *claim, const Places *places, uint32_t count, Pack *packs,
            uint64_t *counts),
           (claim, places, count, packs, counts))

static void check_stretch(void *context, uint64_t task)
{
    Audit *audit = context;
    const Claim *claim = audit->claim;
    const Numbering *numbering = claim->numbering;
    const uint64_t run = task / audit->tasks_per_run;
    const uint64_t start = task % audit->tasks_per_run * STATES_PER_TASK;
    const uint64_t end = MIN(start + STATES_PER_TASK, numbering_size(numbering));
    uint64_t *counts = allocated(calloc(claim->depths + 1, sizeof *counts));
    Pack *packs = allocated(packs_allocate(numbering->puzzle, PACKS));
    uint32_t row = (uint32_t)(run * numbering->rows_per_run + start / numbering->columns);
    uint32_t column = (uint32_t)(start % numbering->columns);
    for (uint64_t first = start; first < end; first += LANES) {
        const uint32_t count = (uint32_t)MIN(end - first, LANES);
        Places places = {0};
        for (size_t l = 0; l < count; l++) {
            places.at[ROW][l] = row;
            places.at[COLUMN][l] = column++;
            row += column == numbering->columns;
            column = column == numbering->columns ? 0 : column;
        }
        check_pack(claim, &places, count, packs, counts);
    }
    for (uint32_t depth = 0; depth < claim->depths; depth++)
        audit->counts[run * claim->depths + depth] += counts[depth];
    audit->wrong += counts[claim->depths];
    free(counts);
    free(packs);
    progress_show("%s: verifying, %" PRIu64 "%%", claim->title,
                  100 * task / (audit->tasks_per_run * numbering->runs));
}

bool verify_distances(const Claim *claim, Error *error)
{
    const size_t counted = (size_t)claim->numbering->runs * claim->depths;
    Audit audit = {.claim = claim,
                   .tasks_per_run = divide_up(numbering_size(claim->numbering), STATES_PER_TASK),
                   .counts = allocated(calloc(counted, sizeof(uint64_t)))};
    run_tasks(claim->jobs, audit.tasks_per_run * claim->numbering->runs, check_stretch, &audit);
    bool counts_agree = true;
    for (size_t i = 0; i < counted; i++)
        counts_agree &= audit.counts[i] == claim->counts[i];
    free(audit.counts);
    if (audit.wrong > 0)
        return WRONG(error, "%" PRIu64 " entries contradict their neighbours",
                     (uint64_t)audit.wrong);
    return counts_agree || WRONG(error, "its depth counts differ from its entries");
}
