#include "gen/patterns/subgroup.h"

#include <float.h>
#include <stdlib.h>

#include "lib/base/random.h"
#include "lib/cli/report.h"

/* What the moves so far leave unchanged in one region. The tables go by piece. */
typedef struct {
    uint8_t colour[256]; /* pieces that the moves exchange have the same one */
    uint8_t turn[256];
    bool twists; /* with the turns added, the moves keep the goal's twists */
    bool left_out;
} Invariant;

static Invariant no_moves(const Region *region)
{
    Invariant invariant = {.twists = region->twists > 1};
    for (size_t piece = 0; piece < 256; piece++)
        invariant.colour[piece] = (uint8_t)piece;
    return invariant;
}

static void add_move(const Puzzle *puzzle, const Region *region, uint32_t move, Invariant *kept)
{
    const Image *permutation = puzzle->moves[move].permutation;
    const uint8_t *solved = puzzle->solved;
    const uint32_t modulus = region->set->orientations;
    for (const uint16_t *slot = region->slots; slot < region->slots + region->size; slot++) {
        const uint8_t own = solved[*slot];
        const uint8_t arriving = solved[permutation[*slot].source];
        uint32_t excess = 0; /* of the arriving piece's twist over the slot's own */
        if (modulus > 1) {
            const uint32_t cell = *slot + region->set->pieces;
            excess = (2 * modulus + solved[permutation[cell].source] + permutation[cell].twist +
                      kept->turn[arriving] - solved[cell] - kept->turn[own]) %
                     modulus;
        }
        const uint8_t merged = kept->colour[own];
        const uint8_t into = kept->colour[arriving];
        kept->twists &= merged != into || excess == 0;
        for (size_t piece = 0; merged != into && piece <= region->set->largest; piece++)
            if (kept->colour[piece] == merged) {
                kept->colour[piece] = into;
                kept->turn[piece] = (uint8_t)((kept->turn[piece] + excess) % modulus);
            }
    }
}

void find_turns(const Puzzle *puzzle, const Region *region, const uint64_t *moves, uint8_t *turns)
{
    Invariant invariant = no_moves(region);
    for (uint32_t move = 0; puzzle->exact_goal && move < puzzle->move_count; move++)
        if (has_member(moves, move))
            add_move(puzzle, region, move, &invariant);
    memcpy(turns, invariant.turn, sizeof invariant.turn);
}

/* Also counts the slots of each colour. */
static long double count_entries(const Puzzle *puzzle, const Region *region, const Invariant *kept,
                                 uint8_t *alike)
{
    long double entries = kept->twists ? region->twists : 1;
    memset(alike, 0, 256);
    for (uint32_t i = 0; i < region->size; i++)
        entries = entries * (i + 1) / ++alike[kept->colour[puzzle->solved[region->slots[i]]]];
    return kept->left_out ? 1 : entries;
}

/* The entries that are left after one more move. With `keep`, the move stays added. */
static long double try_move(const Regions *regions, Invariant *invariants, uint32_t move, bool keep)
{
    long double entries = 1;
    for (uint32_t number = 0; number < regions->count; number++) {
        uint8_t alike[256];
        Invariant after = invariants[number];
        add_move(regions->puzzle, &regions->regions[number], move, &after);
        entries *= count_entries(regions->puzzle, &regions->regions[number], &after, alike);
        invariants[number] = keep ? after : invariants[number];
    }
    return entries;
}

/* Every colour but the commonest becomes a trait. */
static void add_traits(Sketch *sketch, const Regions *regions, uint16_t number,
                       const Invariant *kept, const uint64_t *moves)
{
    const Region *region = &regions->regions[number];
    uint8_t alike[256];
    count_entries(regions->puzzle, region, kept, alike);
    size_t commonest = 0;
    for (size_t colour = 0; colour < 256; colour++)
        commonest = alike[colour] > alike[commonest] ? colour : commonest;
    for (size_t colour = 0; colour < 256 && sketch->count + 1 < MAX_TRAITS; colour++) {
        if (colour == commonest || alike[colour] == 0)
            continue;
        Trait *trait = &sketch->traits[sketch->count++];
        trait->region = number;
        for (uint32_t i = 0; i < region->piece_count; i++)
            if (kept->colour[region->pieces[i]] == colour)
                add_member(trait->pieces, region->pieces[i]);
    }
    if (!kept->twists || sketch->count == MAX_TRAITS)
        return;
    Trait *trait = &sketch->traits[sketch->count++];
    *trait = (Trait){.region = number, .twists = true};
    memcpy(trait->moves, moves, sizeof trait->moves);
}

/* Of a few moves drawn at random, each step takes the one that loses the fewest entries. */
Sketch sketch_of_subgroup(const Regions *regions, long double most, uint64_t *seed)
{
    const Puzzle *puzzle = regions->puzzle;
    Invariant *invariants = allocated(calloc(regions->count, sizeof *invariants));
    const uint64_t left_out = random_below(seed, 4); /* the chance in eight, for each region */
    const uint32_t pickiness = 2U << random_below(seed, 4);
    for (uint32_t number = 0; number < regions->count; number++) {
        invariants[number] = no_moves(&regions->regions[number]);
        invariants[number].left_out = random_below(seed, 8) < left_out;
    }
    uint64_t moves[4] = {0};
    for (long double entries = LDBL_MAX; entries > most;) {
        uint32_t best = 0;
        entries = 0;
        for (uint32_t tries = 0; tries < pickiness; tries++) {
            uint32_t move = (uint32_t)random_below(seed, puzzle->move_count);
            for (uint32_t left = puzzle->move_count; left > 0 && has_member(moves, move); left--)
                move = (move + 1) % puzzle->move_count;
            /* Once every move is taken, nothing is left to lose. */
            const long double left =
                has_member(moves, move) ? 0 : try_move(regions, invariants, move, false);
            best = left > entries ? move : best;
            entries = MAX(entries, left);
        }
        try_move(regions, invariants, best, true);
        add_member(moves, best);
    }
    Sketch sketch = {0};
    for (uint16_t number = 0; number < regions->count; number++)
        if (!invariants[number].left_out)
            add_traits(&sketch, regions, number, &invariants[number], moves);
    free(invariants);
    return sketch;
}
