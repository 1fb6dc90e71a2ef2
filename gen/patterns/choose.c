/* Many patterns are sketched at random, and then the best so far is varied. Building one to judge
 * it would take too long, so only its first few thousand states are searched: from how fast their
 * count grows follows how deep the rest lie, and the deepest pattern gives the best bounds. */
#include "gen/patterns/choose.h"

#include <float.h>
#include <stdlib.h>

#include "gen/patterns/look_ups.h"
#include "gen/patterns/sketch.h"
#include "gen/patterns/subgroup.h"
#include "lib/base/random.h"
#include "lib/cli/report.h"
#include "lib/index/orbits.h"
#include "lib/puzzle/goals.h"
#include "lib/table/stored_puzzle.h"

enum {
    SHALLOW = 12,  /* up to this depth, eight levels are enough */
    WELL_SEEN = 4, /* with so many ways to look at a state, one pattern is enough */
    MOST_CHOSEN = 4,
    SMALLEST_SHARE = 24, /* of the size, that is worth another pattern */
};

/* The time that a pattern may take to build: a minute for each gigabyte that it may fill. */
#define PATTERN_SECONDS(size) ((size)*6e-8L + 0.1L)

/* A sketch, made real and judged. */
typedef struct {
    Sketch sketch;
    Pattern pattern;
    View view;
    Cost cost;
    double depth;
} Trial;

typedef struct {
    const Plan *plan;
    Regions regions;
    Sketch *chosen;
    uint32_t count;
    uint32_t trials, probe_size;
    uint64_t seed;
} Chooser;

/* Precise enough for comparing, and the same on every machine. */
static double logarithm(double value)
{
    double doublings = 0;
    while (value >= 2) {
        value /= 2;
        doublings++;
    }
    const double ratio = (value - 1) / (value + 1);
    return doublings + 2.885390081777927 * (ratio + ratio * ratio * ratio / 3);
}

/* The first levels of a pattern's search. */
typedef struct {
    uint32_t depth;
    double states, growth; /* 0 if the search ended */
} Probe;

/* Adds an entry to a hash table and to a queue, unless it is there. */
static void enqueue(uint64_t entry, uint64_t *slots, size_t slot_count, uint64_t *queue,
                    size_t *tail)
{
    size_t slot = mix_word(entry) % slot_count;
    while (slots[slot] != 0 && slots[slot] != entry + 1)
        slot = (slot + 1) % slot_count;
    if (slots[slot] == 0)
        queue[(*tail)++] = entry;
    slots[slot] = entry + 1;
}

/* It stops within the first level that would outgrow `most` states. */
static Probe probe(const Numbering *numbering, size_t most)
{
    const Puzzle *puzzle = numbering->puzzle;
    const size_t room = most + (size_t)LANES * (puzzle->move_count + 1);
    uint64_t *queue = allocated(calloc(3 * room, sizeof *queue));
    Pack *states = allocated(packs_allocate(puzzle, 2 + NUMBERING_SCRATCH));
    Pack *scratch = pack_at(puzzle, states, 2);
    uint64_t entries[LANES];
    size_t tail = 0;
    pack_fill(puzzle, states, puzzle->solved);
    numbering_rank(numbering, states, NULL, entries, NULL, scratch);
    enqueue(entries[0], queue + room, 2 * room, queue, &tail);
    Probe found = {.states = 1};
    for (size_t head = 0, earlier = 0; head < tail;
         earlier = head, head = (size_t)found.states, found.depth++) {
        const size_t end = tail;
        size_t done = head;
        for (; done < end && tail < most; done += LANES) {
            Lanes homes;
            Lanes moves;
            for (size_t l = 0; l < LANES; l++)
                entries[l] = queue[MIN(done + l, end - 1)];
            numbering_unrank(numbering, entries, states, homes, scratch);
            for (uint32_t way = 0; way < puzzle->move_count; way++) {
                puzzle->rules->undo(puzzle, states, way, pack_at(puzzle, states, 1), moves);
                numbering_rank(numbering, pack_at(puzzle, states, 1), NULL, entries, NULL, scratch);
                for (size_t l = 0; l < MIN(end - done, LANES); l++)
                    enqueue(entries[l], queue + room, 2 * room, queue, &tail);
            }
        }
        found.states = (double)end;
        if (done < end) {
            found.growth = (double)(end - head) / (double)(head - earlier);
            break;
        }
    }
    free(queue);
    free(states);
    return found;
}

