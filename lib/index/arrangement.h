/* The quickest way to give a state of a few pieces a number of its own: count through all their
 * orders, whether or not the moves reach them. That wastes too much room for a table, but not for a
 * small puzzle's memo. */
#pragma once

#include "lib/puzzle/pack.h"

/* How many numbers the puzzle's states take; 0 unless it is one set of few pieces with no twists.
 */
uint32_t arrangement_count(const Puzzle *puzzle);

/* For states of `size` cells. Unless `leading` is NULL, each lane's is added, times that `count`.
 */
void arrangement_numbers(uint32_t size, const Pack *states, const uint8_t *leading, uint32_t count,
                         uint32_t *numbers);
