#include "query/solve/bounds.h"

#include "query/solve/search.h"

void bounds_start(Bounds *bounds, Table *table)
{
    const Puzzle *puzzle = table->puzzle;
    const uint32_t side = puzzle->columns;
    const uint32_t home = state_blank(puzzle->solved);
    *bounds = (Bounds){.table = table,
                       .views = puzzle->rows == side && home / side == home % side ? VIEWS : 1};
    for (uint32_t cell = 0; cell < puzzle->cells; cell++) {
        for (uint32_t view = 0; view < bounds->views; view++) {
            const uint32_t image = view == STRAIGHT ? cell : cell % side * side + cell / side;
            bounds->cell_in[view][cell] = (uint8_t)image;
            bounds->tile_in[view][puzzle->solved[cell]] = puzzle->solved[image];
            bounds->pattern_of[view][puzzle->solved[cell]] =
                puzzle->pattern_of[puzzle->solved[image]];
        }
    }
}

/* Each slide changes this, so it is bit 0 of the distance between two placements. */
static uint32_t colour_parity(const Puzzle *puzzle, uint32_t cells)
{
    uint32_t parity = 0;
    for (; cells; cells &= cells - 1)
        parity += lowest_bit(cells) / puzzle->columns + lowest_bit(cells) % puzzle->columns;
    return parity % 2;
}

/* Counts the steps down to the goal; more than MAX_SEARCH_DEPTH if they do not lead there. */
static uint32_t descend_pattern(const Pattern *pattern, Plane *plane, Placement placement)
{
    const Placement solved = pattern_placement(pattern, pattern->puzzle->solved);
    const uint64_t goal = pattern_entry(pattern, solved);
    uint64_t entry = pattern_entry(pattern, placement);
    uint32_t low_bits = 2 * plane_get(plane, entry) +
                        colour_parity(pattern->puzzle, placement.taken ^ solved.taken);
    uint32_t steps = 0;
    for (; entry != goal && steps <= MAX_SEARCH_DEPTH; steps++) {
        Slide slides[MAX_PATTERN_MOVES];
        uint32_t left = pattern_slides(pattern, placement, slides);
        const Placement before = placement;
        low_bits = (low_bits - 1) % 4;
        do {
            if (left-- == 0)
                return MAX_SEARCH_DEPTH + 1;
            placement = placement_after(before, slides[left]);
            entry = pattern_entry(pattern, placement);
        } while (plane_get(plane, entry) != low_bits / 2);
    }
    return steps;
}

bool bounds_root(const Bounds *bounds, const uint8_t *state, Node *node)
{
    Table *table = bounds->table;
    const Puzzle *puzzle = table->puzzle;
    *node = (Node){.blank = (uint8_t)state_blank(state), .back = DIRECTIONS};
    for (uint32_t cell = 0; cell < puzzle->cells; cell++)
        node->tiles |= (uint64_t)state[cell] << 4 * cell;
    for (uint32_t view = 0; view < bounds->views; view++) {
        State seen = {0};
        for (uint32_t cell = 0; cell < puzzle->cells; cell++)
            seen[bounds->cell_in[view][cell]] = bounds->tile_in[view][state[cell]];
        uint32_t sum = 0;
        for (uint32_t number = 0; number < puzzle->pattern_count; number++) {
            const Placement placement = pattern_placement(table->patterns[number], seen);
            const uint32_t distance =
                descend_pattern(table->patterns[number], &table->planes[number], placement);
            node->patterns[view][number].order = placement.order & 0xFFFFFF;
            node->patterns[view][number].distance = (uint8_t)distance;
            node->taken[view][number] = placement.taken;
            sum += distance;
        }
        if (sum > MAX_SEARCH_DEPTH)
            return false;
        node->bound[view] = (uint8_t)sum;
    }
    return true;
}
