#include "lib/solve/full/full.h"

#include <stdlib.h>

#include "lib/group/backtrack.h"
#include "lib/index/decode.h"
#include "lib/solve/search/search.h"

enum {
    BATCH = 1024,         /* records that make it worth a millisecond to prepare */
    SMALL_FILE = 4 << 20, /* bytes that a batch can check in about that time */
    BYTES_A_STEP = 4,     /* so many are inflated in the time of one step of a walk */
    MAX_RUNS = 16,
    OWN_PACKS = 2, /* the states, and a spare */
    PACKS = OWN_PACKS + INQUIRY_PACKS,
    STACK_PACKS = PACKS * VECTOR_SIZE, /* a small puzzle's packs need no allocation */
};

/* The bytes of the plane that the question may read. */
static uint64_t size_in_use(const Inquiry *inquiry, const FullPlane *plane)
{
    const uint64_t run = plane_size(&plane->plane->entry) / inquiry->full->numbering->runs;
    return run * count_bits(inquiry->runs);
}

/* Once enough records have come to touch most of the blocks that they can, all of those are
 * inflated at once. Returns whether that has been done. */
static bool prepare_plane(const Inquiry *inquiry, FullPlane *plane, uint64_t reads)
{
    const Full *full = inquiry->full;
    const uint32_t runs = inquiry->runs;
    if ((plane->loaded & runs) == runs)
        return true;
    const uint64_t run = numbering_entries(full->numbering) / full->numbering->runs;
    const uint64_t size = size_in_use(inquiry, plane);
    const bool worthwhile = size < LARGE_PLANE
                                ? full->asked >= BATCH
                                : 2 * reads >= size >> plane->plane->entry.block_shift;
    if (!worthwhile || !inquiry->is_batch ||
        (atomic_fetch_or(&plane->claimed, runs) & runs) == runs)
        return false;
    plane_load(plane->plane, lowest_bit(runs) * run, count_bits(runs) * run,
               inquiry->question->jobs);
    plane->loaded |= runs;
    return true;
}

static uint64_t count_asked(const Inquiry *inquiry, uint32_t count)
{
    Full *full = inquiry->full;
    Table *table = full->solver.table;
    const uint64_t asked = atomic_fetch_add(&full->asked, count) + count;
    if (asked >= BATCH && inquiry->is_batch && !full->checked &&
        !atomic_exchange(&full->checked, true))
        for (uint32_t number = 0; table->size <= SMALL_FILE && number < table->plane_count;
             number++)
            plane_check(&table->planes[number]);
    return asked;
}

/* A memo is filled once the records so far would have saved that much time by it. A step of a walk
 * takes about a state's share of the filling, and a distance saves a third of that. */
static bool memo_serves(const Inquiry *inquiry, const Answers *answers, uint64_t asked)
{
    Full *full = inquiry->full;
    const bool with_solutions = answers->solutions != NULL;
    const uint32_t runs = inquiry->runs;
    const uint64_t look_ups = with_solutions ? asked * full->solver.max_length / 2 : asked / 3;
    if (answers->best_moves || inquiry->mirrors || !memo_applies(full, with_solutions))
        return false;
    if ((full->memo.filled[with_solutions] & runs) != runs && inquiry->is_batch &&
        look_ups >= numbering_size(full->numbering) * count_bits(runs))
        memo_fill(full, with_solutions, runs, inquiry->question->jobs);
    return (full->memo.filled[with_solutions] & runs) == runs;
}

/* A few look-ups each inflate one block of distances, and very many share them all. In between, it
 * is cheaper to inflate the moves, if they take fewer bits, and to count the steps of each walk. */
static bool is_cheaper_to_walk(const Inquiry *inquiry, uint64_t look_ups)
{
    const Full *full = inquiry->full;
    const uint64_t distances = size_in_use(inquiry, &full->distances);
    const uint64_t moves = size_in_use(inquiry, &full->moves);
    return inquiry->is_batch && distances >= LARGE_PLANE && distances >= 2 * moves &&
           (full->distances.loaded & inquiry->runs) != inquiry->runs &&
           look_ups << full->distances.plane->entry.block_shift >= moves / 4 &&
           look_ups * full->solver.max_length / 2 * BYTES_A_STEP < distances - moves;
}

/* Prepares for so many look-ups of distances, and so many walks. */
static void prepare(Inquiry *inquiry, uint64_t look_ups, uint64_t walks)
{
    Full *full = inquiry->full;
    inquiry->counts_steps = !full->distances.plane || is_cheaper_to_walk(inquiry, look_ups);
    if (inquiry->counts_steps)
        walks += look_ups;
    else if (look_ups > 0)
        inquiry->distances_loaded = prepare_plane(inquiry, &full->distances, look_ups);
    if (walks > 0)
        inquiry->moves_loaded =
            prepare_plane(inquiry, &full->moves, walks * full->solver.max_length / 2);
}

