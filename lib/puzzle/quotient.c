/* Makes the smaller puzzles that view.h describes. */
#include <stdlib.h>

#include "lib/puzzle/goals.h"
#include "lib/puzzle/rules.h"
#include "lib/puzzle/view.h"

static bool make_sets(Puzzle *quotient, const KeptSet *parts, uint32_t count, View *view)
{
    quotient->sets = arena_allocate(&quotient->arena, count, sizeof(Set));
    for (; quotient->sets && quotient->set_count < count; quotient->set_count++) {
        const KeptSet *part = &parts[quotient->set_count];
        quotient->sets[quotient->set_count] =
            (Set){.name = "",
                  .first = (uint16_t)quotient->cells,
                  .pieces = (uint8_t)part->size,
                  .orientations = part->twists ? part->set->orientations : 1};
        quotient->cells += part->size * (part->twists && part->set->orientations > 1 ? 2 : 1);
    }
    if (!quotient->sets || !view_allocate(view, quotient, &quotient->arena))
        return false;
    for (uint32_t number = 0; number < count; number++) {
        const Set *set = &quotient->sets[number];
        memcpy(view->sets[number].label, parts[number].label, sizeof parts->label);
        memcpy(view->sets[number].turn, parts[number].turn, sizeof parts->turn);
        for (uint32_t i = 0; i < set->pieces; i++) {
            const uint16_t slot = parts[number].slots[i];
            view->cells[set->first + i].source = slot;
            if (set->orientations > 1)
                view->cells[set->first + set->pieces + i].source = slot + parts[number].set->pieces;
        }
    }
    return true;
}

/* A board is kept whole, so the quotient can share its slides. */
static bool make_moves(const Puzzle *puzzle, const View *view, Puzzle *quotient)
{
    uint16_t cell_of[MAX_CELLS];
    for (uint32_t cell = 0; cell < quotient->cells; cell++)
        cell_of[view->cells[cell].source] = (uint16_t)cell;
    quotient->move_count = puzzle->move_count;
    quotient->moves = arena_allocate(&quotient->arena, puzzle->move_count, sizeof(Move));
    for (uint32_t number = 0; quotient->moves && number < puzzle->move_count; number++) {
        const Move *move = &puzzle->moves[number];
        quotient->moves[number] = *move;
        if (!move->permutation)
            continue;
        Image *permutation = arena_allocate(&quotient->arena, quotient->cells, sizeof(Image));
        if (!permutation)
            return false;
        for (uint32_t cell = 0; cell < quotient->cells; cell++) {
            const Image image = move->permutation[view->cells[cell].source];
            permutation[cell] = (Image){cell_of[image.source], image.twist};
        }
        quotient->moves[number].permutation = permutation;
    }
    return quotient->moves != NULL;
}

/* Where the pieces that a goal leaves unnamed have all become alike, it may as well name them. */
static void close_open_slots(const Puzzle *quotient, uint8_t *cells, uint8_t *mask)
{
    for (const Set *set = quotient->sets; set < quotient->sets + quotient->set_count; set++) {
        uint8_t unnamed[256];
        goal_unnamed(quotient, &(Goal){cells, mask}, set, unnamed);
        uint32_t kinds = 0;
        uint8_t only = 0;
        for (uint32_t piece = 0; piece < 256; piece++) {
            kinds += unnamed[piece] > 0;
            only = unnamed[piece] > 0 ? (uint8_t)piece : only;
        }
        for (uint32_t cell = set->first; kinds == 1 && cell < set->first + set->pieces; cell++) {
            cells[cell] = mask[cell] ? cells[cell] : only;
            mask[cell] = 0xFF;
        }
    }
}

