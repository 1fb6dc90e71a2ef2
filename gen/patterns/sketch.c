#include "gen/patterns/sketch.h"

#include <stdlib.h>

#include "gen/patterns/subgroup.h"
#include "lib/base/random.h"
#include "lib/cli/report.h"
#include "lib/puzzle/goals.h"

/* The label of the pieces that a pattern does not tell apart. */
enum { REST = 1, MAX_MISSES = 24 };

static bool disturbs(const Puzzle *puzzle, uint32_t move, uint32_t slot)
{
    const Move *made = &puzzle->moves[move];
    return made->permutation && made->permutation[slot].source != slot;
}

static void find_pieces(const Puzzle *puzzle, Region *region)
{
    const Set *set = region->set;
    bool wanted[256] = {false};
    for (const Goal *goal = puzzle->goals; goal < puzzle->goals + puzzle->goal_count; goal++)
        for (uint32_t cell = set->first; cell < set->first + set->pieces; cell++)
            wanted[goal->cells[cell]] |= goal->mask[cell] != 0;
    wanted[0] &= !puzzle->has_blank;
    for (const uint16_t *slot = region->slots; slot < region->slots + region->size; slot++) {
        const uint8_t piece = puzzle->solved[*slot];
        if (wanted[piece])
            region->pieces[region->piece_count++] = piece;
        wanted[piece] = false;
        /* On a board, the cells around a tile stand in for the moves that disturb it. */
        for (uint32_t move = 0; move < puzzle->move_count; move++)
            region->moved_by[piece] |=
                puzzle->has_blank ? (uint64_t)1 << puzzle->moves[move].neighbour[*slot] % 64 |
                                        (uint64_t)1 << *slot % 64
                                  : (uint64_t)disturbs(puzzle, move, *slot) << move % 64;
    }
}

/* A numbering by orbits has no place for a twist that does not count. Unless all of the set's do,
 * the twists can be kept only where no goal leaves one open. */
static long double count_twists(const Puzzle *puzzle, const Region *region, bool all_count)
{
    const Set *set = region->set;
    bool sum_kept = puzzle->exact_goal;
    bool twisted = false;
    for (uint32_t move = 0; set->orientations > 1 && move < puzzle->move_count; move++) {
        uint32_t sum = 0;
        for (uint32_t i = 0; i < region->size; i++)
            sum += puzzle->moves[move].permutation[region->slots[i] + set->pieces].twist;
        twisted |= sum > 0;
        sum_kept &= sum % set->orientations == 0;
    }
    long double twists = 1;
    for (uint32_t i = 0; twisted && i < region->size; i++) {
        twists *= i > 0 || !sum_kept ? set->orientations : 1;
        for (uint32_t goal = 0; !all_count && goal < puzzle->goal_count; goal++)
            twisted &= puzzle->goals[goal].mask[region->slots[i] + set->pieces] != 0;
    }
    return twisted ? twists : 1;
}

Regions find_regions(const Plan *plan)
{
    const Puzzle *puzzle = plan->puzzle;
    const Puzzle *quotient = plan_puzzle(plan);
    Regions regions = {puzzle, 0, allocated(calloc(puzzle->cells, sizeof(Region)))};
    for (uint32_t number = 0; number < puzzle->set_count; number++) {
        const Set *set = &puzzle->sets[number];
        bool settled = true;
        for (uint16_t i = 0; i < set->pieces && regions.count < MAX_SETS; i++) {
            const uint16_t cell = set->first + i;
            Region *region = &regions.regions[regions.count];
            settled = (settled || !puzzle->has_blank) &&
                      orbit_is_settled(quotient, quotient->sets[number].first + i);
            if (puzzle->has_blank)
                region->slots[region->size++] = cell;
            if (!settled || (puzzle->has_blank ? i + 1 < set->pieces : puzzle->orbit[cell] != cell))
                continue;
            region->set = set;
            region->size =
                puzzle->has_blank ? region->size : orbit_slots(puzzle, cell, region->slots);
            find_pieces(puzzle, region);
            region->twists = count_twists(puzzle, region,
                                          quotient->sets[number].orientations > 1 &&
                                              !quotient->sets[number].cares);
            regions.count++;
        }
    }
    return regions;
}

