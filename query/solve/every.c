/* A stack of partial solutions, the first in order on top. A pack of them at a time is replaced by
 * its continuations, so memory stays small however many solutions there are. */
#include "query/solve/every.h"

#include <stdlib.h>

#include "query/buffer.h"
#include "query/solve/descent.h"

typedef struct {
    uint32_t record;
    int32_t distance, left;
    uint8_t home, flips, reversed;
    uint64_t solution[]; /* in the table's frame; the state's row follows */
} Partial;

typedef struct {
    const Solver *solver;
    SolutionVisitor *visit;
    void *context;
    size_t state_offset, size; /* of a Partial */
    Buffer stack, taken;
    Buffer held; /* one record's solutions that were found backwards, and so out of order */
} Lister;

static Partial *partial_at(const Lister *lister, const Buffer *buffer, size_t number)
{
    return (Partial *)(buffer->bytes + number * lister->size);
}

static void visit_partial(const Lister *lister, Partial *partial)
{
    lister->visit(lister->context, partial->record,
                  &(Answers){lister->solver->packing, &partial->distance, partial->solution});
}

static int compare_solutions(const void *first, const void *second, void *packing)
{
    const Partial *one = first;
    const Partial *other = second;
    int order = 0;
    for (uint32_t step = 0; order == 0 && (int32_t)step < one->distance; step++)
        order = solution_move(*(Packing *)packing, one->solution, step) -
                solution_move(*(Packing *)packing, other->solution, step);
    return order;
}

static void release_held(Lister *lister)
{
    const size_t count = lister->held.size / lister->size;
    Packing packing = lister->solver->packing;
    if (count > 0)
        qsort_r(lister->held.bytes, count, lister->size, compare_solutions, &packing);
    for (size_t i = 0; i < count; i++)
        visit_partial(lister, partial_at(lister, &lister->held, i));
    lister->held.size = 0;
}

static void finish(Lister *lister, Partial *partial)
{
    if (lister->held.size > 0 && partial_at(lister, &lister->held, 0)->record != partial->record)
        release_held(lister);
    solution_unpose(lister->solver->packing, partial->solution, (uint32_t)MAX(partial->distance, 0),
                    partial->flips, partial->reversed);
    if (partial->reversed)
        buffer_append(&lister->held, partial, lister->size);
    else
        visit_partial(lister, partial);
}

static void push_continuation(Lister *lister, const Partial *parent, uint8_t move)
{
    Partial *child = memcpy(buffer_extend(&lister->stack, lister->size), parent, lister->size);
    move = mirrored_move(move, parent->flips);
    solution_set_move(lister->solver->packing, child->solution,
                      (uint32_t)(child->distance - child->left--), move);
    state_move(lister->solver->table->puzzle, move, (uint8_t *)child + lister->state_offset);
}

static void extend_top(Lister *lister)
{
    const Puzzle *puzzle = lister->solver->table->puzzle;
    const size_t count = MIN(lister->stack.size / lister->size, LANES);
    lister->stack.size -= count * lister->size;
    Posed posed;
    Lanes wanted;
    int32_t left[LANES];
    for (size_t l = 0; l < LANES; l++) {
        const Partial *partial =
            memcpy(partial_at(lister, &lister->taken, l),
                   lister->stack.bytes + lister->stack.size + MIN(l, count - 1) * lister->size,
                   lister->size);
        posed.states.home[l] = partial->home;
        posed.flips[l] = partial->flips;
        left[l] = partial->left;
        wanted[l] = flag(partial->left > 0);
    }
    pack_load(puzzle, &posed.states, (uint8_t *)lister->taken.bytes + lister->state_offset,
              lister->size);
    Lanes closer[MAX_MOVES];
    for (uint32_t move = 0; move < puzzle->move_count; move++)
        moves_closer(lister->solver, &posed, left, wanted, (uint8_t)move, closer[move]);
    for (size_t l = 0; l < count; l++) {
        const Partial *partial = partial_at(lister, &lister->taken, l);
        uint8_t moves[MAX_MOVES + 1];
        uint32_t found = 0;
        for (uint32_t move = 0; move < puzzle->move_count; move++) {
            moves[found] = (uint8_t)move;
            found += closer[move][l] & 1;
        }
        if (!wanted[l])
            buffer_append(&lister->stack, partial, lister->size);
        else if (found == 0)
            lister->solver->table->planes[PLANE_DISTANCE].damaged = true;
        while (found > 0)
            push_continuation(lister, partial, moves[--found]);
    }
}

/* Puts a pack of records under those on the stack. */
static void add_records(Lister *lister, const uint8_t *records, size_t step, uint32_t first,
                        uint32_t count)
{
    Posed posed;
    int32_t distances[LANES];
    frame_pose(lister->solver->frame, records + first * step, step, &posed);
    solver_distances(lister->solver, &posed.states, distances);
    const size_t kept = lister->stack.size;
    buffer_extend(&lister->stack, count * lister->size);
    memmove(lister->stack.bytes + count * lister->size, lister->stack.bytes, kept);
    for (uint32_t l = 0; l < count; l++) {
        Partial *partial =
            memset(partial_at(lister, &lister->stack, count - 1 - l), 0, lister->size);
        *partial = (Partial){first + l,      distances[l],     distances[l], posed.states.home[l],
                             posed.flips[l], posed.reversed[l]};
        pack_get(lister->solver->table->puzzle, &posed.states, l,
                 (uint8_t *)partial + lister->state_offset);
    }
}

void visit_every_solution(const Solver *solver, const uint8_t *records, size_t step, uint32_t count,
                          SolutionVisitor *visit, void *context)
{
    Lister lister = {.solver = solver, .visit = visit, .context = context};
    lister.state_offset = sizeof(Partial) + solver->packing.words * sizeof(uint64_t);
    lister.size = lister.state_offset + row_size(solver->table->puzzle);
    buffer_room(&lister.taken, LANES * lister.size);
    for (uint32_t first = 0;
         (first < count || lister.stack.size > 0) && !table_is_damaged(solver->table);) {
        const size_t size = lister.stack.size / lister.size;
        if (first < count && size < LANES) {
            add_records(&lister, records, step, first, MIN(count - first, LANES));
            first += LANES;
        } else if (partial_at(&lister, &lister.stack, size - 1)->left > 0) {
            extend_top(&lister);
        } else {
            lister.stack.size -= lister.size;
            finish(&lister, partial_at(&lister, &lister.stack, size - 1));
        }
    }
    if (!table_is_damaged(solver->table))
        release_held(&lister);
    buffer_free(&lister.stack);
    buffer_free(&lister.taken);
    buffer_free(&lister.held);
}