/* The probe starts from one state, but a goal that the pattern sees only in part has many. The
 * nearest goal gives the bound, so the one with the most states counts. Depth grows with the
 * logarithm of the entries for each of those, and is 0 if every entry is at that goal. */
static double expected_depth(const Numbering *numbering, Probe found, long double states)
{
    const Puzzle *puzzle = numbering->puzzle;
    const double entries = (double)numbering_size(numbering);
    double at_goal = 1;
    for (const Goal *goal = puzzle->goals; goal < puzzle->goals + puzzle->goal_count; goal++)
        at_goal = MAX(at_goal, (double)goal_count_states(puzzle, goal));
    const double share =
        at_goal > 1 ? logarithm(MAX(entries / at_goal, 1)) / logarithm(MAX(entries, 2)) : 1;
    if (found.growth == 0)
        return share * (found.depth - 1.0);
    return share * (found.depth + logarithm((double)MAX(states / found.states, 1)) /
                                      logarithm(MAX(found.growth, 1.1)));
}

static void trial_free(Trial *trial)
{
    numbering_free(trial->pattern.numbering);
    puzzle_free(trial->pattern.quotient);
    *trial = (Trial){0};
}

/* Makes the sketch's quotient and numbering. False if it has none. */
static bool realise(const Chooser *chooser, Trial *trial, bool thorough)
{
    Pattern *pattern = &trial->pattern;
    if (trial->sketch.count == 0)
        return false;
    pattern->quotient = sketch_quotient(&trial->sketch, &chooser->regions, &trial->view);
    if (!orbits_apply(pattern->quotient))
        return false;
    Orbits *orbits = allocated(orbits_analyse(pattern->quotient));
    pattern->numbering = &orbits->numbering;
    return orbits_lay_out(orbits, 1, thorough);
}

/* Sets the width and the cost, and returns whether they fit. */
static bool price(const Chooser *chooser, Trial *trial, long double size)
{
    Pattern *pattern = &trial->pattern;
    const long double entries = numbering_entries(pattern->numbering);
    pattern->width = trial->depth > SHALLOW || entries / 2 * 1.004L + 64 <= size ? 4 : 3;
    trial->cost = cost_of_search(pattern->numbering, highest_bit((uint64_t)trial->depth + 4) + 1);
    trial->cost.disk = entries * pattern->width / 8 * 1.004L + 64;
    return trial->cost.disk <= size && trial->cost.memory <= PATTERN_MEMORY(chooser->plan->size);
}

/* Takes the trial as the best if it is better. A pattern's entries may not all be reachable, which
 * is slow to work out and so left until it matters. */
static void judge(const Chooser *chooser, Trial *trial, long double size, Trial *best)
{
    const Numbering *numbering = realise(chooser, trial, false) ? trial->pattern.numbering : NULL;
    if (numbering && cost_of_search(numbering, 0).seconds <= PATTERN_SECONDS(size)) {
        const double merit =
            1 - sketch_overlap(&trial->sketch, chooser->chosen, chooser->count) / 4;
        const double to_beat =
            best->sketch.count == 0
                ? 0
                : best->depth *
                      (1 - sketch_overlap(&best->sketch, chooser->chosen, chooser->count) / 4);
        const Probe found = probe(numbering, chooser->probe_size);
        long double states = numbering_size(numbering);
        trial->depth = expected_depth(numbering, found, states);
        if (trial->depth * merit > to_beat && found.growth > 0 &&
            group_applies(numbering->puzzle) &&
            take_census(numbering->puzzle, &(Census){0}, &states))
            trial->depth = expected_depth(numbering, found, states);
        if (trial->depth * merit > to_beat && price(chooser, trial, size)) {
            const Trial beaten = *best;
            *best = *trial;
            *trial = beaten;
        }
    }
    trial_free(trial);
}

