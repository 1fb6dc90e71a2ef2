/* Linked into gen in place of lib/plan/runs.c, so that small boards get one goal as large ones do,
 * and the mirrors can be tested on tables that the plain solver can match. */
#include "lib/plan/plan.h"

uint32_t runs_to_build(const Puzzle *puzzle)
{
    (void)puzzle;
    return 1;
}
