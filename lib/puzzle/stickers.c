#include "lib/puzzle/stickers.h"

#include <stdlib.h>

#include "lib/base/bits.h"

/* The colours of a cubie's stickers, in their order, as an index of `matches`. */
INLINE uint32_t add_colour(uint32_t key, uint32_t colour)
{
    return key * (MAX_FACES + 1) + colour + 1;
}

bool stickers_add_cubie(Stickers *stickers, Cubie cubie)
{
    for (uint32_t i = 0; i < cubie.size; i++) {
        cubie.faces[i] = (uint8_t)(cubie.stickers[i] / (stickers->side * stickers->side));
        if (stickers->carried[cubie.stickers[i]] || memchr(cubie.faces, cubie.faces[i], i))
            return false;
        stickers->carried[cubie.stickers[i]] = true;
    }
    for (uint32_t way = 0; way < cubie.size * (cubie.size > 2 ? 2U : 1U); way++) {
        const bool mirrored = way >= cubie.size;
        uint32_t key = 0;
        for (uint32_t i = 0; i < cubie.size; i++)
            key = add_colour(key,
                             cubie.faces[(mirrored ? way - i : cubie.size + i - way) % cubie.size]);
        if (stickers->matches[key].exists)
            return false;
        stickers->matches[key] =
            (Match){true, mirrored, (uint8_t)stickers->cubie_count, (uint8_t)(way % cubie.size)};
    }
    stickers->cubies[stickers->cubie_count++] = cubie;
    return true;
}

Rotation rotation_identity(void)
{
    return (Rotation){{0, 1, 2, 3, 4, 5}};
}

Rotation rotation_multiply(Rotation first, Rotation second)
{
    for (uint32_t face = 0; face < MAX_FACES; face++)
        first.to[face] = second.to[first.to[face]];
    return first;
}

static Rotation rotation_power(Rotation rotation, int32_t turns)
{
    enum { PERIOD = 60 }; /* the order of every permutation of six faces divides it */
    Rotation step = rotation;
    for (uint8_t face = 0; turns < 0 && face < MAX_FACES; face++)
        step.to[rotation.to[face]] = face;
    Rotation power = rotation_identity();
    for (int32_t left = abs(turns % PERIOD); left > 0; left--)
        power = rotation_multiply(power, step);
    return power;
}

/* The cubie that shows these colours, once they are renamed. `places` says where they are. */
INLINE Match match_cubie(const Stickers *stickers, const Rotation *renaming, const uint8_t *colours,
                         const uint8_t *places, uint32_t size)
{
    uint32_t key = 0;
#pragma GCC unroll 3
    for (uint32_t i = 0; i < MAX_CUBIE_SIZE; i++)
        if (i < size)
            key = add_colour(key, renaming->to[colours[places[i]]]);
    return stickers->matches[key];
}

/* Gives a cubie the values that were at the places `from`, which a twist moves onward. */
INLINE void paint_cubie(const Cubie *cubie, const uint8_t *from, uint32_t twist, uint8_t *colours)
{
    for (uint32_t i = 0; i < cubie->size; i++)
        colours[cubie->stickers[wrap((uint8_t)(i + twist), cubie->size)]] = from[i];
}

bool stickers_rotate(const Stickers *stickers, Rotation rotation, const uint8_t *colours,
                     uint8_t *rotated)
{
    static const uint8_t in_order[MAX_CUBIE_SIZE] = {0, 1, 2};
    for (uint32_t number = 0; number < stickers->cubie_count; number++) {
        const Cubie *cubie = &stickers->cubies[number];
        const Match match = match_cubie(stickers, &rotation, cubie->faces, in_order, cubie->size);
        if (!match.exists || match.mirrored)
            return false;
        for (uint32_t i = 0; i < cubie->size; i++)
            rotated[stickers->cubies[match.home].stickers[i]] =
                colours[cubie->stickers[wrap((uint8_t)(i + match.twist), cubie->size)]];
    }
    return true;
}

void stickers_permute(const Puzzle *puzzle, const Image *permutation, const uint8_t *colours,
                      uint8_t *permuted)
{
    const Cubie *cubies = puzzle->stickers->cubies;
    for (const Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count;
         cubies += set++->pieces)
        for (uint32_t slot = 0, cell = set->first; slot < set->pieces; slot++, cell++) {
            const Cubie *source = &cubies[permutation[cell].source - set->first];
            uint8_t from[MAX_CUBIE_SIZE] = {0};
            for (uint32_t i = 0; i < source->size; i++)
                from[i] = colours[source->stickers[i]];
            paint_cubie(&cubies[slot], from,
                        set->orientations > 1 ? permutation[cell + set->pieces].twist : 0,
                        permuted);
        }
}

static uint32_t twist_in(const Set *set, const uint8_t *state, size_t slot)
{
    return set->orientations > 1 ? state[set->first + set->pieces + slot] : 0;
}

