#include "lib/solve/full/tree.h"

#include <stdlib.h>

#include "lib/puzzle/goals.h"

enum { BEFORE, ROWS, RANKING, PACKS = RANKING + NUMBERING_SCRATCH };

static bool make_room(Tree *tree, size_t more)
{
    if (tree->size + more <= tree->capacity)
        return true;
    const size_t capacity = 2 * (tree->size + more);
    uint8_t *rows = realloc(tree->rows, capacity * row_size(tree->full->puzzle));
    tree->rows = rows ? rows : tree->rows;
    uint16_t *depths = realloc(tree->depths, capacity * sizeof *depths);
    tree->depths = depths ? depths : tree->depths;
    tree->failed |= !rows || !depths;
    tree->capacity = tree->failed ? tree->capacity : capacity;
    return !tree->failed;
}

static void push(Tree *tree, const uint8_t *row, uint32_t depth)
{
    const size_t size = row_size(tree->full->puzzle);
    memcpy(tree->rows + tree->size * size, row, size);
    tree->depths[tree->size++] = (uint16_t)depth;
}

static bool push_goal(void *tree, const uint8_t *state)
{
    if (!make_room(tree, 1))
        return false;
    push(tree, state, 0);
    return true;
}

bool tree_start(Tree *tree, const Full *full, uint32_t max_depth)
{
    *tree =
        (Tree){.full = full, .max_depth = max_depth, .packs = packs_allocate(full->puzzle, PACKS)};
    for (uint32_t depth = 0; depth < full->depths; depth++)
        tree->left += full->depth_counts[depth];
    return tree->packs && visit_goal_states(full->puzzle, push_goal, tree);
}

void tree_free(Tree *tree)
{
    free(tree->rows);
    free(tree->depths);
    free(tree->packs);
}

/* A predecessor is a child if its stored move is the one that leads here. */
static void push_children(Tree *tree, const Pack *states, const uint16_t *depths, uint32_t count)
{
    const Full *full = tree->full;
    const Puzzle *puzzle = full->puzzle;
    Pack *before = pack_at(puzzle, tree->packs, BEFORE);
    uint8_t *rows = (uint8_t *)pack_at(puzzle, tree->packs, ROWS);
    for (uint32_t way = 0; way < puzzle->move_count && make_room(tree, LANES); way++) {
        Lanes moves;
        Lanes is_goal;
        uint64_t entries[LANES];
        uint16_t stored[LANES];
        puzzle->rules->undo(puzzle, states, way, before, moves);
        pack_drop_twists(puzzle, before);
        pack_find_goals(puzzle, before, is_goal);
        numbering_rank(full->numbering, before, NULL, entries, NULL,
                       pack_at(puzzle, tree->packs, RANKING));
        plane_gather(full->moves.plane, false, entries, stored);
        pack_store(puzzle->cells, before, rows, row_size(puzzle));
        for (size_t l = 0; l < count; l++)
            if (moves[l] != NO_MOVE && stored[l] == moves[l] && !is_goal[l] &&
                depths[l] < tree->max_depth)
                push(tree, rows + l * row_size(puzzle), depths[l] + 1U);
    }
}

uint32_t tree_next(Tree *tree, Pack *states, uint16_t *depths)
{
    const Puzzle *puzzle = tree->full->puzzle;
    const uint32_t count = (uint32_t)MIN(MIN(tree->size, tree->left), LANES);
    if (count == 0 || tree->failed)
        return 0;
    tree->size -= count;
    tree->left -= count;
    uint16_t list[LANES];
    for (size_t l = 0; l < LANES; l++) {
        list[l] = l < count ? (uint16_t)l : 0;
        depths[l] = tree->depths[tree->size + list[l]];
    }
    pack_gather(all_vectors(puzzle->cells), states, tree->rows + tree->size * row_size(puzzle),
                row_size(puzzle), list);
    push_children(tree, states, depths, count);
    return count;
}
