/* A look-up is tight at a node if its bound equals the moves that are left, so that each of them
 * must bring its pattern closer. A solution from there can't end with a move that the look-up is
 * blind to. If it looks at the inverse, whose solution runs backwards, the solution can't start
 * with one. This rules out most children of a cube before any is looked up. */
#include "lib/solve/search/heuristic.h"

#include "lib/solve/method.h"

enum { MAX_WIDTH = 512 };

/* A node's state follows at ROW_OFFSET. */
typedef struct {
    Node node;
    uint32_t tight; /* a bit for each look-up */
} Head;

/* Lists the moves worth trying from the nodes, in the order that their children must have. */
static uint32_t list_steps(const Round *round, const Node *nodes, uint32_t count, Step *steps)
{
    static const uint8_t none_skipped[MAX_MOVES];
    const uint32_t moves = round->solver->puzzle->move_count;
    const size_t size = round->solver->heuristic.node_size;
    const LookUps *look_ups = &round->solver->look_ups;
    const uint8_t flips = round->problem->flips;
    const Pair least_skipped = round->least_skipped;
    Step *step = steps;
    uint8_t order[MAX_MOVES];
    for (uint32_t turn = 0; turn < moves; turn++)
        order[moves - 1 - turn] = mirrored_move((uint8_t)turn, flips);
    for (uint32_t parent = 0; parent < count; parent++) {
        const Head *head = (const Head *)((const uint8_t *)nodes + parent * size);
        const Node node = head->node;
        const uint32_t tight = head->tight & look_ups->inverses;
        const uint8_t *pairs =
            node.move == NO_MOVE ? none_skipped : round->pairs + (size_t)node.move * moves;
        for (uint32_t turn = 0; turn < moves; turn++) {
            const uint8_t move = order[turn];
            *step = (Step){(uint16_t)parent, move, NO_MOVE};
            step += (move != node.back) & (pairs[move] < least_skipped) &
                    !(look_ups->blind[move] & tight);
        }
    }
    return (uint32_t)(step - steps);
}

/* The scratch, cut up. Each array has an item for each child, and a pack's worth more. */
typedef struct {
    uint64_t *entries;
    Step *steps;
    uint32_t *tight;
    uint16_t *list, *bounds, *allowed;
    Pack *packs;
} Scratch;

enum { ITEM_SIZE = sizeof(uint64_t) + sizeof(Step) + sizeof(uint32_t) + 3 * sizeof(uint16_t) };

static size_t count_items(const Solver *solver)
{
    return round_up((uint64_t)solver->heuristic.width * solver->puzzle->move_count, LANES) + LANES;
}

static Scratch cut_scratch(const Solver *solver, void *bytes)
{
    const size_t items = count_items(solver);
    Scratch scratch = {.entries = bytes};
    scratch.steps = (Step *)(scratch.entries + items);
    scratch.tight = (uint32_t *)(scratch.steps + items);
    scratch.list = (uint16_t *)(scratch.tight + items);
    scratch.bounds = scratch.list + items;
    scratch.allowed = scratch.bounds + items;
    scratch.packs = (Pack *)(scratch.allowed + items);
    return scratch;
}

static void look_up(const Round *round, uint32_t number, const Node *nodes, uint32_t count,
                    uint32_t most, const Scratch *scratch)
{
    const Solver *solver = round->solver;
    for (size_t i = count; i % LANES; i++)
        scratch->list[i] = scratch->list[0];
    const RowList states = {(const uint8_t *)nodes + ROW_OFFSET, solver->heuristic.node_size,
                            scratch->list, count, most};
    solver->look_ups.bounds(round, number, states, scratch->bounds, scratch->entries,
                            scratch->packs);
}

static bool root(const Round *round, Node *node, int32_t *bound, void *bytes)
{
    const Solver *solver = round->solver;
    const Problem *problem = round->problem;
    const Scratch scratch = cut_scratch(solver, bytes);
    memcpy((uint8_t *)node + ROW_OFFSET, problem->start, row_size(solver->puzzle));
    uint16_t most = 0;
    for (uint32_t number = 0; number < solver->look_ups.count; number++) {
        scratch.list[0] = 0;
        look_up(round, number, node, 1, NO_BOUND, &scratch);
        most = MAX(most, scratch.bounds[0]);
    }
    *bound = most == NO_BOUND ? UNSOLVABLE : MAX(most - problem->detour, 0);
    return true;
}

