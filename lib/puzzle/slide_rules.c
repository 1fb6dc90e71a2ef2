/* The rules of tiles that slide. A move says where the blank goes from each cell, and how many
 * times it does so; that covers a rectangle, any other graph, and pushing several tiles at once. */
#include "lib/puzzle/goals.h"
#include "lib/puzzle/permutation.h"
#include "lib/puzzle/rules.h"

/* Where the move leaves the blank: where it was, unless every step is possible. */
INLINE uint8_t destination(const Move *move, uint8_t blank)
{
    uint8_t cell = blank;
    for (uint32_t step = 0; step < move->steps; step++) {
        if (move->neighbour[cell] == cell)
            return blank;
        cell = move->neighbour[cell];
    }
    return cell;
}

/* The move of so many steps from one cell to another, or NO_MOVE. Most boards number their
 * moves by direction or by cell, so the search starts at the likely one. */
static uint8_t move_between(const Puzzle *puzzle, uint8_t from, uint8_t to, uint8_t steps,
                            uint32_t likely)
{
    for (uint32_t i = 0; from != to && i < puzzle->move_count; i++) {
        const uint32_t move = (likely + i) % puzzle->move_count;
        if (puzzle->moves[move].steps == steps && destination(&puzzle->moves[move], from) == to)
            return (uint8_t)move;
    }
    return NO_MOVE;
}

static bool find_ways_back(Puzzle *puzzle)
{
    for (uint32_t number = 0; number < puzzle->move_count; number++) {
        Move *move = &puzzle->moves[number];
        uint8_t *back = arena_allocate(&puzzle->arena, puzzle->cells, 1);
        if (!back)
            return false;
        move->back = back;
        move->inverse = NO_MOVE;
        bool always_the_same = puzzle->rows > 0;
        for (uint8_t cell = 0; cell < (uint8_t)puzzle->cells; cell++) {
            back[cell] = move_between(puzzle, destination(move, cell), cell, move->steps,
                                      puzzle->rows > 0 ? number ^ OPPOSITE : cell);
            if (back[cell] == NO_MOVE)
                continue;
            always_the_same &= move->inverse == NO_MOVE || move->inverse == back[cell];
            move->inverse = back[cell];
        }
        move->inverse = always_the_same ? move->inverse : NO_MOVE;
    }
    return true;
}

/* Colours the cells so that neighbours differ, if that is possible, and finds the orbits. */
static bool colour_cells(Puzzle *puzzle)
{
    uint8_t *colour = arena_allocate(&puzzle->arena, puzzle->cells, 1);
    bool possible = true;
    for (uint8_t start = 0; colour && start < puzzle->cells; start++) {
        uint8_t queue[MAX_PIECES] = {start};
        for (uint32_t head = 0, tail = puzzle->orbit[start] == start; head < tail; head++)
            for (uint32_t move = 0; move < puzzle->move_count; move++) {
                const uint8_t cell = queue[head];
                const uint8_t next = puzzle->moves[move].neighbour[cell];
                if (puzzle->orbit[next] != start) {
                    puzzle->orbit[queue[tail++] = next] = start;
                    colour[next] = !colour[cell];
                }
                possible &= next == cell || colour[next] != colour[cell];
            }
    }
    puzzle->colour = possible ? colour : NULL;
    return colour != NULL;
}

static bool has_compass(const Puzzle *puzzle)
{
    const uint32_t columns = puzzle->columns;
    bool compass = puzzle->move_count == DIRECTIONS && puzzle->rows * columns == puzzle->cells;
    for (uint32_t cell = 0; compass && cell < puzzle->cells; cell++) {
        const uint32_t beside[DIRECTIONS] = {
            [DOWN] = cell + columns < puzzle->cells ? cell + columns : cell,
            [LEFT] = cell - (cell % columns > 0),
            [RIGHT] = cell + (cell % columns + 1 < columns),
            [UP] = cell >= columns ? cell - columns : cell};
        for (uint32_t move = 0; move < DIRECTIONS; move++)
            compass &= puzzle->moves[move].steps == 1 &&
                       puzzle->moves[move].neighbour[cell] == beside[move];
    }
    return compass;
}

static bool finish(Puzzle *puzzle)
{
    puzzle->has_blank = puzzle->reversible = true;
    puzzle->has_compass = has_compass(puzzle);
    return find_ways_back(puzzle) && colour_cells(puzzle);
}

