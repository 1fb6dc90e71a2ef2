#include "lib/solve/additive.h"

#include "lib/solve/search/search.h"

enum { WIDTH = 48, MAX_PATTERN_DISTANCE = UINT8_MAX };

/* Where one pattern's tiles stand. */
typedef struct {
    uint32_t taken;
    uint32_t order : 24;
    uint32_t distance : 8;
} Standing;

typedef struct {
    Node node;
    uint16_t bound[SIDES];
    uint32_t blank;
    Standing patterns[]; /* by pattern, then by side */
} Board;

/* A move from one of the boards in hand, while its bounds are looked up. */
typedef struct {
    union {
        const CellSet *set; /* until the entry is known */
        uint64_t entry;     /* on the side in hand */
    };
    Standing after[SIDES];
    uint8_t pattern[SIDES];
    uint8_t board, move, from;
} Candidate;

static size_t board_size(size_t patterns)
{
    return sizeof(Board) + patterns * SIDES * sizeof(Standing);
}

static uint32_t colour_sum(const Puzzle *puzzle, uint32_t cells)
{
    uint32_t sum = 0;
    for (; cells; cells &= cells - 1)
        sum += puzzle->colour[lowest_bit(cells)];
    return sum;
}

/* Counts the steps down to the goal; more than MAX_PATTERN_DISTANCE if they do not lead there. Each
 * step takes a tile to the other colour, which gives bit 0 of the distance. */
static uint32_t walk_down(const TilePattern *pattern, Plane *plane, Placement placement)
{
    const TileNumbering *numbering = pattern->numbering;
    const Placement solved = pattern_placement(pattern, numbering->puzzle->solved);
    const uint64_t goal = tiles_entry(numbering, solved);
    uint64_t entry = tiles_entry(numbering, placement);
    uint32_t low_bits = 2 * plane_get(plane, entry) +
                        colour_sum(numbering->puzzle, placement.taken ^ solved.taken) % 2;
    uint32_t steps = 0;
    for (; entry != goal && steps <= MAX_PATTERN_DISTANCE; steps++) {
        Slide slides[MAX_SLIDES];
        uint32_t left = tiles_slides(numbering, placement, slides);
        const Placement before = placement;
        low_bits = (low_bits - 1) % 4;
        do {
            if (left-- == 0)
                return MAX_PATTERN_DISTANCE + 1;
            placement = placement_after(before, slides[left]);
            entry = tiles_entry(numbering, placement);
        } while (plane_get(plane, entry) != low_bits / 2);
    }
    return steps;
}

static bool root(const Round *round, Node *node, int32_t *bound, void *scratch)
{
    (void)scratch;
    const Additive *additive = (const Additive *)round->solver;
    const Puzzle *puzzle = round->solver->puzzle;
    const uint8_t *start = round->problem->start;
    Board *board = (Board *)node;
    *bound = UNSOLVABLE;
    if (!slides_may_solve(puzzle, start))
        return true;
    board->blank = state_blank(start);
    for (uint32_t side = 0; side < additive->sides; side++) {
        uint8_t seen[MAX_PATTERN_CELLS] = {0};
        for (uint32_t cell = 0; cell < puzzle->cells; cell++)
            seen[additive->cell_in[side][cell]] = additive->tile_in[side][start[cell]];
        for (uint32_t number = 0; number < additive->partition.count; number++) {
            const TilePattern *pattern = &additive->partition.patterns[number];
            const Placement placement = pattern_placement(pattern, seen);
            const uint32_t distance = walk_down(pattern, additive->planes[number], placement);
            if (distance > MAX_PATTERN_DISTANCE)
                return false;
            board->patterns[number * SIDES + side] =
                (Standing){placement.taken, placement.order & 0xFFFFFF, (uint8_t)distance};
            board->bound[side] += (uint16_t)distance;
        }
    }
    *bound = MAX(board->bound[STRAIGHT], board->bound[REFLECTED]) - round->problem->detour;
    *bound = *bound < 0 ? *bound & 1 : *bound;
    return true;
}

/* The number of patterns is passed on, so that it can be a constant. */
INLINE const Board *board_at(const Node *nodes, size_t number, size_t patterns)
{
    return (const Board *)((const uint8_t *)nodes + number * board_size(patterns));
}

