/* The first half of reading a state: from text to a list of cells, however they are written. */
#pragma once

#include "lib/base/error.h"
#include "lib/notation/text.h"
#include "lib/puzzle/puzzle.h"

/* A cell as written is a number below 256, or LETTER plus the character that names a piece, or
 * FACELET plus the character written for a sticker. */
enum { LETTER = 0x100, NO_CELL = 0x200, FACELET = 0x400 };

/* How the states of one puzzle may be written. */
typedef struct {
    const Puzzle *puzzle;
    uint32_t short_count;   /* of cells, with each fixed set as its twists alone */
    uint32_t sticker_count; /* 0 if a state can't be written as stickers */
    uint32_t rows, columns; /* of a grid; 0 if there is none */
    bool in_rows;           /* the cells' order is the grid's, so a grid has one meaning */
    bool single_digits;     /* no cell needs two, so digits may run together */
    bool has_letters;
    uint16_t symbols[256]; /* the cell that each character stands for, or NO_CELL */
} StateSyntax;

typedef struct {
    uint32_t count; /* mistyped cells and those beyond `values` included */
    uint32_t words; /* runs of characters between separators */
    bool has_gap;   /* two delimiters between cells have nothing between them */
    uint16_t values[2 * MAX_CELLS];
} Cells;

void state_syntax_start(StateSyntax *syntax, const Puzzle *puzzle);

INLINE bool has_short_form(const Set *set)
{
    return set->fixed && set->orientations > 1;
}

/* Whether a state may have this many cells. */
INLINE bool is_state_size(const StateSyntax *syntax, uint32_t count)
{
    return count == syntax->puzzle->cells || count == syntax->short_count ||
           (count > 0 && count == syntax->sticker_count);
}

INLINE bool is_row_size(const StateSyntax *syntax, uint32_t count)
{
    return count > 0 && count == syntax->columns;
}

/* "tile" or "piece" */
const char *piece_noun(const Puzzle *puzzle);

/* Reads all the cells before the text's end or its comment. False if one is mistyped or they are
 * wrongly grouped, though they are still counted. `error` may be NULL. */
bool cells_read(const StateSyntax *syntax, Text text, Cells *cells, Error *error);

/* Says why a puzzle whose cells are not in rows can't be written as a grid. Always false. */
bool refuse_rows(const StateSyntax *syntax, Error *error);