/* A piece keeps the colour of the first trait that has it. Returns whether the region is kept. */
static bool paint(const Sketch *sketch, const Regions *regions, uint32_t number, KeptSet *part)
{
    const Region *region = &regions->regions[number];
    bool kept = false;
    *part = (KeptSet){.set = region->set, .slots = region->slots, .size = region->size};
    memset(part->label, REST, sizeof part->label);
    part->label[0] = regions->puzzle->has_blank ? 0 : REST;
    for (uint32_t i = 0; i < sketch->count; i++) {
        const Trait *trait = &sketch->traits[i];
        if (trait->region != number)
            continue;
        kept = true;
        part->twists |= trait->twists;
        for (const uint8_t *piece = region->pieces; piece < region->pieces + region->piece_count;
             piece++)
            if (has_member(trait->pieces, *piece) && part->label[*piece] == REST)
                part->label[*piece] = (uint8_t)(REST + 1 + i);
    }
    return kept;
}

/* It overlooks parity, which may halve the count. */
static long double count_entries(const Sketch *sketch, const Regions *regions)
{
    long double entries = 1;
    bool counted[MAX_SETS] = {false};
    for (const Trait *trait = sketch->traits; trait < sketch->traits + sketch->count; trait++) {
        KeptSet part;
        if (counted[trait->region])
            continue;
        counted[trait->region] = paint(sketch, regions, trait->region, &part);
        uint8_t alike[256] = {0};
        for (uint32_t i = 0; i < part.size; i++)
            entries =
                entries * (i + 1) / ++alike[part.label[regions->puzzle->solved[part.slots[i]]]];
        entries *= part.twists ? regions->regions[trait->region].twists : 1;
    }
    return entries;
}

Puzzle *sketch_quotient(const Sketch *sketch, const Regions *regions, View *view)
{
    KeptSet *parts = allocated(calloc(sketch->count + 1, sizeof *parts));
    uint32_t count = 0;
    for (uint32_t number = 0; number < regions->count; number++) {
        if (!paint(sketch, regions, number, &parts[count]))
            continue;
        for (const Trait *trait = sketch->traits; trait < sketch->traits + sketch->count; trait++)
            if (trait->region == number && trait->twists)
                find_turns(regions->puzzle, &regions->regions[number], trait->moves,
                           parts[count].turn);
        count++;
    }
    Puzzle *quotient = allocated(quotient_create(regions->puzzle, parts, count, false, view));
    free(parts);
    return quotient;
}

Sketch sketch_of_pieces(const Regions *regions, const Piece *pieces, uint32_t count)
{
    Sketch sketch = {0};
    for (uint16_t at = 0; at < regions->count; at++) {
        const Region *region = &regions->regions[at];
        const uint8_t set = (uint8_t)(region->set - regions->puzzle->sets);
        uint32_t kept = 0;
        for (uint32_t i = 0;
             i < (pieces ? count : region->piece_count) && sketch.count + 1 < MAX_TRAITS; i++) {
            const Piece piece = pieces ? pieces[i] : (Piece){set, region->pieces[i]};
            if (piece.set != set || !memchr(region->pieces, piece.piece, region->piece_count))
                continue;
            sketch.traits[sketch.count].region = at;
            add_member(sketch.traits[sketch.count++].pieces, piece.piece);
            kept++;
        }
        if (kept == region->piece_count && (kept > 0 || !pieces) && region->twists > 1 &&
            sketch.count < MAX_TRAITS)
            sketch.traits[sketch.count++] = (Trait){.region = at, .twists = true};
    }
    return sketch;
}

static bool is_kept(const Trait *wanted, const Sketch *sketches, uint32_t count)
{
    for (const Sketch *sketch = sketches; sketch < sketches + count; sketch++)
        for (const Trait *trait = sketch->traits; trait < sketch->traits + sketch->count; trait++)
            if (trait->region == wanted->region && trait->twists == wanted->twists &&
                memcmp(trait->pieces, wanted->pieces, sizeof trait->pieces) == 0)
                return true;
    return false;
}

