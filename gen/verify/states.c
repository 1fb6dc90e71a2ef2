/* A full table is right if the goal alone has distance 0, every other distance is one more than the
 * least among the state's successors, and each move is the first that reaches such a successor. */
#include <inttypes.h>
#include <stdlib.h>

#include "gen/verify/verify.h"
#include "lib/base/threads.h"
#include "lib/cli/report.h"

enum { STATES_PER_TASK = 1 << 16 };

typedef struct {
    Table *table;
    const char *title;
    uint64_t states_per_goal, tasks_per_goal;
    _Atomic uint64_t *counts; /* for each goal, for each depth */
    _Atomic uint64_t wrong;
} Audit;

/* Finds each lane's least successor, and the first move that leads there. */
static void best_successors(Table *table, const Pack *states, uint16_t *least, uint16_t *first_move)
{
    Plane *distances = &table->planes[PLANE_DISTANCE];
    EACH_LANE (l) {
        least[l] = (uint16_t)plane_none(distances);
        first_move[l] = (uint16_t)plane_none(&table->planes[PLANE_MOVE]);
    }
    for (uint32_t move = 0; move < table->puzzle->move_count; move++) {
        Pack moved;
        Places places;
        uint16_t after[LANES];
        pack_move_all(table->puzzle, states, move, &moved);
        index_rank(table->index, &moved, &places);
        plane_gather(distances, table->index, &places, after);
        EACH_LANE (l) {
            first_move[l] = after[l] < least[l] ? (uint16_t)move : first_move[l];
            least[l] = MIN(least[l], after[l]);
        }
    }
}

/* Returns how many of the states are wrong, and adds the others to `counts`. */
static uint64_t check_states(Table *table, uint64_t first, uint32_t count, uint64_t goal,
                             uint64_t *counts)
{
    const Index *index = table->index;
    Pack states;
    uint64_t entries[LANES];
    for (uint32_t l = 0; l < LANES; l++) {
        const uint32_t row = (uint32_t)((first + l % count) / index->columns);
        const uint32_t column = (uint32_t)((first + l % count) % index->columns);
        index_unrank(index, row, column, &states, l);
        entries[l] = (uint64_t)row * index->stride + column;
    }
    uint16_t least[LANES];
    uint16_t first_move[LANES];
    best_successors(table, &states, least, first_move);
    const uint32_t none = plane_none(&table->planes[PLANE_DISTANCE]);
    uint64_t wrong = 0;
    for (uint32_t l = 0; l < count; l++) {
        const uint32_t distance = plane_get(&table->planes[PLANE_DISTANCE], entries[l]);
        const uint32_t move = plane_get(&table->planes[PLANE_MOVE], entries[l]);
        if (entries[l] == goal)
            wrong += distance != 0;
        else if (distance == none)
            wrong += least[l] != none || move != first_move[l];
        else
            wrong += distance != least[l] + 1U || move != first_move[l];
        if (distance < table->header->depth_count)
            counts[distance]++;
        else
            wrong += distance != none;
    }
    return wrong;
}

static void check_run(void *context, uint64_t task)
{
    Audit *audit = context;
    Table *table = audit->table;
    const uint32_t depths = table->header->depth_count;
    const uint64_t goal = task / audit->tasks_per_goal;
    const uint64_t goal_entry = index_goal_entry(table->index, (uint32_t)goal);
    const uint64_t start =
        goal * audit->states_per_goal + task % audit->tasks_per_goal * STATES_PER_TASK;
    const uint64_t end = MIN(start + STATES_PER_TASK, (goal + 1) * audit->states_per_goal);
    uint64_t *counts = allocated(calloc(depths, sizeof *counts));
    for (uint64_t first = start; first < end; first += LANES)
        audit->wrong +=
            check_states(table, first, (uint32_t)MIN(end - first, LANES), goal_entry, counts);
    for (uint32_t depth = 0; depth < depths; depth++)
        audit->counts[goal * depths + depth] += counts[depth];
    free(counts);
    progress_show("%s: verifying, %" PRIu64 "%%", audit->title,
                  100 * task / (audit->tasks_per_goal * table->index->goals));
}

bool verify_states(Table *table, const char *title, uint32_t jobs, Error *error)
{
    const Index *index = table->index;
    const size_t counted = (size_t)index->goals * table->header->depth_count;
    Audit audit = {.table = table,
                   .title = title,
                   .states_per_goal = (uint64_t)index->rows_per_goal * index->columns,
                   .counts = allocated(calloc(counted, sizeof(uint64_t)))};
    audit.tasks_per_goal = divide_up(audit.states_per_goal, STATES_PER_TASK);
    run_tasks(jobs, audit.tasks_per_goal * index->goals, check_run, &audit);
    bool counts_agree = true;
    for (size_t i = 0; i < counted; i++)
        counts_agree &= audit.counts[i] == table->depth_counts[i];
    free(audit.counts);
    if (audit.wrong > 0)
        return FAIL(error, "the table is wrong: %" PRIu64 " entries contradict their neighbours",
                    (uint64_t)audit.wrong);
    return counts_agree ||
           FAIL(error, "the table is wrong: its depth counts differ from its entries");
}
