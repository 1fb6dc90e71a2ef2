/* What a record is, for this puzzle and these options. */
#pragma once

#include "lib/notation/sequence.h"
#include "lib/puzzle/pack.h"
#include "query/solve/frame.h"

typedef struct {
    const Puzzle *puzzle;
    bool single_digits; /* no cell needs two, so digits may run together */
    bool grids;         /* a line may be one row */
    bool labelled, pairs, check, scramble;
    const MoveReader *moves; /* for scrambles */
    const Frame *frame;      /* for a scramble's start, and to refuse what the table can't answer */
} Grammar;

/* Plain states, with no option. */
static inline Grammar grammar_for(const Puzzle *puzzle)
{
    Grammar grammar = {
        .puzzle = puzzle, .single_digits = true, .grids = puzzle->rows > 1 && puzzle->columns > 1};
    for (uint32_t cell = 0; cell < puzzle->cells; cell++)
        grammar.single_digits &= puzzle->solved[cell] < 10 && puzzle->modulus[cell] <= 10;
    return grammar;
}

INLINE uint32_t states_per_record(const Grammar *grammar)
{
    return grammar->pairs ? 2 : 1;
}