double sketch_overlap(const Sketch *sketch, const Sketch *earlier, uint32_t count)
{
    uint32_t shared = 0;
    for (uint32_t i = 0; i < sketch->count; i++)
        shared += is_kept(&sketch->traits[i], earlier, count);
    return (double)shared / sketch->count;
}

/* The pieces that one or two moves disturb, or those that they leave: a layer, or a slice. */
static void choose_layer(const Puzzle *puzzle, const Region *region, Trait *trait, uint64_t *seed)
{
    const uint32_t bits = MIN(puzzle->has_blank ? puzzle->cells : puzzle->move_count, 64);
    const uint64_t one = (uint64_t)1 << random_below(seed, bits);
    const uint64_t moves = one | (uint64_t)random_below(seed, 2) << random_below(seed, bits);
    uint32_t disturbed = 0;
    for (uint32_t i = 0; i < region->piece_count; i++)
        disturbed += (region->moved_by[region->pieces[i]] & moves) != 0;
    for (uint32_t i = 0; i < region->piece_count; i++)
        if (((region->moved_by[region->pieces[i]] & moves) != 0) ==
            (2 * disturbed <= region->piece_count))
            add_member(trait->pieces, region->pieces[i]);
}

/* How one sketch is grown. Each has tastes of its own, so that the sketches differ in kind. */
typedef struct {
    uint32_t twists, layers; /* chances in eight */
    uint32_t pickiness;      /* a piece is the best of this many */
    uint32_t loyalty;        /* the chance in eight of staying with the last region */
    uint64_t moves;          /* that disturb the pieces so far */
} Taste;

static void choose_piece(const Region *region, Taste *taste, Trait *trait, const Sketch *sketch,
                         const Sketch *earlier, uint32_t count, uint64_t *seed)
{
    uint32_t least = UINT32_MAX;
    uint64_t moves = 0;
    for (uint32_t tries = 0; tries < taste->pickiness + 2 * count; tries++) {
        const uint8_t piece = region->pieces[random_below(seed, region->piece_count)];
        Trait trial = {.region = trait->region};
        add_member(trial.pieces, piece);
        const uint32_t cost = count_bits(region->moved_by[piece] & ~taste->moves) +
                              (is_kept(&trial, earlier, count) ? 100 : 0) +
                              (is_kept(&trial, sketch, 1) ? 1000 : 0);
        if (cost < least) {
            least = cost;
            *trait = trial;
            moves = region->moved_by[piece];
        }
    }
    taste->moves |= moves;
}

void sketch_grow(Sketch *sketch, const Regions *regions, long double most, const Sketch *earlier,
                 uint32_t count, uint64_t *seed)
{
    Taste taste = {0};
    taste.twists = (uint32_t)random_below(seed, 7);
    taste.layers = (uint32_t)(random_below(seed, 3) * 4);
    taste.pickiness = 1U << random_below(seed, 5);
    taste.loyalty = (uint32_t)random_below(seed, 8);
    long double entries = count_entries(sketch, regions);
    uint16_t at = (uint16_t)random_below(seed, regions->count);
    for (uint32_t misses = 0; misses < MAX_MISSES + regions->count && sketch->count < MAX_TRAITS;) {
        if (misses > 2 || random_below(seed, 8) >= taste.loyalty)
            at = (uint16_t)random_below(seed, regions->count);
        const Region *region = &regions->regions[at];
        Trait trait = {.region = at};
        if (region->piece_count == 0 ||
            (region->twists > 1 && random_below(seed, 8) < taste.twists))
            trait.twists = true;
        else if (misses < MAX_MISSES / 2 && random_below(seed, 8) < taste.layers)
            choose_layer(regions->puzzle, region, &trait, seed);
        else
            choose_piece(region, &taste, &trait, sketch, earlier, count, seed);
        sketch->traits[sketch->count++] = trait;
        const long double more = count_entries(sketch, regions);
        const bool fits =
            more > entries * 1.01L && more <= most && (!trait.twists || region->twists > 1);
        entries = fits ? more : entries;
        misses = fits ? 0 : misses + 1;
        sketch->count -= !fits;
    }
}
