/* How a puzzle looks: square faces of coloured stickers, and the cubies that carry them.
 *
 * Stickers are numbered face by face, each row by row. A colour is the number of the face that has
 * it when the puzzle is solved. A state says nothing about how the puzzle is held, so colours are
 * always named by the fixed cubies, which no move touches: a cube's centres, for one. */
#pragma once

#include "lib/base/error.h"
#include "lib/puzzle/puzzle.h"

#define COLOUR_LETTERS "WRGYOB"

enum {
    MAX_FACES = sizeof COLOUR_LETTERS - 1,
    NO_COLOUR = MAX_FACES,
    MAX_SIDE = 5,
    MAX_STICKERS = MAX_FACES * MAX_SIDE * MAX_SIDE,
    MAX_CUBIE_SIZE = 3,
    FACE_SETS = 1 << MAX_FACES,
    MAX_HOLDINGS = 24,
    MAX_SHORTHAND_TURNS = 8,
};

/* Where each face goes when the whole puzzle is turned. */
typedef struct {
    uint8_t to[MAX_FACES];
} Rotation;

/* A slot, or a fixed piece. A piece with twist t shows its first colour on sticker t. */
typedef struct {
    uint8_t size;
    uint8_t stickers[MAX_CUBIE_SIZE], faces[MAX_CUBIE_SIZE];
} Cubie;

/* The cubie that some colours belong to, and where its first colour is among them. */
typedef struct {
    bool exists, mirrored;
    uint8_t home, twist;
} Match;

/* A move that only scrambles have. Its number follows those of the listed moves. */
typedef struct {
    const char *name;
    uint8_t count; /* of its parts; with none, it is the rotation */
    Rotation rotation;
    struct {
        uint8_t base; /* a listed move or a rotation */
        int8_t turns;
    } parts[MAX_SHORTHAND_TURNS];
} Shorthand;

struct Stickers {
    uint32_t side, face_count;
    char names[MAX_FACES + 1], colours[MAX_FACES + 1]; /* a letter for each face */
    uint8_t row[MAX_FACES], column[MAX_FACES];         /* of each face in the net */

    /* The sets' slots in order, and then the fixed pieces. Other stickers count for nothing. */
    uint32_t slot_count, cubie_count;
    Cubie cubies[FACE_SETS];
    Match matches[(MAX_FACES + 1) * (MAX_FACES + 1) * (MAX_FACES + 1)]; /* by colours */
    bool carried[MAX_STICKERS];

    /* All the ways to hold the puzzle; the first turns nothing. */
    uint32_t holding_count;
    Rotation holdings[MAX_HOLDINGS];

    uint32_t shorthand_count;
    Shorthand *shorthands;
};

/* These two are 0 for a puzzle without stickers. */
static inline uint32_t sticker_count(const Puzzle *puzzle)
{
    const Stickers *stickers = puzzle->stickers;
    return stickers ? stickers->face_count * stickers->side * stickers->side : 0;
}

static inline uint32_t shorthand_count(const Puzzle *puzzle)
{
    return puzzle->stickers ? puzzle->stickers->shorthand_count : 0;
}

/* Adds a cubie, given its size and its stickers. False if another has one of them or lies on the
 * same faces, or if two of them are on one face. */
bool stickers_add_cubie(Stickers *stickers, Cubie cubie);

Rotation rotation_identity(void);
Rotation rotation_multiply(Rotation first, Rotation second);

/* Moves the colours as the rotation does. False unless it takes each cubie to another. */
bool stickers_rotate(const Stickers *stickers, Rotation rotation, const uint8_t *colours,
                     uint8_t *rotated);

/* Moves the colours as a permutation of the puzzle's cells does. */
void stickers_permute(const Puzzle *puzzle, const Image *permutation, const uint8_t *colours,
                      uint8_t *permuted);

/* In the next three, `origin` is the state in which each face has one colour. */

/* Writes each sticker's colour, or NO_COLOUR if no cubie carries it. */
void state_paint(const Puzzle *puzzle, const uint8_t *origin, const uint8_t *state,
                 uint8_t *colours);

/* Finds the state that looks so, however it is held. A message calls the colours by `letters`. */
bool state_from_colours(const Puzzle *puzzle, const uint8_t *origin, const uint8_t *colours,
                        const char *letters, uint8_t *state, Error *error);

/* Gives the state as it is seen after some turns of the whole puzzle. False, with the state
 * unchanged, if the fixed cubies then fit no way to hold it. */
bool state_rotate(const Puzzle *puzzle, const uint8_t *origin, Rotation rotation, int32_t turns,
                  uint8_t *state);