/* Where the numbering has no gaps, a state is solvable if it has an entry, and no block is read. */
static bool tell_solvable(const Inquiry *inquiry, const Posed *posed, int32_t *distances)
{
    const Full *full = inquiry->full;
    if (!inquiry->question->ignores_distance || full->has_gaps)
        return false;
    uint64_t entries[LANES];
    Lanes placed;
    numbering_rank(full->numbering, posed->states, posed->homes, entries, placed, inquiry->scratch);
    EACH_LANE (l)
        distances[l] = placed[l] ? 0 : UNSOLVABLE;
    return true;
}

/* `spare` is one pack. */
static void solve_pack(Inquiry *inquiry, Posed *posed, const Answers *answers, uint64_t asked,
                       Pack *spare)
{
    const Puzzle *puzzle = inquiry->full->puzzle;
    if (answers->best_moves) {
        prepare(inquiry, asked * puzzle->move_count, 0);
        pack_copy(puzzle, spare, posed->states);
        look_up_distances(inquiry, spare, posed->homes, answers->distances);
        find_best_moves(inquiry, posed, answers, spare);
    }
    if (answers->solutions && any_lane(posed->flips)) {
        prepare(inquiry, asked * inquiry->packing.max_length / 2, 0);
        descend(inquiry, posed, answers, spare);
    } else if (answers->solutions) {
        prepare(inquiry, 0, asked);
        walk(inquiry, posed->states, posed->homes, answers->distances, answers->solutions);
    } else if (!answers->best_moves && !tell_solvable(inquiry, posed, answers->distances)) {
        prepare(inquiry, asked, 0);
        look_up_distances(inquiry, posed->states, posed->homes, answers->distances);
    }
    for (size_t l = 0; inquiry->mirrors && answers->solutions && l < LANES; l++) {
        const Answers answer = answers_from(answers, l);
        unpose_solution(posed, l, &answer);
    }
}

/* The table is still an excellent bound for these. */
static bool search_beyond(const Inquiry *inquiry, const Posed *posed, Records records,
                          const Answers *answers, Error *error)
{
    Question alone = *inquiry->question;
    alone.jobs = 1;
    for (size_t l = 0; l < MIN(records.count, LANES); l++) {
        const Answers answer = answers_from(answers, l);
        const Records record = {records.rows + l * records.pitch, records.pitch, 1};
        if (posed->beyond[l] &&
            !search_records(&inquiry->full->solver, &alone, record, &answer, NULL, error))
            return false;
    }
    return true;
}

static void cut_off_deep(const Question *question, uint32_t count, const Answers *answers)
{
    for (size_t i = 0; question->max_depth != NO_DEPTH_LIMIT && i < count; i++) {
        if (answers->distances[i] <= question->max_depth)
            continue;
        answers->distances[i] = more_than(question->max_depth);
        if (answers->best_moves)
            answers->best_moves[i] = (MoveSet){{0}};
    }
}

static bool solve_packs(Inquiry *inquiry, Records records, const Answers *answers, Pack *packs,
                        Error *error)
{
    Full *full = inquiry->full;
    inquiry->is_batch = records.count >= LANES;
    const uint64_t asked = count_asked(inquiry, records.count);
    if (memo_serves(inquiry, answers, asked)) {
        memo_solve(inquiry, records, answers, packs);
        return true;
    }
    for (uint32_t first = 0; first < records.count; first += LANES) {
        const Answers part = answers_from(answers, first);
        const Records rest = {records.rows + first * records.pitch, records.pitch,
                              records.count - first};
        Posed posed;
        posed.states = packs;
        pose(inquiry, rest.rows, rest.pitch, &posed);
        solve_pack(inquiry, &posed, &part, asked, pack_at(full->solver.puzzle, packs, 1));
        if (inquiry->mirrors && !search_beyond(inquiry, &posed, rest, &part, error))
            return false;
    }
    return true;
}

static bool solve_full(Solver *solver, const Question *question, Records records,
                       const Answers *answers, const Listener *listener, Error *error)
{
    (void)listener;
    const Puzzle *puzzle = solver->puzzle;
    Pack on_stack[STACK_PACKS];
    Pack *packs = row_size(puzzle) == VECTOR_SIZE ? on_stack : packs_allocate(puzzle, PACKS);
    if (!packs)
        return OUT_OF_MEMORY(error);
    Inquiry inquiry;
    inquiry_start(&inquiry, (Full *)solver, question, pack_at(puzzle, packs, OWN_PACKS));
    /* Asked backwards, the table would give the last moves and not the first. */
    inquiry.reverses &= !answers->best_moves;
    if (answers->efforts)
        memset(answers->efforts, 0, records.count * sizeof(Effort));
    const bool solved = solve_packs(&inquiry, records, answers, packs, error);
    if (packs != on_stack)
        free(packs);
    if (solved && inquiry.contradicted)
        return FAIL_WITH(error, ERROR_DAMAGED, TABLE_CONTRADICTS);
    if (solved)
        cut_off_deep(question, records.count, answers);
    return solved;
}