/* Returns the blank's new cell. The move must be legal. */
INLINE uint8_t slide(const Move *move, uint8_t blank, uint8_t *state)
{
    for (uint32_t step = 0; step < move->steps; step++) {
        state[blank] = state[move->neighbour[blank]];
        blank = move->neighbour[blank];
    }
    state[blank] = 0;
    return blank;
}

/* Adding a stride finds the blank's next cell sooner than loading it does. */
static size_t play_by_compass(const Puzzle *puzzle, const uint8_t *moves, size_t count,
                              uint8_t *state)
{
    const size_t strides[DIRECTIONS] = {
        [DOWN] = puzzle->columns, [LEFT] = SIZE_MAX, [RIGHT] = 1, [UP] = -(size_t)puzzle->columns};
    const uint8_t *const backs[DIRECTIONS] = {puzzle->moves[0].back, puzzle->moves[1].back,
                                              puzzle->moves[2].back, puzzle->moves[3].back};
    size_t blank = state_blank(state);
    size_t made = 0;
    for (; made < count && backs[moves[made]][blank] != NO_MOVE; made++) {
        const size_t next = blank + strides[moves[made]];
        state[blank] = state[next];
        blank = next;
    }
    state[blank] = 0;
    return made;
}

static size_t play(const Puzzle *puzzle, const uint8_t *moves, size_t count, uint8_t *state)
{
    if (puzzle->has_compass)
        return play_by_compass(puzzle, moves, count, state);
    uint8_t blank = (uint8_t)state_blank(state);
    for (size_t i = 0; i < count; i++) {
        const Move *move = &puzzle->moves[moves[i]];
        if (move->back[blank] == NO_MOVE)
            return i;
        blank = slide(move, blank, state);
    }
    return count;
}

static uint32_t expand(const Puzzle *puzzle, const uint8_t *parents, size_t pitch, Step *steps,
                       uint32_t count, uint8_t *children)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        Step step = steps[i];
        const Move *move = &puzzle->moves[step.move];
        const uint8_t *parent = parents + step.parent * pitch;
        const uint8_t blank = (uint8_t)state_blank(parent);
        step.back = move->back[blank];
        if (step.back == NO_MOVE)
            continue;
        slide(move, blank, memcpy(children + kept * pitch, parent, row_size(puzzle)));
        steps[kept++] = step;
    }
    return kept;
}

/* Takes each lane's blank to its target, which may be where it is. */
INLINE void swap_blank(const Puzzle *puzzle, const Pack *before, const Lanes blank,
                       const Lanes target, Pack *after)
{
    const uint32_t cells = puzzle->cells;
    Lanes tile = {0};
    for (uint32_t cell = 0; cell < cells; cell++)
        EACH_LANE (l)
            tile[l] |= flag(target[l] == (uint8_t)cell) & before[cell].lane[l];
    for (uint32_t cell = 0; cell < cells; cell++)
        EACH_LANE (l)
            after[cell].lane[l] =
                before[cell].lane[l] ^
                (tile[l] & (flag(blank[l] == (uint8_t)cell) | flag(target[l] == (uint8_t)cell)));
}

/* Makes the lanes' moves, which all lie from `first` up to `end`, and says which undo them. */
INLINE void slide_lanes_body(const Puzzle *puzzle, const Pack *before, const Lanes moves,
                             uint32_t first, uint32_t end, Pack *after, Lanes back)
{
    Lanes blank;
    pack_find_blank(puzzle, before, blank);
    memset(back, NO_MOVE, LANES);
    for (uint32_t step = 0, steps = 1; step < steps; step++, before = after) {
        Lanes target;
        memcpy(target, blank, LANES);
        for (uint32_t number = first; number < end; number++) {
            const Move *move = &puzzle->moves[number];
            Lanes found;
            steps = MAX(steps, move->steps);
            if (step >= move->steps)
                continue;
            if (step == 0) {
                lanes_look_up(move->back, puzzle->cells - 1, blank, found);
                EACH_LANE (l)
                    back[l] &= found[l] | flag(moves[l] != (uint8_t)number);
            }
            lanes_look_up(move->neighbour, puzzle->cells - 1, blank, found);
            EACH_LANE (l)
                target[l] ^= (target[l] ^ found[l]) & flag(moves[l] == (uint8_t)number) &
                             flag(back[l] != NO_MOVE);
        }
        /* On a graph most moves are legal for few cells, and often in no lane. */
        if (memcmp(blank, target, LANES) != 0)
            swap_blank(puzzle, before, blank, target, after);
        else if (before != after)
            pack_copy(puzzle, after, before);
        memcpy(blank, target, LANES);
    }
}
VECTORIZED(static, slide_lanes,
           (const Puzzle *puzzle, const Pack *before, const Lanes moves, uint32_t first,
            uint32_t end, Pack *after, Lanes back),
           (puzzle, before, moves, first, end, after, back))

