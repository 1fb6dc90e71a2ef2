/* The numbering by orbits: every arrangement of the pieces that simple invariants allow.
 *
 * The moves split each set's slots into orbits, which never exchange pieces. In an orbit, each kind
 * of piece in turn gives one digit: which of the slots still free it takes. Each twist gives one
 * more. A digit that the others determine is dropped, and checked when a state is ranked:
 *   - the order of an orbit's last two pieces, where parity fixes it;
 *   - the last twist, where the moves keep the sum, or all twists, where no move changes them.
 *
 * Where the goals care for only some pieces' twists, those are taken piece by piece, wherever each
 * piece is, and the others give no digit.
 *
 * The layout says which digits make the column. A move shuffles the column in only a few ways if it
 * holds whole orbits, an orbit's twists, or the order of an orbit's last kinds among themselves.
 *
 * This is the quickest numbering, and has no gaps on most puzzles. */
#pragma once

#include "lib/index/numbering.h"

enum { MAX_PARITIES = 64 };

typedef struct {
    uint32_t weight;
    uint32_t radix;
    uint8_t axis; /* ROW or COLUMN */
} Digit;

/* The pieces of an orbit that are alike. */
typedef struct {
    Digit digit;
    uint8_t piece;
    uint8_t count;
} Kind;

/* An orbit's share of the layout. A table stores these, so gen is free to choose anew. */
typedef struct {
    uint8_t column_kinds;  /* this many of the last kinds are in the column */
    uint8_t column_twists; /* 1 if the twists are */
} OrbitLayout;

typedef struct {
    const uint16_t *slots; /* cells, ascending */
    Kind *kinds;           /* the blank, and then the commonest first */
    uint32_t size, kind_count;
    uint32_t leading_kinds; /* up to the last that repeats; the others are single pieces */

    bool fills_set;

    uint64_t parity_bit;      /* 0 where pieces repeat */
    uint64_t parity_partners; /* earlier orbits whose parities add up to this one's, if halved */
    bool halved;

    Digit twists; /* all of them, the first slot's least significant */
    uint32_t twist_count;
    uint8_t *cared_pieces; /* NULL if the twists are taken by slot; else whose they are */
    uint8_t orientations;
    uint8_t twist_offset; /* from a slot to its twist's cell */
    uint8_t twist_sum;

    OrbitLayout layout;
} Orbit;

/* By n, the ways to choose k of k - 1 + n: whole, and byte by byte for vectors to look up. */
typedef struct {
    uint32_t whole[256];
    uint8_t bytes[sizeof(uint32_t)][256];
} Binomials;

typedef struct {
    Numbering numbering;
    long double size; /* of one run, which may be far too large to lay out */
    uint32_t orbit_count;
    Orbit *orbits;
    Binomials *binomials; /* by k, if pieces repeat */
} Orbits;

/* Whether every state that can reach a goal has an entry of its own. */
bool orbits_apply(const Puzzle *puzzle);

/* The same, if twists may also be taken by piece, as only full tables do. */
bool orbits_apply_by_piece(const Puzzle *puzzle);

/* Finds the orbits and invariants, which is enough to tell which states have a place. Returns NULL
 * when out of memory. */
Orbits *orbits_analyse(const Puzzle *puzzle);

/* Chooses the layout. If no good one is in sight, being `thorough` spends up to a second on
 * finding one. False if there would be too many rows. */
bool orbits_lay_out(Orbits *orbits, uint32_t runs, bool thorough);

/* Returns NULL if the bytes are wrong, with the decoder failed, or when out of memory. */
Numbering *orbits_decode(const Puzzle *puzzle, Decoder *decoder);

/* The rest is shared by this numbering's files. */

/* Fixes the digits' weights from the layout. False if there are too many rows or columns. */
bool orbits_arrange(Orbits *orbits, uint32_t runs, bool padded);

/* Sets `map_count`, once they are arranged. */
void orbits_count_maps(Orbits *orbits);

void orbits_rank(const Numbering *numbering, const Pack *states, const uint8_t *homes,
                 Places *places, Pack *scratch);
void orbits_unrank(const Numbering *numbering, const Places *places, Pack *states, Lanes homes,
                   Pack *scratch);
void orbits_map_keys(const Numbering *numbering, const Pack *states, uint32_t move,
                     const Places *moved, uint64_t *keys, Pack *scratch);

/* On a board that is like a chessboard, every step of a slide is one swap and changes the colour of
 * the blank's cell. So the parity of the digits' sum follows from where the blank is and where its
 * home is: in the goal, only the blank's digit is not 0, and it is the home. This adds that parity.
 */
INLINE void add_board_parity(const Puzzle *puzzle, const Lanes blank, const Lanes homes, Lanes sum)
{
    Lanes here;
    Lanes at_home;
    lanes_look_up(puzzle->colour, puzzle->cells - 1, blank, here);
    lanes_look_up(puzzle->colour, puzzle->cells - 1, homes, at_home);
    EACH_LANE (l)
        sum[l] = (uint8_t)(sum[l] + here[l] + at_home[l] + homes[l]);
}