INLINE uint32_t list_candidates(const Round *round, const Node *nodes, uint32_t count,
                                size_t patterns, Candidate *candidates)
{
    const Additive *additive = (const Additive *)round->solver;
    uint8_t moves[DIRECTIONS];
    for (uint32_t turn = 0; turn < DIRECTIONS; turn++)
        moves[turn] = mirrored_move((uint8_t)(DIRECTIONS - 1 - turn), round->problem->flips);
    Candidate *candidate = candidates;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t blank = board_at(nodes, i, patterns)->blank;
        const uint8_t back = board_at(nodes, i, patterns)->node.back;
#pragma GCC unroll 4
        for (uint32_t turn = 0; turn < DIRECTIONS; turn++) {
            const uint8_t from = additive->neighbour[blank][moves[turn]];
            candidate->board = (uint8_t)i;
            candidate->move = moves[turn];
            candidate->from = from;
            candidate += (from != blank) & (moves[turn] != back);
        }
    }
    return (uint32_t)(candidate - candidates);
}

/* The numbering's own tables miss the cache too, so each of them gets a pass that asks for it. */
INLINE void fetch_entries(const Additive *additive, size_t side, const Node *nodes, size_t patterns,
                          Candidate *candidates, uint32_t count)
{
    for (Candidate *candidate = candidates; candidate < candidates + count; candidate++) {
        const Board *board = board_at(nodes, candidate->board, patterns);
        const Slide slide = {additive->cell_in[side][candidate->from],
                             additive->cell_in[side][board->blank]};
        size_t number = 0;
        for (size_t other = 1; other < patterns; other++)
            number += other * (board->patterns[other * SIDES + side].taken >> slide.from & 1);
        const Standing before = board->patterns[number * SIDES + side];
        const Placement after = placement_after((Placement){before.order, before.taken, 0}, slide);
        const TileNumbering *numbering = additive->partition.patterns[number].numbering;
        candidate->pattern[side] = (uint8_t)number;
        candidate->after[side] = (Standing){after.taken, after.order & 0xFFFFFF, before.distance};
        candidate->set = tiles_set(numbering, after.taken);
        __builtin_prefetch(candidate->set);
    }
    for (Candidate *candidate = candidates; candidate < candidates + count; candidate++)
        __builtin_prefetch(
            additive->partition.patterns[candidate->pattern[side]].numbering->region_of +
            candidate->set->regions + additive->cell_in[side][candidate->from]);
    for (Candidate *candidate = candidates; candidate < candidates + count; candidate++) {
        const size_t number = candidate->pattern[side];
        const TileNumbering *numbering = additive->partition.patterns[number].numbering;
        candidate->entry = tiles_entry_in(numbering, *candidate->set, candidate->after[side].order,
                                          additive->cell_in[side][candidate->from]);
        __builtin_prefetch(additive->planes[number]->values + candidate->entry / 8);
    }
}

/* Sets the candidates' distances, keeps those that stay within the limit, and returns how many. */
INLINE uint32_t prune(const Round *round, size_t side, const Node *nodes, size_t patterns,
                      Candidate *candidates, uint32_t count)
{
    const Additive *additive = (const Additive *)round->solver;
    const uint32_t limit = round->limit + round->problem->detour;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Candidate candidate = candidates[i];
        const Board *board = board_at(nodes, candidate.board, patterns);
        Plane *plane = additive->planes[candidate.pattern[side]];
        if (!plane->complete)
            plane_need_byte(plane, candidate.entry / 8);
        const uint32_t further = candidate.after[side].distance + 1U;
        const uint32_t closer =
            (packed_value(plane->values, 1, candidate.entry) ^ further >> 1) & 1;
        /* Changing it before the copy would make the copy wait for that store. */
        candidates[kept] = candidates[i];
        candidates[kept].after[side].distance = (uint8_t)(further - 2 * closer);
        kept += board->node.depth + 2U + board->bound[side] - 2 * closer <= limit;
    }
    return kept;
}

/* With no detour, a bound of 0 says as much. */
static bool is_goal(const Round *round, const Board *board)
{
    const Partition *partition = &((const Additive *)round->solver)->partition;
    for (uint32_t number = 0; round->problem->detour > 0 && number < partition->count; number++) {
        const Placement due = pattern_placement(&partition->patterns[number], round->problem->goal);
        const Standing standing = board->patterns[number * SIDES + STRAIGHT];
        if (standing.taken != due.taken || standing.order != due.order)
            return false;
    }
    return true;
}

