/* The shortest ways home are a tree. Every other link closes one loop, and those loops generate all
 * the tours. */
#include "lib/group/loops.h"

#include "lib/puzzle/assembly.h"

typedef struct {
    uint8_t home;
    uint8_t steps[MAX_PIECES], next[MAX_PIECES];
} Ways;

static Ways ways_to(const Puzzle *board, uint32_t home)
{
    Ways ways = {.home = (uint8_t)home};
    slides_find_ways_home(board, ways.home, ways.steps, ways.next);
    return ways;
}

static void slide_home(const Ways *ways, uint8_t blank, uint8_t *cells)
{
    const uint8_t carried = cells[blank];
    for (; blank != ways->home; blank = ways->next[blank])
        cells[blank] = cells[ways->next[blank]];
    cells[blank] = carried;
}

/* Each link counts once, from its lower cell. */
static bool closes_loop(const Puzzle *board, const Ways *ways, uint8_t from, uint8_t to)
{
    return from < to && board->moves[to].neighbour[from] == to && ways->steps[from] != UINT8_MAX &&
           (from == ways->home || ways->next[from] != to) &&
           (to == ways->home || ways->next[to] != from);
}

/* Every cell but the first of each connected part takes up one link in a tree. */
static uint32_t count_loops(const Puzzle *board)
{
    uint32_t count = 0;
    for (uint8_t to = 0; to < board->cells; to++) {
        for (uint8_t from = 0; from < to; from++)
            count += board->moves[to].neighbour[from] == to;
        count -= board->orbit[to] != to;
    }
    return count;
}

bool loops_apply(const Puzzle *board)
{
    return !is_rectangle(board) && board->move_count == board->cells &&
           count_loops(board) < MAX_MOVES;
}

/* The loop leads from what going home at once gives, to what crossing the link first gives. */
static void trace_loop(const Puzzle *board, const Ways *ways, uint8_t from, uint8_t to, Image *loop)
{
    uint8_t direct[MAX_PIECES] = {0};
    uint8_t across[MAX_PIECES] = {0};
    uint8_t place[MAX_PIECES] = {0};
    for (uint8_t cell = 0; cell < board->cells; cell++)
        direct[cell] = across[cell] = cell;
    across[from] = to;
    across[to] = from;
    slide_home(ways, from, direct);
    slide_home(ways, to, across);
    for (uint8_t cell = 0; cell < board->cells; cell++)
        place[direct[cell]] = cell;
    for (uint8_t cell = 0; cell < board->cells; cell++)
        loop[cell].source = place[across[cell]];
}

/* One move changes nothing, so that a tree has one too. */
static bool add_loops(const Puzzle *board, uint32_t home, Puzzle *loops)
{
    const Ways ways = ways_to(board, home);
    Image *images = arena_allocate(&loops->arena, (size_t)MAX_MOVES * board->cells, sizeof *images);
    loops->moves = arena_allocate(&loops->arena, MAX_MOVES, sizeof(Move));
    if (!images || !loops->moves)
        return false;
    for (uint8_t to = 0; to < board->cells; to++)
        for (uint8_t from = 0; from <= to && loops->move_count < MAX_MOVES; from++) {
            if (!closes_loop(board, &ways, from, to) && (from != ways.home || to != ways.home))
                continue;
            trace_loop(board, &ways, from, to, images);
            loops->moves[loops->move_count++].permutation = images;
            images += board->cells;
        }
    return true;
}

Puzzle *loops_create(const Puzzle *board, uint32_t home)
{
    Puzzle *loops = puzzle_create();
    if (!loops)
        return NULL;
    loops->rules = &permutation_rules;
    loops->sets = arena_allocate(&loops->arena, 1, sizeof(Set));
    memcpy(loops->solved, board->solved, board->cells);
    const Set tiles = {.name = "", .pieces = (uint8_t)board->cells, .orientations = 1};
    if (loops->sets && puzzle_append_set(loops, tiles) && add_loops(board, home, loops) &&
        puzzle_finish(loops))
        return loops;
    puzzle_free(loops);
    return NULL;
}

bool slide_blank_to(const Puzzle *board, uint32_t cell, uint8_t *state)
{
    const Ways ways = ways_to(board, cell);
    const uint8_t blank = (uint8_t)state_blank(state);
    if (ways.steps[blank] != UINT8_MAX)
        slide_home(&ways, blank, state);
    return state[cell] == 0;
}
