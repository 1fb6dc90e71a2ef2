#include "lib/plan/plan.h"

/* A board up to this size gets a goal for every home, so that its table serves any question. */
enum { MAX_CELLS_FOR_EVERY_HOME = 10 };

uint32_t runs_to_build(const Puzzle *puzzle)
{
    bool every_home = puzzle->has_blank && puzzle->distinct && puzzle->exact_goal &&
                      puzzle->cells <= MAX_CELLS_FOR_EVERY_HOME;
    for (uint32_t cell = 0; every_home && cell < puzzle->cells; cell++)
        every_home = puzzle->orbit[cell] == 0;
    return every_home ? puzzle->cells : 1;
}
