/* Reads any numbering from a table's description. A new kind of numbering is added here. */
#pragma once

#include "lib/index/numbering.h"
#include "lib/table/plane.h"

/* Writes the numbering's code and its own bytes. */
void numbering_encode(const Numbering *numbering, Encoder *encoder);

/* `pilots` is the table's plane of that role, or NULL. Returns NULL if the bytes are wrong, with
 * the decoder failed, or when out of memory. */
Numbering *numbering_decode(const Puzzle *puzzle, Decoder *decoder, Plane *pilots);