static Trial choose_one(Chooser *chooser, long double size)
{
    Trial best = {0};
    for (uint32_t round = 0; round < chooser->trials; round++) {
        Trial trial = {0};
        Sketch *sketch = &trial.sketch;
        if (round >= chooser->trials * 2 / 3) {
            *sketch = best.sketch;
            for (uint32_t dropped = 0; dropped <= round % 3 && sketch->count > 0; dropped++) {
                const uint64_t number = random_below(&chooser->seed, sketch->count--);
                sketch->traits[number] = sketch->traits[sketch->count];
            }
        }
        /* Where the large sketches all fail, smaller ones may not. */
        const uint32_t shrink = best.sketch.count == 0 ? round * 12 / chooser->trials : 0;
        const long double most = size * 8 / (best.depth > SHALLOW ? 4 : 3) / (1U << shrink);
        if (round < chooser->trials * 2 / 3 && round % 2 && !chooser->plan->puzzle->has_blank)
            *sketch = sketch_of_subgroup(&chooser->regions, most, &chooser->seed);
        sketch_grow(sketch, &chooser->regions, most, chooser->chosen, chooser->count,
                    &chooser->seed);
        judge(chooser, &trial, size, &best);
    }
    return best;
}

static void keep(Chooser *chooser, const Trial *trial, PatternSet *set, Cost *cost)
{
    chooser->chosen[chooser->count++] = trial->sketch;
    set->look_ups[set->look_up_count++] =
        (LookUp){.pattern = (uint8_t)set->count, .view = trial->view};
    set->patterns[set->count++] = trial->pattern;
    cost->entries += trial->cost.entries;
    cost->memory = MAX(cost->memory, trial->cost.memory);
    cost->disk += trial->cost.disk;
    cost->seconds += trial->cost.seconds;
}

/* False if the definition's pattern of this number can give no bound, or can't be numbered. */
static bool try_definitions_pattern(const Chooser *chooser, uint32_t number, Trial *trial,
                                    Error *error)
{
    const Puzzle *puzzle = chooser->plan->puzzle;
    trial->sketch = sketch_of_pieces(&chooser->regions, puzzle->patterns[number].pieces,
                                     puzzle->patterns[number].count);
    const bool real = realise(chooser, trial, true);
    const Numbering *numbering = trial->pattern.numbering;
    if (numbering && !real)
        return FAIL(error, "Pattern %u has too many entries for any --size; give it fewer pieces",
                    number + 1);
    if (numbering)
        trial->depth = expected_depth(numbering, probe(numbering, chooser->probe_size),
                                      numbering_size(numbering));
    return (numbering && (trial->depth > 0 || numbering->puzzle->exact_goal)) ||
           FAIL(error,
                "Pattern %u gives no bound: a goal leaves its pieces open, or the goals put them "
                "where no move could take them; name other pieces, or take it out",
                number + 1);
}

/* Takes them all, whatever they cost. Entries get a fourth bit if there is room for that in all. */
static bool take_definitions_patterns(Chooser *chooser, PatternSet *set, Cost *cost, Error *error)
{
    const uint32_t count = chooser->plan->puzzle->pattern_count;
    Trial *trials = allocated(calloc(MAX_PATTERNS, sizeof *trials));
    long double wide = cost->disk;
    bool usable = true;
    for (uint32_t number = 0; usable && number < count; number++) {
        usable = try_definitions_pattern(chooser, number, &trials[number], error);
        if (usable)
            price(chooser, &trials[number], LDBL_MAX);
        wide += trials[number].cost.disk;
    }
    for (Trial *trial = trials; trial < trials + count; trial++) {
        if (usable && wide > chooser->plan->size)
            price(chooser, trial, 0);
        keep(chooser, trial, set, cost);
    }
    free(trials);
    return usable;
}

