/* Chooses a board's additive patterns. Large ones give the best bounds, and so do tiles that lie
 * together, since those get in each other's way. */
#include "lib/plan/plan.h"

/* The search holds four bitmaps, and the table's own makes five. A row also has its edges. */
enum { SEARCH_BITS = 5, EDGE_SIZE = 8, HEADER_SIZE = 400 };

static Cost cost_of(const Partition *partition)
{
    Cost cost = {.disk = HEADER_SIZE};
    for (uint32_t number = 0; number < partition->count; number++) {
        const TileNumbering *numbering = partition->patterns[number].numbering;
        const long double entries = tiles_entries(numbering);
        const long double edges = (long double)numbering->rows * DIRECTIONS * numbering->tiles;
        cost.entries += entries;
        cost.memory = MAX(cost.memory, entries * SEARCH_BITS / 8 + edges * EDGE_SIZE);
        cost.disk += entries / 8 * 1.003L + sizeof(PlaneEntry) + sizeof(BlockEntry);
        cost.seconds += entries * 4e-9L;
    }
    return cost;
}

/* Lists the tiles along a snake that crosses the board in bands two or three cells thick. It starts
 * far from the blank, so that the small last pattern is beside it. */
static void list_along_snake(const Puzzle *puzzle, uint8_t *tiles)
{
    const bool tall = puzzle->rows > puzzle->columns;
    const uint32_t across = tall ? puzzle->columns : puzzle->rows;
    const uint32_t along = puzzle->cells / across;
    const bool backwards = 2 * state_blank(puzzle->solved) < puzzle->cells;
    for (uint32_t band = 0, end; band < across; band = end) {
        end = across - band < 4 ? across : band + 2;
        for (uint32_t step = 0; step < along; step++)
            for (uint32_t line = band; line < end; line++) {
                const uint32_t place = (across - end + 1) / 2 % 2 ? along - 1 - step : step;
                const uint32_t cell = tall ? place * across + line : line * along + place;
                const uint8_t tile = puzzle->solved[backwards ? puzzle->cells - 1 - cell : cell];
                if (tile != 0)
                    *tiles++ = tile;
            }
    }
}

/* Makes `large` patterns of `size` tiles, and the rest of one fewer. False if they are too many. */
static bool cut_snake(const Puzzle *puzzle, uint32_t size, uint32_t large, Partition *partition)
{
    uint8_t tiles[MAX_PATTERN_CELLS] = {0};
    list_along_snake(puzzle, tiles);
    for (uint32_t done = 0; done + 1 < puzzle->cells; partition->count++) {
        if (partition->count == MAX_PATTERNS)
            return false;
        const uint32_t wanted = partition->count < large ? size : MAX(size - 1, 1);
        for (const uint32_t end = MIN(done + wanted, puzzle->cells - 1); done < end; done++)
            partition->pattern_of[tiles[done]] = (uint8_t)partition->count;
    }
    return true;
}

/* Keeps the partition if it fits or is `wanted` anyway, and otherwise empties it. */
static bool try_partition(Plan *plan, bool wanted)
{
    const bool finished = partition_finish(&plan->partition, plan->puzzle);
    plan->cost = finished ? cost_of(&plan->partition) : plan->cost;
    if (finished && (wanted || (plan->cost.disk <= plan->size &&
                                plan->cost.memory <= PATTERN_MEMORY(plan->size))))
        return true;
    arena_free(&plan->partition.arena);
    plan->partition.count = 0;
    return finished;
}

bool plan_partition(Plan *plan)
{
    const Puzzle *puzzle = plan->puzzle;
    Partition *partition = &plan->partition;
    for (; partition->count < puzzle->pattern_count; partition->count++)
        for (uint32_t i = 0; i < puzzle->patterns[partition->count].count; i++)
            partition->pattern_of[puzzle->patterns[partition->count].pieces[i].piece] =
                (uint8_t)partition->count;
    if (partition->count > 0 && !try_partition(plan, plan->keeps_patterns))
        return false;
    for (uint32_t size = MIN(MAX_PATTERN_TILES, puzzle->cells - 1); size > 0; size--) {
        /* A pattern has at least an entry for each way to place its tiles. */
        long double least = 1;
        for (uint32_t tile = 0; tile < size; tile++)
            least *= puzzle->cells - tile;
        for (uint32_t large = (puzzle->cells - 1) / size; large > 0 && partition->count == 0;
             large--)
            if (large * least / 8 > plan->size || !cut_snake(puzzle, size, large, partition))
                partition->count = 0;
            else if (!try_partition(plan, false))
                return false;
    }
    return true;
}