INLINE uint32_t expand_boards(const Round *round, const Node *nodes, uint32_t count,
                              size_t patterns, size_t sides, Node *children, Candidate *candidates)
{
    const Additive *additive = (const Additive *)round->solver;
    count = list_candidates(round, nodes, count, patterns, candidates);
#pragma GCC unroll 2
    for (size_t side = 0; side < sides; side++) {
        fetch_entries(additive, side, nodes, patterns, candidates, count);
        count = prune(round, side, nodes, patterns, candidates, count);
    }
    uint32_t kept = 0;
    for (const Candidate *candidate = candidates; candidate < candidates + count; candidate++) {
        const Board *board = board_at(nodes, candidate->board, patterns);
        Board *child =
            memcpy((uint8_t *)children + kept * board_size(patterns), board, board_size(patterns));
        child->node = (Node){board->node.parent, (uint16_t)(board->node.depth + 1), candidate->move,
                             candidate->move ^ OPPOSITE};
        child->blank = candidate->from;
        for (size_t side = 0; side < sides; side++) {
            const size_t at = (size_t)candidate->pattern[side] * SIDES + side;
            child->bound[side] = (uint16_t)(board->bound[side] + candidate->after[side].distance -
                                            board->patterns[at].distance);
            child->patterns[at] = candidate->after[side];
        }
        kept += board->node.depth + 1U < round->limit || is_goal(round, child);
    }
    return kept;
}

INLINE void expand_any_body(const Round *round, const Node *nodes, uint32_t *count, Node *children,
                            void *scratch)
{
    const Additive *additive = (const Additive *)round->solver;
    const size_t patterns = additive->partition.count;
    /* The square boards' usual partitions get loops of their own. */
    if (additive->sides == SIDES && patterns == 2)
        *count = expand_boards(round, nodes, *count, 2, SIDES, children, scratch);
    else if (additive->sides == SIDES && patterns == 4)
        *count = expand_boards(round, nodes, *count, 4, SIDES, children, scratch);
    else
        *count = expand_boards(round, nodes, *count, patterns, additive->sides, children, scratch);
}
VECTORIZED(static, expand_any,
           (const Round *round, const Node *nodes, uint32_t *count, Node *children, void *scratch),
           (round, nodes, count, children, scratch))

static uint32_t expand(const Round *round, const Node *nodes, uint32_t count, Node *children,
                       void *scratch)
{
    expand_any(round, nodes, &count, children, scratch);
    return count;
}

static void find_sides(Additive *additive)
{
    const Puzzle *puzzle = additive->solver.puzzle;
    const uint32_t side = puzzle->columns;
    const uint32_t home = state_blank(puzzle->solved);
    additive->sides = puzzle->rows == side && home / side == home % side ? SIDES : 1;
    for (uint32_t cell = 0; cell < puzzle->cells; cell++) {
        for (uint32_t move = 0; move < DIRECTIONS; move++)
            additive->neighbour[cell][move] = puzzle->moves[move].neighbour[cell];
        for (uint32_t seen = 0; seen < additive->sides; seen++) {
            const uint32_t image = seen == STRAIGHT ? cell : cell % side * side + cell / side;
            additive->cell_in[seen][cell] = (uint8_t)image;
            additive->tile_in[seen][puzzle->solved[cell]] = puzzle->solved[image];
        }
    }
}

static bool open_additive(Solver *solver, Decoder *bytes, Error *error)
{
    Additive *additive = (Additive *)solver;
    Partition *partition = &additive->partition;
    const Puzzle *puzzle = solver->puzzle;
    uint32_t tiles[MAX_PATTERNS] = {0};
    partition->count = (uint32_t)decode_number(bytes, 1, MAX_PATTERNS);
    bytes->failed |= !partition_applies(puzzle) || partition->count == 0;
    for (uint32_t tile = 0; !bytes->failed && tile < puzzle->cells; tile++) {
        partition->pattern_of[tile] = (uint8_t)decode_number(bytes, 1, partition->count - 1);
        tiles[partition->pattern_of[tile]] += tile > 0;
    }
    for (uint32_t number = 0; number < partition->count; number++)
        bytes->failed |= tiles[number] == 0 || tiles[number] > MAX_PATTERN_TILES;
    if (bytes->failed || !partition_finish(partition, puzzle))
        return BAD_BYTES(bytes, error);
    for (uint32_t number = 0; number < partition->count; number++)
        additive->planes[number] =
            expect_plane(solver->table, ROLE_PARITY, number,
                         tiles_entries(partition->patterns[number].numbering), 1, bytes);
    find_sides(additive);
    solver->max_length = MAX_SEARCH_DEPTH;
    solver->heuristic = (Heuristic){.node_size = board_size(partition->count),
                                    .scratch_size = (WIDTH * DIRECTIONS + 1) * sizeof(Candidate),
                                    .width = WIDTH,
                                    .step = 2,
                                    .root = root,
                                    .expand = expand};
    return true;
}

static void close_additive(Solver *solver)
{
    arena_free(&((Additive *)solver)->partition.arena);
}

const Method additive_method = {.size = sizeof(Additive),
                                .searches = true,
                                .open = open_additive,
                                .close = close_additive,
                                .solve = search_records};
