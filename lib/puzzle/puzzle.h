/* A puzzle: its pieces, its goals, its moves, and the rules that say what a move does.
 *
 * A state is an array of cells, one byte each: for each set in turn the piece in each slot and
 * then, if the set has orientations, the twist in each slot. A board is one set of tiles, row by
 * row, with 0 for the blank. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "lib/base/arena.h"

enum {
    MAX_CELLS = 1023,
    MAX_PIECES = 255, /* in one set */
    MAX_SETS = 255,
    MAX_ORIENTATIONS = 127,
    MAX_MOVES = 255,
    NO_MOVE = 255,
    MAX_NAME = 31,
    MAX_GOALS = 255,
    MAX_PATTERNS = 8,
};

/* The first four moves of a rectangular board, by where the blank goes. The opposite direction is
 * `direction ^ OPPOSITE`. */
enum { DOWN, LEFT, RIGHT, UP, DIRECTIONS, OPPOSITE = 3 };

typedef uint8_t State[MAX_CELLS + 1];

typedef struct Rules Rules;
typedef struct Shuffle Shuffle;
typedef struct Stickers Stickers;

typedef struct {
    const char *name;
    uint16_t first; /* cell; the twists, if any, follow the pieces */
    uint8_t pieces;
    uint8_t orientations;
    const char *letters; /* if pieces have names, piece p is written letters[p - 1]; else NULL */
    /* puzzle_finish works out the rest. */
    bool fixed;      /* no move permutes it, so a state may give its twists alone */
    uint8_t largest; /* of its pieces */
    const uint8_t
        *cares; /* by piece, 0 if no goal cares for its twist; NULL if all are cared for */
} Set;

/* One cell of a permutation, which is an array of these with one for each cell of a state:
 * new[cell] = (old[source] + twist) % modulus[cell]. */
typedef struct {
    uint16_t source;
    uint8_t twist;
} Image;

/* Aliases and rotations are kept only if they are asked for by name. */
typedef enum { LISTED_MOVE, LISTED_ALIAS, LISTED_ROTATION } ListedKind;

/* A permutation as the definition gives it. Any of its powers may be kept as a Move. */
typedef struct {
    const char *name;
    const Image *permutation;
    /* NULL, or 1 in each piece's cell that every power disturbs, though its piece may look the
     * same afterwards, as a plain centre does. Only blocks can tell. */
    const uint8_t *spun;
    ListedKind kind;
} ListedMove;

/* A move that counts as one step. Which fields it has depends on the puzzle's rules. */
typedef struct {
    char name[MAX_NAME + 9]; /* with room for a power's suffix */
    const Image *permutation;
    const uint8_t *touched;   /* with blocks: 1 in each piece's cell that the move disturbs */
    const uint8_t *neighbour; /* a slide: where the blank goes from each cell, or the cell itself */
    int32_t turns;  /* a power: how often the listed move is made; negative is backwards */
    uint8_t listed; /* a power: the number of that listed move */
    uint8_t steps;  /* a slide: how many times the blank goes there */
    /* puzzle_finish works out the rest. */
    uint8_t inverse;        /* the move that undoes it wherever it is made, or NO_MOVE */
    const Shuffle *shuffle; /* the permutation, as vector instructions make it */
    const uint8_t *back;    /* a slide: the move that undoes it, by the cell that the blank left */
} Move;

/* A state is at this goal if it equals `cells` wherever `mask` is 0xFF; a `?` has mask 0. */
typedef struct {
    const uint8_t *cells, *mask;
} Goal;

/* One piece of one set. */
typedef struct {
    uint8_t set, piece;
} Piece;

/* Pieces that are bandaged together: a move must disturb all of them or none. */
typedef struct {
    const Piece *pieces;
    uint32_t count;
} Block;

/* No move may leave this piece in this cell. */
typedef struct {
    uint16_t cell;
    uint8_t piece;
} Illegal;

typedef struct {
    Arena arena; /* holds all that the puzzle points to */
    const Rules *rules;
    uint32_t cells;
    uint32_t set_count, move_count, goal_count, block_count, illegal_count;
    Set *sets;
    Move *moves;
    const Goal *goals;
    const Block *blocks;
    const Illegal *illegals;
    bool reach;               /* the states given are targets */
    bool in_rows;             /* states are written as they are drawn, so a grid can be read */
    uint32_t rows, columns;   /* 0 if the puzzle has no drawing */
    const uint16_t *drawn;    /* the cell drawn at each place, row by row */
    const Stickers *stickers; /* NULL unless the definition has Faces */

    /* The definition's permutations, kept or not. Boards and derived puzzles list none. */
    const ListedMove *listed;
    uint32_t listed_count;
    bool one_way; /* a listed move brings no powers with it */

    /* Patterns that the definition asks for: the pieces that each one keeps. */
    uint32_t pattern_count;
    struct {
        const Piece *pieces;
        uint32_t count;
    } patterns[MAX_PATTERNS];

    State solved; /* the first goal, with each `?` filled in; scrambles start here */

    /* puzzle_finish works out the rest. */
    State modulus;    /* of a twist's cell; 0 for a piece's */
    uint16_t *orbit;  /* for a piece's cell, the first cell that its piece can ever be in */
    uint8_t *colour;  /* if the board is like a chessboard, 0 or 1 for each cell; else NULL */
    bool has_blank;   /* piece 0 is the blank, and a state has exactly one */
    bool has_compass; /* the moves are DOWN, LEFT, RIGHT and UP on a rectangle, and no others */
    bool distinct;    /* no two pieces of a set are alike */
    bool exact_goal;  /* `solved` is the only goal */
    bool reversible;  /* every move can be undone in one */
    bool is_group;    /* every move is a permutation that can always be made */
} Puzzle;

/* Returns an empty puzzle, or NULL when out of memory. */
Puzzle *puzzle_create(void);
void puzzle_free(Puzzle *puzzle);

/* Works out what follows from the sets, moves, goals and rules. With no goals, `solved` becomes the
 * only one. False when out of memory. */
bool puzzle_finish(Puzzle *puzzle);

/* The set that a cell belongs to. */
const Set *puzzle_set_of(const Puzzle *puzzle, uint32_t cell);

/* Lists the cells in the orbit of this one, ascending, and returns how many there are. */
uint32_t orbit_slots(const Puzzle *puzzle, uint32_t cell, uint16_t *slots);

/* Whether the cell is a slot in an orbit that has identical pieces. */
bool orbit_repeats(const Puzzle *puzzle, uint32_t cell);

/* Whether states that differ in this piece's twist count as two. */
static inline bool twist_counts(const Set *set, uint8_t piece)
{
    return set->orientations > 1 && (!set->cares || set->cares[piece]);
}

/* How many valid states there are, solvable or not, by the pieces and the twists that count. */
long double puzzle_arrangements(const Puzzle *puzzle);

/* The right pieces in every set, and every twist in range. It may still be unsolvable. */
bool state_is_valid(const Puzzle *puzzle, const uint8_t *state);

/* Whether the state has no piece in a cell where that is illegal. No move leads from one that has,
 * and it is no goal. */
bool state_is_legal(const Puzzle *puzzle, const uint8_t *state);

bool state_meets(const Puzzle *puzzle, const Goal *goal, const uint8_t *state);
bool state_is_goal(const Puzzle *puzzle, const uint8_t *state);

/* The cell of the blank, in a puzzle that has one. */
uint32_t state_blank(const uint8_t *state);

/* Counts the copies of each of a set's pieces that the goal does not name. */
void goal_unnamed(const Puzzle *puzzle, const Goal *goal, const Set *set, uint8_t counts[256]);
