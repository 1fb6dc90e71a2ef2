#include "query/solve/solver.h"

#include "query/solve/descent.h"
#include "query/solve/memo.h"
#include "query/solve/search.h"
#include "query/solve/walk.h"

enum {
    BATCH = 1024,         /* records that make it worth a millisecond to prepare */
    SMALL_FILE = 4 << 20, /* bytes that a batch can check in about that time */
};

void solver_start(Solver *solver, Table *table, const Frame *frame, uint32_t jobs)
{
    const uint32_t bits = MAX(width_for(table->puzzle->move_count - 1), 2);
    const uint32_t max_length =
        table_is_full(table) ? table->header->depth_count - 1 : MAX_SEARCH_DEPTH;
    *solver = (Solver){
        .table = table,
        .frame = frame,
        .packing = {bits, (uint32_t)divide_up((uint64_t)MAX(max_length, 1) * bits, 64), max_length},
        .jobs = jobs};
}

void solver_free(Solver *solver)
{
    memo_free(solver);
}

INLINE void widen_distances_body(const uint16_t *values, const Places *places, uint32_t limit,
                                 int32_t *distances)
{
    EACH_LANE (l) {
        const uint16_t value = values[l] | (uint16_t) ~(int8_t)places->placed[l];
        distances[l] = value > limit ? UNSOLVABLE : value;
    }
}
VECTORIZED(static, widen_distances,
           (const uint16_t *values, const Places *places, uint32_t limit, int32_t *distances),
           (values, places, limit, distances))

void solver_distances(const Solver *solver, const Pack *states, int32_t *distances)
{
    Table *table = solver->table;
    Places places;
    uint16_t values[LANES];
    index_rank(table->index, states, &places);
    plane_gather(&table->planes[PLANE_DISTANCE], table->index, &places, values);
    widen_distances(values, &places, solver->packing.max_length, distances);
}

void solution_unpose(Packing packing, uint64_t *solution, uint32_t length, uint8_t flips,
                     bool reversed)
{
    /* Only slides are ever turned, and they have two bits each. */
    for (uint32_t step = 0; (flips || reversed) && step < length; step++) {
        const uint32_t partner = reversed ? length - 1 - step : step;
        if (partner < step)
            break;
        const uint8_t turn = reversed ? OPPOSITE : 0;
        const uint8_t here = solution_move(packing, solution, step);
        const uint8_t there = solution_move(packing, solution, partner);
        solution[step / 32] ^= (uint64_t)(here ^ mirrored_move(there, flips) ^ turn)
                               << step % 32 * 2;
        if (partner != step)
            solution[partner / 32] ^= (uint64_t)(there ^ mirrored_move(here, flips) ^ turn)
                                      << partner % 32 * 2;
    }
}

/* Once enough records have come to touch most of what they can, it is all inflated at once. */
static void prepare_plane(Solver *solver, uint32_t number, uint64_t reads)
{
    const Index *index = solver->table->index;
    Plane *plane = &solver->table->planes[number];
    const bool one_goal = index->goals > 1 && solver->frame->given == GIVEN_STARTS;
    const uint64_t entries = index_entries(index) / (one_goal ? index->goals : 1);
    const uint64_t size = entries * plane->entry.width / 8;
    const bool worthwhile =
        size < LARGE_PLANE ? solver->asked >= BATCH : 2 * reads >= size >> plane->entry.block_shift;
    if (worthwhile && !solver->prepared[number] &&
        !atomic_exchange(&solver->prepared[number], true))
        plane_load_only(plane, one_goal ? frame_home(solver->frame) * entries : 0, entries,
                        solver->jobs);
}

static void prepare(Solver *solver, uint32_t count, bool with_moves)
{
    Table *table = solver->table;
    const uint64_t asked = atomic_fetch_add(&solver->asked, count) + count;
    if (asked >= BATCH && !atomic_exchange(&solver->checked, true)) {
        for (uint32_t number = 0; table->size <= SMALL_FILE && number < table->header->plane_count;
             number++)
            plane_check(&table->planes[number]);
        if (with_moves)
            memo_create(solver);
    }
    if (table_is_full(table) && !with_moves)
        prepare_plane(solver, PLANE_DISTANCE, asked);
    if (solver->memo)
        prepare_plane(solver, PLANE_MOVE, asked);
}

static void solve_pack(Solver *solver, Posed *posed, const Answers *answers)
{
    const uint64_t reads = solver->asked * solver->packing.max_length / 2;
    /* A mirror changes the order of the moves, so there the stored move may not be the first. */
    if (any_lane(posed->flips)) {
        prepare_plane(solver, PLANE_DISTANCE, reads);
        descend(solver, posed, answers);
    } else {
        prepare_plane(solver, PLANE_MOVE, reads);
        walk(solver, &posed->states, answers);
    }
    for (size_t l = 0; solver->frame->mirrors && l < LANES; l++)
        solution_unpose(answers->packing, answers_from(answers, l).solutions,
                        (uint32_t)MAX(answers->distances[l], 0), posed->flips[l],
                        posed->reversed[l]);
}

void solver_solve(Solver *solver, const uint8_t *records, size_t step, uint32_t count,
                  const Answers *answers)
{
    prepare(solver, count, answers->solutions != NULL);
    if (!table_is_full(solver->table)) {
        search_boards(solver, records, step, count, answers);
        return;
    }
    if (answers->solutions && solver->memo) {
        memo_solve(solver, records, step, count, answers);
        return;
    }
    for (size_t first = 0; first < count; first += LANES) {
        const Answers part = answers_from(answers, first);
        Posed posed;
        frame_pose(solver->frame, records + first * step, step, &posed);
        if (answers->solutions)
            solve_pack(solver, &posed, &part);
        else
            solver_distances(solver, &posed.states, part.distances);
    }
}
