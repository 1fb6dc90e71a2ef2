/* The randomised Schreier-Sims algorithm. It sifts random elements through the chain so far, and
 * each one that runs out of reducers becomes a new strong generator. While the chain is incomplete
 * it covers at most half of the group, so a long run of elements that sift proves it complete, but
 * for a chance far below that of a fault in the hardware. The random numbers are seeded, so the
 * chain is always the same. */
#include "lib/group/chain.h"

#include "lib/base/random.h"

enum { SIFTS_IN_A_ROW = 96, MIN_MIXERS = 10, STIRS_A_SIFT = 3, WARM_UP_STIRS = 12 };

typedef struct Generator Generator;

struct Generator {
    const Generator *older;
    uint32_t level; /* the first whose cell it disturbs */
    Image permutation[];
};

typedef struct {
    Chain *chain;
    const Generator *newest;
    bool failed;
} Builder;

static size_t permutation_size(const Puzzle *puzzle)
{
    return puzzle->cells * sizeof(Image);
}

static Level level_of_cell(const Puzzle *puzzle, uint32_t cell)
{
    const Set *set = puzzle_set_of(puzzle, cell);
    const bool is_twist = puzzle->modulus[cell] > 0;
    return (Level){.cell = (uint16_t)cell,
                   .first = set->first,
                   .home = is_twist ? 0 : (uint8_t)(cell - set->first),
                   .range = is_twist ? set->orientations : set->pieces};
}

uint8_t level_key(const Puzzle *puzzle, const Level *level, const Image *element)
{
    if (puzzle->modulus[level->cell])
        return element[level->cell].twist;
    uint8_t key = level->home;
    while (element[level->first + key].source != level->cell)
        key = wrap(key + 1, level->range);
    return key;
}

/* The key from which the generator leads to `key`. */
static uint8_t key_before(const Puzzle *puzzle, const Level *level, const Image *generator,
                          uint8_t key)
{
    if (puzzle->modulus[level->cell])
        return wrap((uint8_t)(key + level->range - generator[level->cell].twist), level->range);
    return (uint8_t)(generator[level->first + key].source - level->first);
}

/* Finds the reducers that the newest generator makes possible. The keys known before need only that
 * generator, and the keys found now need them all. */
static void extend_level(Builder *builder, uint32_t number)
{
    const Puzzle *puzzle = builder->chain->puzzle;
    Level *level = &builder->chain->levels[number];
    uint8_t queue[MAX_PIECES];
    uint32_t known = 0;
    for (uint8_t key = 0; key < level->range; key++)
        if (level->reducers[key])
            queue[known++] = key;
    for (uint32_t head = 0, tail = known; head < tail; head++)
        for (const Generator *generator = builder->newest; generator;
             generator = head < known ? NULL : generator->older) {
            if (generator->level < number)
                continue;
            const uint8_t key = key_before(puzzle, level, generator->permutation, queue[head]);
            if (level->reducers[key])
                continue;
            Image *reducer = arena_allocate(&builder->chain->arena, 1, permutation_size(puzzle));
            builder->failed |= !reducer;
            if (!reducer)
                return;
            permutation_multiply(puzzle, generator->permutation, level->reducers[queue[head]],
                                 reducer);
            level->reducers[queue[tail++] = key] = reducer;
            level->size++;
        }
}

/* Returns whether the chain held the element already, and otherwise extends the chain. */
static bool sift(Builder *builder, const Image *element)
{
    const Puzzle *puzzle = builder->chain->puzzle;
    Permutation spares[2];
    for (uint32_t number = 0, turn = 0; number < puzzle->cells; number++) {
        const Level *level = &builder->chain->levels[number];
        const uint8_t key = level_key(puzzle, level, element);
        if (key == level->home)
            continue;
        if (level->reducers[key]) {
            permutation_multiply(puzzle, element, level->reducers[key], spares[turn]);
            element = spares[turn];
            turn ^= 1;
            continue;
        }
        Generator *generator =
            arena_allocate(&builder->chain->arena, 1, sizeof *generator + permutation_size(puzzle));
        builder->failed |= !generator;
        if (!generator)
            return false;
        *generator = (Generator){builder->newest, number};
        memcpy(generator->permutation, element, permutation_size(puzzle));
        builder->newest = generator;
        for (uint32_t earlier = 0; earlier <= number; earlier++)
            extend_level(builder, earlier);
        return false;
    }
    return true;
}

