/* Linked into gen with --wrap, so that small boards get one goal as large ones do, and the mirrors
 * can be tested on tables that the plain solver can match. */
#include "lib/cli/cost.h"

uint32_t one_goal(const Puzzle *puzzle) __asm__("__wrap_goals_to_build");

uint32_t one_goal(const Puzzle *puzzle)
{
    (void)puzzle;
    return 1;
}