static void move_each(const Puzzle *puzzle, const Pack *before, const Lanes moves, Pack *after)
{
    Lanes back;
    slide_lanes(puzzle, before, moves, 0, puzzle->move_count, after, back);
}

/* Every slide can be undone, so a state's predecessors are its successors. */
static void undo(const Puzzle *puzzle, const Pack *after, uint32_t way, Pack *before, Lanes moves)
{
    Lanes ways;
    slide_lanes(puzzle, after, memset(ways, (int)way, LANES), way, way + 1, before, moves);
}

static void move_all(const Puzzle *puzzle, const Pack *before, uint32_t move, Pack *after)
{
    Lanes back;
    undo(puzzle, before, move, after, back);
}

/* Where several tiles may be pushed at once, two pushes along one line are one, or none. */
static bool find_pairs(const Puzzle *puzzle, uint8_t *pairs)
{
    const uint32_t count = puzzle->move_count;
    bool pushes = false;
    for (uint32_t move = 0; move < count; move++)
        pushes |= puzzle->moves[move].steps > 1;
    for (uint32_t first = 0; pushes && first < count; first++)
        for (uint32_t second = 0; second < count; second++) {
            const uint8_t *one = puzzle->moves[first].neighbour;
            const uint8_t *other = puzzle->moves[second].neighbour;
            const uint32_t last = puzzle->cells - 1;
            /* Only a move along a row changes a corner's cell by one. */
            if ((one[0] == 1 || one[last] == last - 1) ==
                (other[0] == 1 || other[last] == last - 1))
                pairs[first * count + second] = PAIR_MERGES;
        }
    return true;
}

/* On a board like a chessboard, every step swaps two cells and changes the colour of the blank's.
 * So no step changes this. */
static uint32_t parity_of(const Puzzle *puzzle, const uint8_t *state)
{
    uint32_t parity = puzzle->colour[state_blank(state)];
    for (uint32_t cell = 0; cell < puzzle->cells; cell++)
        for (uint32_t earlier = 0; earlier < cell; earlier++)
            parity += state[earlier] > state[cell];
    return parity % 2;
}

typedef struct {
    const Puzzle *puzzle;
    uint32_t parity;
} ParityTest;

static bool has_other_parity(void *context, const uint8_t *goal)
{
    const ParityTest *test = context;
    return parity_of(test->puzzle, goal) != test->parity;
}

/* A goal with two open tiles has states of both parities among its first few. */
bool slides_may_solve(const Puzzle *puzzle, const uint8_t *state)
{
    if (!puzzle->distinct || !puzzle->colour)
        return true;
    ParityTest test = {puzzle, parity_of(puzzle, state)};
    return puzzle->exact_goal ? !has_other_parity(&test, puzzle->solved)
                              : !visit_goal_states(puzzle, has_other_parity, &test);
}

void slides_find_ways_home(const Puzzle *puzzle, uint8_t home, uint8_t *steps, uint8_t *next)
{
    uint8_t queue[MAX_PIECES] = {home};
    memset(steps, UINT8_MAX, puzzle->cells);
    steps[home] = 0;
    for (uint32_t head = 0, tail = 1; head < tail; head++)
        for (uint32_t move = 0; move < puzzle->move_count; move++) {
            const uint8_t cell = puzzle->moves[move].neighbour[queue[head]];
            if (steps[cell] != UINT8_MAX)
                continue;
            steps[cell] = steps[queue[head]] + 1;
            next[queue[tail++] = cell] = queue[head];
        }
}

const Rules slide_rules = {&slide_rules, finish,   play, expand,
                           move_each,    move_all, undo, find_pairs};
