/* A puzzle and its states. A state is an array of cells, exactly as users write it: each set's
 * pieces and then its twists, or a board's tiles row by row with 0 for the blank. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    MAX_CELLS = 255,
    MAX_PIECES = 255,
    MAX_SETS = 255,
    MAX_MOVES = 255,
    NO_MOVE = 255,
    MAX_NAME = 31,
    MAX_PATTERNS = 3,
    MAX_PATTERN_TILES = 8,
    MAX_PATTERN_CELLS = 16,
};

/* Where the blank goes. The opposite direction is `direction ^ OPPOSITE`. */
enum { DOWN, LEFT, RIGHT, UP, DIRECTIONS, OPPOSITE = 3 };

typedef uint8_t State[MAX_CELLS + 1];

typedef struct {
    uint8_t first; /* cell; the twists, if any, follow the pieces */
    uint8_t pieces;
    uint8_t orientations;
    const char *name;
    const char *letters; /* if pieces have names, piece p is written letters[p - 1]; else NULL */
    bool fixed;          /* no move permutes it, so a state may give its twists alone */
} Set;

/* new[cell] = old[source[cell]] + twist[cell]. A sliding move has only its name. */
typedef struct {
    char name[MAX_NAME + 9]; /* with room for a power's suffix */
    State source;
    State twist;
} Move;

typedef struct {
    union {
        bool sliding, has_blank;
    };
    bool reach;    /* the states given are targets */
    bool distinct; /* no two pieces of a set are alike */
    bool in_rows;  /* states are written as they are drawn, so a grid can be read */
    uint32_t cells;
    uint32_t rows, columns; /* 0 if the puzzle has no drawing */
    State drawn;            /* the cell drawn at each place, row by row */
    State solved;
    State modulus;                            /* of a twist's cell; 0 for a piece's */
    uint8_t neighbour[MAX_CELLS][DIRECTIONS]; /* on a sliding board; the cell itself at the edge */
    uint32_t pattern_count;
    uint8_t pattern_of[MAX_PATTERN_CELLS]; /* by tile */
    uint32_t set_count;
    Set sets[MAX_CELLS];
    char set_names[MAX_CELLS][MAX_NAME + 1];
    uint32_t move_count;
    Move moves[MAX_MOVES];
} Puzzle;

/* The right pieces in every set, and every twist in range. It may still be unsolvable. */
bool state_is_valid(const Puzzle *puzzle, const uint8_t *state);

uint32_t state_blank(const uint8_t *state);

void state_permute(const Puzzle *puzzle, const Move *move, uint8_t *state);

/* Returns false, and changes nothing, if the blank would leave the board. */
bool state_move(const Puzzle *puzzle, uint32_t move, uint8_t *state);

/* How many valid states there are, solvable or not. */
long double puzzle_arrangements(const Puzzle *puzzle);
