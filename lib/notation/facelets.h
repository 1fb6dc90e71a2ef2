/* A state written as a letter for each sticker: that of its colour, or of its colour's face. */
#pragma once

#include "lib/notation/cells.h"
#include "lib/puzzle/stickers.h"

/* Reads a text that is meant as stickers, though a few may be mistyped, into a cell for each
 * character. False, with `cells` undefined, for any other text. */
bool facelets_read(const StateSyntax *syntax, Text text, Cells *cells);

bool is_meant_as_facelets(const StateSyntax *syntax, Text text);

/* Whether cells came from facelets_read. */
INLINE bool are_facelets(const uint16_t *cells, uint32_t count)
{
    return count > 0 && (cells[0] & FACELET);
}

bool state_from_facelets(const Puzzle *puzzle, const uint16_t *cells, uint32_t count,
                         uint8_t *state, Error *error);