/* Drops the children whose tight look-ups, of these, are together blind to every move. */
static uint32_t drop_cornered(const Solver *solver, uint32_t look_ups, const Scratch *scratch,
                              uint32_t count)
{
    const uint32_t *blind = solver->look_ups.blind;
    const uint32_t moves = solver->puzzle->move_count;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint16_t child = scratch->list[kept] = scratch->list[i];
        const uint32_t tight = scratch->tight[child] & look_ups;
        uint32_t open = scratch->allowed[child] == 0;
        for (uint32_t move = 0; move < moves; move++)
            open |= !(blind[move] & tight);
        kept += open;
    }
    return kept;
}

/* Each look-up sees only the children that the ones before it have left. */
static uint32_t expand(const Round *round, const Node *nodes, uint32_t count, Node *children,
                       void *bytes)
{
    const Solver *solver = round->solver;
    const Puzzle *puzzle = solver->puzzle;
    const size_t size = solver->heuristic.node_size;
    const Scratch scratch = cut_scratch(solver, bytes);
    const uint8_t *parents = (const uint8_t *)nodes;
    uint8_t *rows = (uint8_t *)children + ROW_OFFSET;
    const uint32_t parent_count = count;
    count = list_steps(round, nodes, count, scratch.steps);
    count = puzzle->rules->expand(puzzle, parents + ROW_OFFSET, size, scratch.steps, count, rows);
    const uint32_t allowed = MIN(round->limit - 1 + round->problem->detour, NO_BOUND - 1U);
    for (uint32_t i = 0; i < count; i++) {
        const Node *parent = (const Node *)(parents + scratch.steps[i].parent * size);
        scratch.list[i] = (uint16_t)i;
        scratch.tight[i] = 0;
        scratch.allowed[i] = (uint16_t)(allowed - parent->depth);
    }
    /* Where the paths do not branch, it is sooner to follow them than to walk ahead each time. */
    const uint32_t look_ups =
        solver->look_ups.walks && count <= parent_count ? 0 : solver->look_ups.count;
    for (uint32_t number = 0; count > 0 && number < look_ups; number++) {
        look_up(round, number, children, count, allowed - nodes->depth, &scratch);
        uint32_t kept = 0;
        for (uint32_t i = 0; i < count; i++) {
            const uint16_t child = scratch.list[kept] = scratch.list[i];
            scratch.tight[child] |= (uint32_t)(scratch.bounds[i] == scratch.allowed[child])
                                    << number;
            kept += scratch.bounds[i] <= scratch.allowed[child];
        }
        const uint32_t inverses = solver->look_ups.inverses;
        const uint32_t side = inverses >> number & 1 ? inverses : ~inverses;
        count = solver->look_ups.cornering >> number & 1
                    ? drop_cornered(solver, side, &scratch, kept)
                    : kept;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Step step = scratch.steps[scratch.list[i]];
        const Node *parent = (const Node *)(parents + step.parent * size);
        const uint8_t *row = rows + scratch.list[i] * size;
        const uint32_t tight = scratch.tight[scratch.list[i]];
        if (parent->depth + 1U == round->limit && !problem_is_solved(round->problem, puzzle, row))
            continue;
        Head *child = (Head *)((uint8_t *)children + kept * size);
        *child =
            (Head){{parent->parent, (uint16_t)(parent->depth + 1), step.move, step.back}, tight};
        memmove(rows + kept++ * size, row, size - ROW_OFFSET);
    }
    return kept;
}

static void find_cornering(const Puzzle *puzzle, LookUps *look_ups)
{
    for (uint32_t number = 0; number < look_ups->count; number++) {
        const uint32_t side =
            look_ups->inverses >> number & 1 ? look_ups->inverses : ~look_ups->inverses;
        const uint32_t so_far = side & UINT32_MAX >> (31 - number);
        bool corners = number + 1 == look_ups->count || !(side >> number & 2);
        for (uint32_t move = 0; move < puzzle->move_count; move++)
            corners &= (look_ups->blind[move] & so_far) != 0;
        look_ups->cornering |= (uint32_t)corners << number;
    }
}

void use_look_ups(Solver *solver)
{
    const Puzzle *puzzle = solver->puzzle;
    solver->heuristic = (Heuristic){
        .node_size = ROW_OFFSET + row_size(puzzle),
        .width = MIN(MAX_CHILDREN / puzzle->move_count, MAX_WIDTH),
        .step = 1,
        .root = root,
        .expand = expand,
    };
    solver->heuristic.scratch_size =
        ITEM_SIZE * count_items(solver) + solver->look_ups.packs * row_size(puzzle) * LANES;
    find_cornering(puzzle, &solver->look_ups);
}