void state_paint(const Puzzle *puzzle, const uint8_t *origin, const uint8_t *state,
                 uint8_t *colours)
{
    const Stickers *stickers = puzzle->stickers;
    const Cubie *cubies = stickers->cubies;
    memset(colours, NO_COLOUR, sticker_count(puzzle));
    for (const Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++) {
        uint8_t homes[UINT8_MAX + 1] = {0};
        for (uint8_t slot = 0; slot < set->pieces; slot++)
            homes[origin[set->first + slot]] = slot;
        for (uint32_t slot = 0; slot < set->pieces; slot++) {
            const uint8_t home = homes[state[set->first + slot]];
            const uint32_t twist =
                twist_in(set, state, slot) + set->orientations - twist_in(set, origin, home);
            paint_cubie(&cubies[slot], cubies[home].faces, wrap((uint8_t)twist, set->orientations),
                        colours);
        }
        cubies += set->pieces;
    }
    for (; cubies < stickers->cubies + stickers->cubie_count; cubies++)
        paint_cubie(cubies, cubies->faces, 0, colours);
}

/* The renaming of colours that puts the fixed cubies at home, or NULL. */
static const Rotation *find_holding(const Stickers *stickers, const uint8_t *colours)
{
    for (uint32_t way = 0; way < stickers->holding_count; way++) {
        const Rotation *holding = &stickers->holdings[way];
        bool fits = true;
        for (uint32_t fixed = stickers->slot_count; fits && fixed < stickers->cubie_count;
             fixed++) {
            const Cubie *cubie = &stickers->cubies[fixed];
            for (uint32_t i = 0; i < cubie->size; i++)
                fits &= holding->to[colours[cubie->stickers[i]]] == cubie->faces[i];
        }
        if (fits)
            return holding;
    }
    return NULL;
}

/* Says what is wrong with the colours that a cubie shows. Always false. */
static bool refuse_cubie(const Stickers *stickers, const Cubie *cubie, const uint8_t *colours,
                         const char *letters, const char *fault, Error *error)
{
    char place[MAX_CUBIE_SIZE + 1] = "";
    char shown[MAX_CUBIE_SIZE + 1] = "";
    for (uint32_t i = 0; i < cubie->size; i++) {
        place[i] = stickers->names[cubie->faces[i]];
        shown[i] = letters[colours[cubie->stickers[i]]];
    }
    const char *noun = cubie->size == 1 ? "centre" : cubie->size == 2 ? "edge" : "corner";
    return FAIL(error, "the %s at %s shows %s: %s %s", noun, place, shown, fault, noun);
}

bool state_from_colours(const Puzzle *puzzle, const uint8_t *origin, const uint8_t *colours,
                        const char *letters, uint8_t *state, Error *error)
{
    const Stickers *stickers = puzzle->stickers;
    const Rotation *holding = find_holding(stickers, colours);
    /* An impossible cubie is so in any holding, and is the better cause to give. */
    const Rotation renaming = holding ? *holding : rotation_identity();
    Match matches[FACE_SETS];
    uint64_t seen = 0;
    const Cubie *repeated = NULL;
    for (uint32_t number = 0; number < stickers->cubie_count; number++) {
        const Cubie *cubie = &stickers->cubies[number];
        const Match match = matches[number] =
            match_cubie(stickers, &renaming, colours, cubie->stickers, cubie->size);
        if (!match.exists || match.mirrored)
            return refuse_cubie(stickers, cubie, colours, letters,
                                match.exists ? "that is a mirrored" : "there is no such", error);
        repeated = seen >> match.home & 1 ? cubie : repeated;
        seen |= (uint64_t)1 << match.home;
    }
    if (repeated)
        return refuse_cubie(stickers, repeated, colours, letters, "so does another", error);
    if (!holding)
        return FAIL(error, "the pieces that no move touches, such as centres, are not arranged as "
                           "on this puzzle, however it is held");
    uint32_t first = 0;
    for (const Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++) {
        for (uint32_t slot = 0; slot < set->pieces; slot++) {
            const Match match = matches[first + slot];
            const size_t home = (size_t)match.home - first;
            if (home >= set->pieces)
                return refuse_cubie(stickers, &stickers->cubies[first + slot], colours, letters,
                                    "that is another set's", error);
            state[set->first + slot] = origin[set->first + home];
            if (set->orientations > 1)
                state[set->first + set->pieces + slot] =
                    wrap((uint8_t)(match.twist + twist_in(set, origin, home)), set->orientations);
        }
        first += set->pieces;
    }
    return true;
}

bool state_rotate(const Puzzle *puzzle, const uint8_t *origin, Rotation rotation, int32_t turns,
                  uint8_t *state)
{
    const Stickers *stickers = puzzle->stickers;
    const Rotation power = rotation_power(rotation, turns);
    uint8_t colours[MAX_STICKERS];
    uint8_t rotated[MAX_STICKERS] = {0};
    State after;
    Error error;
    state_paint(puzzle, origin, state, colours);
    if (!stickers_rotate(stickers, power, colours, rotated) ||
        !state_from_colours(puzzle, origin, rotated, stickers->names, after, &error))
        return false;
    memcpy(state, after, puzzle->cells);
    return true;
}
