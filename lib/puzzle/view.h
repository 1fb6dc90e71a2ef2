/* Smaller puzzles inside a puzzle.
 *
 * Paint some pieces alike, forget some twists and leave out some orbits, and what remains is a
 * puzzle of its own, a quotient, in which no state is further from the goal than it was. A partial
 * goal is a quotient that keeps every distance, and a pattern is one whose distances serve as
 * bounds. A view takes states of the puzzle to states of a quotient. */
#pragma once

#include "lib/puzzle/pack.h"

/* How one set of the quotient is seen. The tables go by the puzzle's pieces. */
typedef struct {
    uint8_t label[256]; /* what the piece becomes */
    uint8_t turn[256];  /* what is added to its twist */
    uint8_t largest;    /* piece that may be met */
    bool turns;         /* some piece's turn is not 0 */
    bool mirrored;      /* twists count the other way round */
} SetView;

typedef struct {
    const Puzzle *quotient;
    Image *cells; /* for each cell of the quotient, the puzzle's cell that it shows */
    SetView *sets;
    uint64_t vectors; /* of a row that are needed, as pack_gather takes them */
} View;

/* Which part of a puzzle becomes one set of a quotient. */
typedef struct {
    const Set *set;
    const uint16_t *slots; /* whole orbits, ascending */
    uint32_t size;
    uint8_t label[256], turn[256]; /* as in a SetView */
    bool twists;
} KeptSet;

/* Returns the quotient that keeps these parts, to puzzle_free(), and its view, which lives in the
 * quotient's arena; NULL when out of memory. It keeps the rules only `with_rules`, which needs
 * every cell kept and the pieces that they name left alone. */
Puzzle *quotient_create(const Puzzle *puzzle, const KeptSet *parts, uint32_t count, bool with_rules,
                        View *view);

/* The quotient in which states that differ only in what no goal names are one. */
Puzzle *quotient_by_goals(const Puzzle *puzzle, View *view);

/* Gives a view with empty tables. False when out of memory. */
bool view_allocate(View *view, const Puzzle *quotient, Arena *arena);

/* Works out `largest`, `turns` and `vectors` from the rest. */
void view_finish(View *view, const Puzzle *puzzle);

void view_pack(const View *view, const Pack *states, Pack *seen);
void view_state(const View *view, const uint8_t *state, uint8_t *seen);

/* For quotient_by_goals: a state of the puzzle that looks like `seen`. */
void view_lift(const View *view, const Puzzle *puzzle, const uint8_t *seen, uint8_t *state);