/* Chooses patterns that each bound the distance to all the goals. */
static void choose_for_all_goals(Chooser *chooser, PatternSet *set, Cost *cost)
{
    const Plan *plan = chooser->plan;
    /* Two patterns that see different pieces prune far more than one of twice the size. */
    uint32_t shares = count_viewpoints(plan->puzzle) >= WELL_SEEN ? 1 : 2;
    while (chooser->regions.count > 0 && set->count < MOST_CHOSEN &&
           plan->size - cost->disk > plan->size / (long double)SMALLEST_SHARE) {
        Trial best = choose_one(chooser, (plan->size - cost->disk) / shares);
        if (best.sketch.count == 0 ||
            sketch_overlap(&best.sketch, chooser->chosen, chooser->count) == 1) {
            trial_free(&best);
            break;
        }
        keep(chooser, &best, set, cost);
        shares -= shares > 1;
        chooser->trials = MAX(chooser->trials / 2, 20);
    }
}

/* Whether the goals name different pieces, or put different ones in an orbit. One pattern could
 * then keep only a few pieces for each goal, or none. */
static bool goals_differ(const Puzzle *quotient)
{
    bool differ = false;
    for (const Goal *goal = quotient->goals; goal < quotient->goals + quotient->goal_count; goal++)
        for (uint32_t cell = 0; cell < quotient->cells && !differ; cell++)
            differ = !quotient->modulus[cell] &&
                     (!goal->mask[cell] || !orbit_is_settled(quotient, cell));
    return differ && quotient->goal_count > 1;
}

/* Shares the goals out, and chooses one pattern for each share, from a copy of the puzzle that has
 * only those goals. None is better than the one that keeps all their pieces, if that fits. The
 * least bound counts, so the set is left empty unless every share has a pattern. */
static void choose_for_each_goal(const Chooser *for_all, PatternSet *set, Cost *cost)
{
    const Plan *whole = for_all->plan;
    const uint32_t goals = whole->puzzle->goal_count;
    const uint32_t shares = MIN(goals, MAX_PATTERNS);
    Cost sum = *cost;
    set->takes_least = true;
    for (uint32_t share = 0; share < shares && set->takes_least; share++) {
        Puzzle part = *whole->puzzle;
        part.goals += goals * share / shares;
        part.goal_count = goals * (share + 1) / shares - goals * share / shares;
        goal_first_state(whole->puzzle, part.goals, part.solved);
        Plan plan = {.puzzle = &part};
        plan.quotient = allocated(quotient_by_goals(&part, &plan.goal_view));
        const Regions regions = find_regions(&plan);
        Chooser chooser = *for_all;
        chooser.regions = regions;
        chooser.trials = MAX(chooser.trials / shares, 30);
        const long double size = MAX(whole->size - sum.disk, 1) / (shares - share);
        Trial best = {0};
        judge(&chooser, &(Trial){.sketch = sketch_of_pieces(&chooser.regions, NULL, 0)}, size,
              &best);
        if (best.sketch.count == 0 && chooser.regions.count > 0)
            best = choose_one(&chooser, size);
        keep(&chooser, &best, set, &sum);
        set->takes_least = best.sketch.count > 0;
        free(regions.regions);
        plan_free(&plan);
    }
    if (set->takes_least) {
        *cost = sum;
    } else {
        pattern_set_free(set);
        *set = (PatternSet){0};
    }
}

bool choose_patterns(Plan *plan, PatternSet *set, Error *error)
{
    Chooser chooser = {.plan = plan,
                       .regions = find_regions(plan),
                       .chosen = allocated(calloc(MAX_PATTERNS, sizeof(Sketch))),
                       .trials = (uint32_t)MIN(plan->size / 400000 + 30, 360),
                       .probe_size = (uint32_t)MIN(plan->size / 2000 + 1000, 60000)};
    size_t stored;
    free(allocated(puzzle_encode(plan->puzzle, &stored)));
    plan->cost = (Cost){.disk = 400 + stored};
    const bool usable =
        !plan->keeps_patterns || take_definitions_patterns(&chooser, set, &plan->cost, error);
    if (set->count == 0 && goals_differ(plan_puzzle(plan)))
        choose_for_each_goal(&chooser, set, &plan->cost);
    if (set->count == 0)
        choose_for_all_goals(&chooser, set, &plan->cost);
    free(chooser.regions.regions);
    free(chooser.chosen);
    return usable &&
           (set->count > 0 ||
            FAIL(error,
                 "--size is too small for a full table, and for any pattern that gives a bound"));
}
