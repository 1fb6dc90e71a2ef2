#include "lib/puzzle/view.h"

bool view_allocate(View *view, const Puzzle *quotient, Arena *arena)
{
    *view = (View){.quotient = quotient,
                   .cells = arena_allocate(arena, quotient->cells, sizeof *view->cells),
                   .sets = arena_allocate(arena, quotient->set_count, sizeof *view->sets)};
    return view->cells && view->sets;
}

void view_finish(View *view, const Puzzle *puzzle)
{
    const Puzzle *quotient = view->quotient;
    view->vectors = 0;
    for (uint32_t cell = 0; cell < quotient->cells; cell++)
        view->vectors |= (uint64_t)1 << view->cells[cell].source / VECTOR_SIZE;
    for (uint32_t number = 0; number < quotient->set_count; number++) {
        SetView *seen = &view->sets[number];
        const Set *set = puzzle_set_of(puzzle, view->cells[quotient->sets[number].first].source);
        seen->largest = set->largest;
        seen->turns = false;
        for (uint32_t cell = set->first; cell < set->first + set->pieces; cell++)
            seen->turns |= seen->turn[puzzle->solved[cell]] != 0;
    }
}

/* It keeps to the vectors of lanes_look_up, as a wider load would have to wait for their stores. */
INLINE void view_twists(const SetView *seen, uint8_t modulus, Image image, const Lanes pieces,
                        const Lanes twists, Lanes result)
{
    /* Flipping a byte's bits and adding one negates it. */
    const uint8_t flip = flag(seen->mirrored);
    const uint8_t lift = (uint8_t)((seen->mirrored ? modulus + 1 : 0) + image.twist);
    const Vector moduli = (Vector){0} + modulus;
    Lanes turn = {0};
    if (seen->turns)
        lanes_look_up(seen->turn, seen->largest, pieces, turn);
#pragma GCC unroll 4
    for (size_t l = 0; l < LANES; l += VECTOR_SIZE) {
        const Vector twist = vector_wrap((vector_load(twists + l) ^ flip) + lift, moduli);
        vector_store(result + l, vector_wrap(twist + vector_load(turn + l), moduli));
    }
}

INLINE void view_pack_body(const View *view, const Pack *states, Pack *seen)
{
    for (uint32_t number = 0; number < view->quotient->set_count; number++) {
        const Set set = view->quotient->sets[number];
        const SetView *tables = &view->sets[number];
        for (size_t cell = set.first; cell < (size_t)set.first + set.pieces; cell++) {
            const uint8_t *pieces = states[view->cells[cell].source].lane;
            lanes_look_up(tables->label, tables->largest, pieces, seen[cell].lane);
            if (set.orientations == 1)
                continue;
            const Image image = view->cells[cell + set.pieces];
            view_twists(tables, set.orientations, image, pieces, states[image.source].lane,
                        seen[cell + set.pieces].lane);
        }
    }
}
VECTORIZED(extern, view_pack, (const View *view, const Pack *states, Pack *seen),
           (view, states, seen))

void view_state(const View *view, const uint8_t *state, uint8_t *seen)
{
    for (uint32_t number = 0; number < view->quotient->set_count; number++) {
        const Set set = view->quotient->sets[number];
        const SetView *tables = &view->sets[number];
        for (size_t cell = set.first; cell < (size_t)set.first + set.pieces; cell++) {
            const uint8_t piece = state[view->cells[cell].source];
            seen[cell] = tables->label[piece];
            if (set.orientations == 1)
                continue;
            const Image image = view->cells[cell + set.pieces];
            const int twist =
                tables->mirrored ? set.orientations - state[image.source] : state[image.source];
            seen[cell + set.pieces] =
                (uint8_t)((twist + image.twist + tables->turn[piece]) % set.orientations);
        }
    }
}

void view_lift(const View *view, const Puzzle *puzzle, const uint8_t *seen, uint8_t *state)
{
    memcpy(state, puzzle->solved, puzzle->cells);
    for (uint32_t cell = 0; cell < view->quotient->cells; cell++)
        state[view->cells[cell].source] = seen[cell];
    for (uint32_t number = 0; number < puzzle->set_count; number++) {
        const Set *set = &puzzle->sets[number];
        const uint8_t *label = view->sets[number].label;
        const uint8_t *solved = puzzle->solved + set->first;
        uint8_t next[256] = {0}; /* by label: where in `solved` to look for its next piece */
        for (uint8_t *piece = state + set->first; piece < state + set->first + set->pieces;
             piece++) {
            uint8_t *slot = &next[*piece];
            while (*slot + 1 < set->pieces && label[solved[*slot]] != *piece)
                ++*slot;
            *piece = solved[(*slot)++];
        }
    }
}
