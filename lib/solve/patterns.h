/* The method for any puzzle that is too large for a full table. A pattern is a quotient of the
 * puzzle (lib/puzzle/view.h) with a full table of distances, and each is a lower bound for the
 * puzzle.
 *
 * One pattern gives many bounds. Seen through a symmetry, a state is as far from the goal; and
 * where the states form a group with every move's inverse, so is the state's inverse. The search
 * takes the greatest of these look-ups. Several goals may instead have a pattern each, and then it
 * takes the least.
 *
 * An entry has only three or four bits, which pick one of the pattern's few levels: the greatest
 * that is no more than the distance. */
#pragma once

#include "lib/index/numbering.h"
#include "lib/solve/method.h"

enum { MAX_LOOK_UPS = 32, MAX_LEVELS = 16 };

typedef struct {
    Puzzle *quotient;
    Numbering *numbering;
    uint32_t width;              /* of an entry */
    uint16_t levels[MAX_LEVELS]; /* by the entry's value; NO_BOUND if the goal is out of reach */
} Pattern;

typedef struct {
    uint8_t pattern;
    bool inverse;
    View view;
} LookUp;

/* What a table stores of its patterns, beside their entries. */
typedef struct {
    Arena arena;
    uint32_t count, look_up_count;
    bool takes_least; /* each look-up bounds the distance to only some of the goals */
    Pattern patterns[MAX_PATTERNS];
    LookUp look_ups[MAX_LOOK_UPS];
} PatternSet;

typedef struct {
    Solver solver;
    PatternSet set;
    Plane *planes[MAX_PATTERNS];
} Patterns;

/* Whether a state's inverse is as far from the goal. */
bool inverse_applies(const Puzzle *puzzle);

/* Gives the entries that the look-up reads for a pack. The first pack of the scratch must hold the
 * puzzle's goal, if it is an inverse. */
enum { LOOK_UP_SCRATCH = 3 + NUMBERING_SCRATCH };
void look_up_entries(const Puzzle *puzzle, const Pattern *pattern, const LookUp *look_up,
                     const Pack *states, uint64_t *entries, Lanes placed, Pack *scratch);

void pattern_set_encode(const PatternSet *set, Encoder *encoder);

/* Fails the decoder if the bytes are wrong; otherwise false means that memory ran out. */
bool pattern_set_decode(PatternSet *set, const Puzzle *puzzle, Decoder *decoder);
void pattern_set_free(PatternSet *set);