/* As a heuristic, the table gives exact distances. */
static void look_up_bounds(const Round *round, uint32_t number, RowList states, uint16_t *bounds,
                           void *room, Pack *scratch)
{
    (void)number, (void)room;
    const Solver *solver = round->solver;
    const Puzzle *puzzle = solver->puzzle;
    Pack *seen = pack_at(puzzle, scratch, 1);
    Inquiry inquiry;
    Lanes homes;
    inquiry_start(&inquiry, (Full *)round->solver, &(Question){0}, pack_at(puzzle, scratch, 2));
    inquiry.most_steps = MIN(inquiry.most_steps, states.most);
    memset(homes, round->problem->home, LANES);
    for (size_t first = 0; first < states.count; first += LANES) {
        int32_t distances[LANES];
        pack_gather(all_vectors(puzzle->cells), solver->quotient ? scratch : seen, states.rows,
                    states.pitch, states.list + first);
        if (solver->quotient)
            view_pack(&solver->goal_view, scratch, seen);
        look_up_distances(&inquiry, seen, homes, distances);
        EACH_LANE (l)
            bounds[first + l] = (uint16_t)distances[l];
    }
}

static bool open_full(Solver *solver, Decoder *bytes, Error *error)
{
    Full *full = (Full *)solver;
    Table *table = solver->table;
    full->puzzle = solver->quotient ? solver->quotient : solver->puzzle;
    full->numbering = numbering_decode(full->puzzle, bytes, table_plane(table, ROLE_PILOT, 0));
    if (!full->numbering)
        return BAD_BYTES(bytes, error);
    const uint64_t entries = numbering_entries(full->numbering);
    full->moves.plane = expect_plane(table, ROLE_MOVE, 0, entries, 0, bytes);
    if (full->numbering->kind->unrank)
        full->distances.plane = expect_plane(table, ROLE_DISTANCE, 0, entries, 0, bytes);
    full->depths = (uint32_t)decode_number(bytes, 4, MAX_DEPTH + 1);
    const size_t size = (size_t)full->numbering->runs * full->depths * sizeof(uint64_t);
    const uint8_t *counts = decode_bytes(bytes, size);
    solver->every_home = full->numbering->runs > 1;
    bytes->failed |= full->depths == 0 || full->numbering->runs > MAX_RUNS ||
                     (full->distances.plane && full->distances.plane->entry.width == 3);
    full->depth_counts = bytes->failed ? NULL : arena_allocate(&full->numbering->arena, size, 1);
    if (!full->depth_counts)
        return BAD_BYTES(bytes, error);
    memcpy(full->depth_counts, counts, size);
    uint64_t solvable = 0;
    for (size_t i = 0; i < size / sizeof(uint64_t); i++)
        solvable += full->depth_counts[i];
    full->has_gaps = !full->distances.plane ||
                     solvable != numbering_size(full->numbering) * full->numbering->runs;
    full->lists_by_tree = !full->distances.plane || full->numbering->was_listed;
    solver->is_slow_to_draw =
        full->lists_by_tree && group_applies(full->puzzle) && solver->puzzle->goal_count == 1;
    solver->needs_version_3 = full->numbering->was_listed;
    solver->max_length = full->depths - 1;
    solver->look_ups.count = 1;
    solver->look_ups.walks = !full->distances.plane;
    solver->look_ups.packs = 2 + INQUIRY_PACKS;
    solver->look_ups.bounds = look_up_bounds;
    use_look_ups(solver);
    memo_start(full);
    return true;
}

static void load_full(Solver *solver, uint32_t jobs)
{
    Full *full = (Full *)solver;
    const uint32_t runs = (1U << full->numbering->runs) - 1;
    full->checked = true;
    full->moves.loaded = full->distances.loaded = runs;
    if (memo_applies(full, true) || memo_applies(full, false))
        memo_fill(full, memo_applies(full, true), runs, jobs);
}

static void close_full(Solver *solver)
{
    memo_free(&((Full *)solver)->memo);
    numbering_free(((Full *)solver)->numbering);
}

const Method full_method = {.size = sizeof(Full),
                            .open = open_full,
                            .load = load_full,
                            .close = close_full,
                            .solve = solve_full,
                            .depth_counts = full_depth_counts,
                            .population = full_population};
