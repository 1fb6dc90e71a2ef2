#include "lib/plan/plan.h"

#include "lib/index/cosets.h"
#include "lib/index/listed.h"
#include "lib/index/orbits.h"
#include "lib/index/product.h"

/* The search holds three bitmaps beside its results. The depth is not known in advance; few puzzles
 * need more than six bits for it, which compress to about three; moves compress to two thirds. */
enum { SEARCH_BITS = 3, DISTANCE_BITS = 6, STORED_DISTANCE_BITS = 3, STORED_PILOT_BITS = 3 };

/* Bytes: of an edge between rows, of a row's counts, and of a listed state beside its key. */
enum { EDGE_SIZE = 8, ROW_SIZE = 6, LISTED_SIZE = 9 };

/* A table this small is as good as one with no gaps. */
enum { TINY = 2048 };

static uint32_t move_bits(const Puzzle *puzzle)
{
    return highest_bit((puzzle->move_count - 1) | 1) + 1;
}

Cost cost_of_search(const Numbering *numbering, uint32_t kept_bits)
{
    const uint32_t moves = numbering->puzzle->move_count;
    Cost cost = {.entries = numbering_entries(numbering)};
    cost.memory = cost.entries * (SEARCH_BITS + kept_bits) / 8;
    cost.seconds = cost.entries * (5e-9L + moves * (numbering->map_count ? 4e-10L : 3e-9L));
    if (numbering->map_count > 0) {
        const long double rows = numbering_rows(numbering);
        cost.memory += rows * (moves * EDGE_SIZE + ROW_SIZE);
        cost.seconds += rows * moves * 1e-7L;
    }
    return cost;
}

/* Listed states are far slower to find and to look up, which is worth some gaps to avoid. Cosets
 * are nearly as quick as orbits, and have none. */
static bool has_few_gaps(const Plan *plan, long double size)
{
    return size <= plan->likely_states * (cosets_apply(plan_puzzle(plan)) ? 1.01L : 2.3L) + TINY;
}

static bool choose_orbits(Plan *plan)
{
    const Puzzle *puzzle = plan_puzzle(plan);
    Orbits *orbits = orbits_analyse(puzzle);
    if (!orbits)
        return false;
    /* The puzzle, and not its quotient, decides whether other goals may be asked for. */
    if (has_few_gaps(plan, orbits->size) &&
        orbits_lay_out(orbits, runs_to_build(plan->puzzle), true))
        plan->numbering = &orbits->numbering;
    else
        numbering_free(&orbits->numbering);
    return true;
}

static void choose_product(Plan *plan)
{
    Numbering *product = product_create(plan_puzzle(plan));
    if (product && has_few_gaps(plan, numbering_size(product)))
        plan->numbering = product;
    else
        numbering_free(product);
}

static bool plan_listing(Plan *plan, Allowance allowance)
{
    const Puzzle *puzzle = plan_puzzle(plan);
    Listed *listed = listed_create(puzzle);
    if (!listed)
        return false;
    const long double states = plan->likely_states;
    const uint32_t size = listed->key_size + LISTED_SIZE;
    plan->numbering = &listed->numbering;
    plan->max_listed = MIN(allowance.memory / size, (uint64_t)MAX_SHARD_STATES * SHARDS * 7 / 8);
    if (allowance.size > 0)
        plan->max_listed = MIN(plan->max_listed, allowance.size * 8 / STORED_PILOT_BITS);
    plan->cost = (Cost){.entries = states,
                        .memory = states * size,
                        .disk = states * (STORED_PILOT_BITS + move_bits(puzzle)) / 8,
                        .seconds = states * (1e-7L + puzzle->move_count * 3e-8L)};
    return true;
}

/* Leaves `numbering` NULL if no full table fits. */
static bool plan_full(Plan *plan, Allowance allowance)
{
    const Puzzle *puzzle = plan_puzzle(plan);
    if (plan->likely_states * (SEARCH_BITS + 1) / 8 > allowance.memory)
        return true;
    if (orbits_apply_by_piece(puzzle) && !choose_orbits(plan))
        return false;
    if (!plan->numbering && product_applies(puzzle))
        choose_product(plan);
    if (!plan->numbering && cosets_apply(puzzle))
        plan->numbering = cosets_create(puzzle);
    else if (!plan->numbering && !plan_listing(plan, allowance))
        return false;
    if (plan->numbering && plan->numbering->kind->unrank) {
        plan->cost = cost_of_search(plan->numbering, DISTANCE_BITS + move_bits(puzzle));
        plan->cost.memory += plan->numbering->map_count ? 0 : plan->cost.entries;
        plan->cost.disk =
            plan->cost.entries * (STORED_DISTANCE_BITS + move_bits(puzzle) * 0.66L) / 8;
    }
    if (plan->cost.memory > allowance.memory * 0.9L ||
        (allowance.size > 0 && plan->cost.disk > allowance.size) ||
        (plan->max_listed > 0 && plan->cost.entries > plan->max_listed)) {
        numbering_free(plan->numbering);
        plan->numbering = NULL;
    }
    return true;
}

bool plan_table(Plan *plan, const Puzzle *puzzle, Allowance allowance)
{
    *plan =
        (Plan){.puzzle = puzzle, .method = METHOD_FULL, .keeps_patterns = allowance.keeps_patterns};
    if (!puzzle->exact_goal && !(plan->quotient = quotient_by_goals(puzzle, &plan->goal_view)))
        return false;
    if (!take_census(plan_puzzle(plan), &plan->census, &plan->likely_states))
        return false;
    if (puzzle->pattern_count == 0 && !allowance.no_full_table && !plan_full(plan, allowance))
        return false;
    if (plan->numbering)
        return true;
    plan->size = MIN(allowance.size ? allowance.size : DEFAULT_PATTERN_SIZE, allowance.memory / 5);
    if (partition_applies(puzzle) && !plan_partition(plan))
        return false;
    if (plan->partition.count > 0) {
        plan->method = METHOD_ADDITIVE;
        return true;
    }
    const long double entries = plan->size * 8.0L / 3;
    plan->method = METHOD_PATTERNS;
    plan->cost = (Cost){entries, 3.0L * plan->size, plan->size, entries * 1.5e-8L};
    return true;
}

void plan_free(Plan *plan)
{
    numbering_free(plan->numbering);
    arena_free(&plan->partition.arena);
    puzzle_free(plan->quotient);
}
