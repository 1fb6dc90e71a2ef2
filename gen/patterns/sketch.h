/* A pattern while it is being chosen: a list of things to tell apart. */
#pragma once

#include "lib/plan/plan.h"

enum { MAX_TRAITS = 48 };

/* An orbit that a pattern can keep. A board counts as one, since it can't be taken apart. */
typedef struct {
    const Set *set;
    uint16_t slots[MAX_PIECES];
    uint32_t size;
    uint8_t pieces[MAX_PIECES]; /* the different ones there that some goal names */
    uint32_t piece_count;
    uint64_t moved_by[256]; /* by piece, a bit for each move that disturbs it in the goal, folded */
    long double twists;     /* how many ways there are to twist it; 1 if they can't be kept */
} Region;

typedef struct {
    const Puzzle *puzzle;
    uint32_t count;
    Region *regions;
} Regions;

/* An orbit's twists, or some of its pieces, which are painted in a colour of their own. */
typedef struct {
    uint16_t region;
    bool twists;
    uint64_t pieces[4];
    uint64_t moves[4]; /* twists are counted so that these moves keep the goal's */
} Trait;

INLINE bool has_member(const uint64_t *set, uint32_t member)
{
    return set[member / 64] >> member % 64 & 1;
}

INLINE void add_member(uint64_t *set, uint32_t member)
{
    set[member / 64] |= (uint64_t)1 << member % 64;
}

typedef struct {
    uint32_t count;
    Trait traits[MAX_TRAITS];
} Sketch;

/* Free their array. */
Regions find_regions(const Plan *plan);

/* Keeps these pieces, or all if `pieces` is NULL, and the twists of each orbit that it keeps whole.
 * Pieces that no pattern can keep are left out. */
Sketch sketch_of_pieces(const Regions *regions, const Piece *pieces, uint32_t count);

/* Adds traits at random while the entries stay within `most`. It prefers pieces that lie together,
 * and those that `earlier` sketches, of which there are `count`, have not kept. */
void sketch_grow(Sketch *sketch, const Regions *regions, long double most, const Sketch *earlier,
                 uint32_t count, uint64_t *seed);

/* The share of a sketch's traits that the earlier ones have too. */
double sketch_overlap(const Sketch *sketch, const Sketch *earlier, uint32_t count);

/* Returns the quotient, to puzzle_free(). The sketch must have a trait. */
Puzzle *sketch_quotient(const Sketch *sketch, const Regions *regions, View *view);
