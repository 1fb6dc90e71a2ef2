/* Linked into gen with --wrap, so that small boards get one goal as large ones do, and the mirrors
 * can be tested on tables that the plain solver can match. */
#include "lib/plan/plan.h"

uint32_t one_goal(const Puzzle *puzzle) __asm__("__wrap_runs_to_build");

uint32_t one_goal(const Puzzle *puzzle)
{
    (void)puzzle;
    return 1;
}
