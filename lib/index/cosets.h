/* The numbering by a stabiliser chain (lib/group/chain.h), for distinct pieces whose moves reach
 * only some of the arrangements that the numbering by orbits allows. It has no gaps.
 *
 * A state is ranked by solving it level by level; each level's digit says which reducer it took.
 * The last levels are the chain of a subgroup, and their digits make the column. A row is then a
 * coset of that subgroup, and a move multiplies all of a row's columns by one and the same element
 * of it. So there are no more maps than columns. */
#pragma once

#include "lib/index/numbering.h"

/* Whether the states are the elements of a group. */
bool cosets_apply(const Puzzle *puzzle);

/* Returns NULL if there are too many states, or when out of memory. */
Numbering *cosets_create(const Puzzle *puzzle);

/* Returns NULL if the bytes are wrong, with the decoder failed, or when out of memory. */
Numbering *cosets_decode(const Puzzle *puzzle, Decoder *decoder);

/* As a NumberingKind's `map_keys`. It needs only `moved`. */
void cosets_map_keys(const Numbering *numbering, const Pack *states, uint32_t move,
                     const Places *moved, uint64_t *keys, Pack *scratch);
