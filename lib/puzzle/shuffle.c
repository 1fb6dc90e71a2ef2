#include "lib/puzzle/shuffle.h"

enum { MAX_VECTORS = (MAX_CELLS + 1) / VECTOR_SIZE };

/* `sources` has a bit for each old vector that a new one needs. */
static void plan_move(const Puzzle *puzzle, const Image *permutation, const uint64_t *sources,
                      ShufflePart *parts)
{
    for (uint32_t first = 0; first < puzzle->cells; first += VECTOR_SIZE) {
        const uint64_t needed = sources[first / VECTOR_SIZE];
        for (uint32_t cell = first; cell < MIN(first + VECTOR_SIZE, puzzle->cells); cell++) {
            const uint32_t source = permutation[cell].source;
            ShufflePart *part = parts + count_bits(needed & ~(UINT64_MAX << source / VECTOR_SIZE));
            part->places[cell - first] = source % VECTOR_SIZE;
            part->mask[cell - first] = 0xFF;
            parts->twists[cell - first] = permutation[cell].twist;
        }
        for (uint64_t left = needed; left; left &= left - 1, parts++) {
            parts->from = (uint16_t)(lowest_bit(left) * VECTOR_SIZE);
            parts->last = count_bits(left) == 1;
        }
    }
}

bool shuffles_plan(Puzzle *puzzle)
{
    uint64_t sources[MAX_VECTORS] = {0};
    for (const Move *move = puzzle->moves; move < puzzle->moves + puzzle->move_count; move++)
        for (uint32_t cell = 0; cell < puzzle->cells; cell++)
            sources[cell / VECTOR_SIZE] |= (uint64_t)1
                                           << move->permutation[cell].source / VECTOR_SIZE;
    size_t count = 0;
    for (size_t vector = 0; vector < row_size(puzzle) / VECTOR_SIZE; vector++)
        count += count_bits(sources[vector]);
    Shuffle *shuffles = arena_allocate(&puzzle->arena, puzzle->move_count, sizeof *shuffles);
    ShufflePart *parts = arena_allocate(&puzzle->arena, puzzle->move_count * count, sizeof *parts);
    if (!shuffles || !parts)
        return false;
    for (uint32_t move = 0; move < puzzle->move_count; move++, parts += count) {
        plan_move(puzzle, puzzle->moves[move].permutation, sources, parts);
        shuffles[move].parts = parts;
        puzzle->moves[move].shuffle = &shuffles[move];
    }
    return true;
}