/* Product replacement: one mixer is multiplied by another, and the last collects the results. */
static void stir(const Puzzle *puzzle, Image *mixers, uint32_t count, uint64_t *seed)
{
    const size_t one = random_below(seed, count);
    const size_t other = (one + 1 + random_below(seed, count - 1)) % count;
    Image *changed = mixers + one * puzzle->cells;
    Image *collected = mixers + (size_t)count * puzzle->cells;
    permutation_multiply(puzzle, mixers + other * puzzle->cells, changed, changed);
    permutation_multiply(puzzle, changed, collected, collected);
}

static bool sift_random_elements(Builder *builder)
{
    const Puzzle *puzzle = builder->chain->puzzle;
    /* Only the moves that the chain lacked are needed to generate the group. */
    const Image *generators[MAX_MOVES];
    uint32_t needed = 0;
    for (uint32_t move = 0; move < puzzle->move_count; move++)
        if (!sift(builder, puzzle->moves[move].permutation))
            generators[needed++] = puzzle->moves[move].permutation;
    const uint32_t count = MAX(2 * needed, MIN_MIXERS);
    Image *mixers = arena_allocate(&builder->chain->arena, count + 1, permutation_size(puzzle));
    if (!mixers || needed == 0)
        return mixers != NULL;
    for (size_t i = 0; i <= count; i++)
        memcpy(mixers + i * puzzle->cells, generators[i % needed], permutation_size(puzzle));
    uint64_t seed = 0;
    for (uint32_t i = 0; i < WARM_UP_STIRS * count; i++)
        stir(puzzle, mixers, count, &seed);
    for (uint32_t run = 0; run < SIFTS_IN_A_ROW && !builder->failed;) {
        for (uint32_t i = 0; i < STIRS_A_SIFT; i++)
            stir(puzzle, mixers, count, &seed);
        run = sift(builder, mixers + (size_t)count * puzzle->cells) ? run + 1 : 0;
    }
    return true;
}

static bool start_levels(Chain *chain, const uint16_t *base)
{
    const Puzzle *puzzle = chain->puzzle;
    Image *identity = arena_allocate(&chain->arena, 1, permutation_size(puzzle));
    chain->levels = arena_allocate(&chain->arena, puzzle->cells, sizeof(Level));
    if (!identity || !chain->levels)
        return false;
    permutation_identity(puzzle, identity);
    for (uint32_t number = 0; number < puzzle->cells; number++) {
        Level *level = &chain->levels[number];
        *level = level_of_cell(puzzle, base[number]);
        level->reducers = arena_allocate(&chain->arena, level->range, sizeof(Image *));
        if (!level->reducers)
            return false;
        level->reducers[level->home] = identity;
        level->size = 1;
    }
    return true;
}

Chain *chain_create(const Puzzle *puzzle, const uint16_t *base)
{
    Arena arena = {0};
    Chain *chain = arena_allocate(&arena, 1, sizeof *chain);
    if (!chain)
        return NULL;
    *chain = (Chain){.arena = arena, .puzzle = puzzle, .order = 1};
    Builder builder = {.chain = chain};
    if (!start_levels(chain, base) || !sift_random_elements(&builder) || builder.failed) {
        chain_free(chain);
        return NULL;
    }
    for (uint32_t number = 0; number < puzzle->cells; number++)
        chain->order *= chain->levels[number].size;
    return chain;
}

void chain_free(Chain *chain)
{
    if (!chain)
        return;
    Arena arena = chain->arena;
    arena_free(&arena);
}

void chain_scramble(const Chain *chain, uint64_t *seed, uint8_t *state)
{
    for (const Level *level = chain->levels; level < chain->levels + chain->puzzle->cells;
         level++) {
        const Image *reducer = NULL;
        while (level->size > 1 && !reducer)
            reducer = level->reducers[random_below(seed, level->range)];
        if (reducer)
            state_permute(chain->puzzle, reducer, state);
    }
}