static bool make_goals(const Puzzle *puzzle, const View *view, Puzzle *quotient)
{
    const size_t size = row_size(quotient);
    Goal *goals = arena_allocate(&quotient->arena, puzzle->goal_count, sizeof *goals);
    uint8_t *cells = arena_allocate(&quotient->arena, puzzle->goal_count, 2 * size);
    if (!goals || !cells)
        return false;
    quotient->goals = goals;
    view_state(view, puzzle->solved, quotient->solved);
    for (const Goal *goal = puzzle->goals; goal < puzzle->goals + puzzle->goal_count; goal++) {
        uint8_t *mask = cells + size;
        view_state(view, goal->cells, cells);
        for (uint32_t cell = 0; cell < quotient->cells; cell++) {
            mask[cell] = goal->mask[view->cells[cell].source];
            cells[cell] &= mask[cell];
        }
        close_open_slots(quotient, cells, mask);
        bool is_new = true;
        for (uint32_t other = 0; other < quotient->goal_count; other++)
            is_new &= memcmp(goals[other].cells, cells, 2 * size) != 0;
        if (!is_new)
            continue;
        goals[quotient->goal_count++] = (Goal){cells, mask};
        cells += 2 * size;
    }
    return true;
}

Puzzle *quotient_create(const Puzzle *puzzle, const KeptSet *parts, uint32_t count, bool with_rules,
                        View *view)
{
    Puzzle *quotient = puzzle_create();
    if (!quotient)
        return NULL;
    quotient->rules = with_rules ? puzzle->rules : puzzle->rules->relaxed;
    if (with_rules) {
        quotient->blocks = puzzle->blocks;
        quotient->block_count = puzzle->block_count;
        quotient->illegals = puzzle->illegals;
        quotient->illegal_count = puzzle->illegal_count;
    }
    if (puzzle->has_blank) {
        quotient->rows = puzzle->rows;
        quotient->columns = puzzle->columns;
    }
    if (make_sets(quotient, parts, count, view) && make_moves(puzzle, view, quotient) &&
        make_goals(puzzle, view, quotient) && puzzle_finish(quotient)) {
        view_finish(view, puzzle);
        return quotient;
    }
    puzzle_free(quotient);
    return NULL;
}

/* Flags the pieces of a set that a goal or a rule names, and the blank. */
static void find_named(const Puzzle *puzzle, uint32_t number, bool *named)
{
    const Set *set = &puzzle->sets[number];
    named[0] = puzzle->has_blank;
    for (const Goal *goal = puzzle->goals; goal < puzzle->goals + puzzle->goal_count; goal++)
        for (uint32_t cell = set->first; cell < set->first + set->pieces; cell++)
            named[goal->cells[cell]] |= goal->mask[cell] != 0;
    for (uint32_t i = 0; i < puzzle->illegal_count; i++)
        named[puzzle->illegals[i].piece] |= puzzle_set_of(puzzle, puzzle->illegals[i].cell) == set;
    for (uint32_t b = 0; b < puzzle->block_count; b++)
        for (uint32_t i = 0; i < puzzle->blocks[b].count; i++)
            named[puzzle->blocks[b].pieces[i].piece] |= puzzle->blocks[b].pieces[i].set == number;
}

Puzzle *quotient_by_goals(const Puzzle *puzzle, View *view)
{
    uint16_t slots[MAX_CELLS];
    for (uint32_t cell = 0; cell < puzzle->cells; cell++)
        slots[cell] = (uint16_t)cell;
    KeptSet *parts = calloc(puzzle->set_count, sizeof *parts);
    for (uint32_t number = 0; parts && number < puzzle->set_count; number++) {
        const Set *set = &puzzle->sets[number];
        KeptSet *part = &parts[number];
        bool named[256] = {false};
        find_named(puzzle, number, named);
        *part = (KeptSet){.set = set, .slots = slots + set->first, .size = set->pieces};
        part->twists =
            puzzle->rules != puzzle->rules->relaxed || !set->cares || memchr(set->cares, 0xFF, 256);
        uint8_t any_unnamed = 0;
        for (uint32_t cell = set->first; cell < set->first + set->pieces; cell++)
            any_unnamed = named[puzzle->solved[cell]] ? any_unnamed : puzzle->solved[cell];
        for (uint32_t piece = 0; piece < 256; piece++)
            part->label[piece] = named[piece] ? (uint8_t)piece : any_unnamed;
    }
    Puzzle *quotient = parts ? quotient_create(puzzle, parts, puzzle->set_count, true, view) : NULL;
    free(parts);
    return quotient;
}
