/* Permutations of a puzzle's cells, with twists. Each is an array of `puzzle->cells` images. */
#pragma once

#include "lib/puzzle/puzzle.h"

/* Room for a permutation of any puzzle. */
typedef Image Permutation[MAX_CELLS];

void permutation_identity(const Puzzle *puzzle, Image *identity);
bool permutation_equal(const Puzzle *puzzle, const Image *one, const Image *other);
bool permutation_is_identity(const Puzzle *puzzle, const Image *permutation);

/* Does `first` and then `second`. `product` may be `second`, but not `first`. */
void permutation_multiply(const Puzzle *puzzle, const Image *first, const Image *second,
                          Image *product);

/* `inverse` may not be `permutation`. */
void permutation_invert(const Puzzle *puzzle, const Image *permutation, Image *inverse);

void state_permute(const Puzzle *puzzle, const Image *permutation, uint8_t *state);

/* Joins the orbits of two cells. In `orbit`, each cell names the first cell of its orbit. */
void orbits_join(uint16_t *orbit, uint32_t cells, uint32_t one, uint32_t other);
