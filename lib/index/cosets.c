#include "lib/index/cosets.h"

#include <stdlib.h>

#include "lib/group/chain.h"

/* The maps take the square of the columns in memory, and as long to work out. */
enum { CACHED_COLUMNS = 1300, MAX_WIDE_COLUMNS = 4096, STATES_PER_MAP_ENTRY = 16, TOO_NARROW = 16 };

/* A cell that a reducer changes. */
typedef struct {
    uint16_t cell, source;
    uint8_t twist;
} Change;

typedef struct {
    const Change *changes;
    uint32_t change_count;
    uint16_t cell; /* the reducer is needed where this cell holds this value */
    uint8_t value;
} Reducer;

/* A level with more than one key. Its digit is 0 at home, and otherwise numbers the reducer. */
typedef struct {
    uint16_t cell;
    uint32_t size, weight;
    uint8_t axis;
    bool in_place;     /* its reducers only twist */
    Reducer *reducers; /* size - 1 of them */
} Stage;

typedef struct {
    Numbering numbering;
    uint32_t stage_count;
    Stage *stages;
    uint8_t *stored; /* the bytes that it was decoded from */
    size_t stored_size;
} Cosets;

bool cosets_apply(const Puzzle *puzzle)
{
    bool applies = puzzle->is_group && puzzle->exact_goal;
    for (uint32_t cell = 0; applies && cell < puzzle->cells; cell++)
        applies = puzzle->orbit[cell] != cell || !orbit_repeats(puzzle, cell);
    return applies;
}

/* Makes the reducer, or undoes it, in the flagged lanes. `old` is a copy of `states`. */
INLINE void apply(const Puzzle *puzzle, const Reducer *reducer, bool undo, const Lanes chosen,
                  const Pack *old, Pack *states)
{
    for (uint32_t i = 0; i < reducer->change_count; i++) {
        const Change change = reducer->changes[i];
        const uint8_t modulus = puzzle->modulus[change.cell];
        const uint8_t twist = undo ? modulus - change.twist : change.twist;
        const uint8_t *from = old[undo ? change.cell : change.source].lane;
        uint8_t *to = states[undo ? change.source : change.cell].lane;
        EACH_LANE (l)
            to[l] ^= chosen[l] & (to[l] ^ wrap((uint8_t)(from[l] + twist), modulus));
    }
}

/* Copies the cells that the stage's reducers read. A lane takes at most one of them, and a twist
 * that stays in its cell can be changed in place. */
INLINE const Pack *keep_old(const Puzzle *puzzle, const Stage *stage, const Pack *states, Pack *old)
{
    if (stage->in_place)
        return states;
    pack_copy(puzzle, old, states);
    return old;
}

INLINE void rank_body(const Numbering *numbering, const Pack *states, const uint8_t *homes,
                      Places *places, Pack *scratch)
{
    (void)homes;
    const Cosets *cosets = (const Cosets *)numbering;
    const Puzzle *puzzle = numbering->puzzle;
    memset(places->at, 0, sizeof places->at);
    pack_copy(puzzle, scratch, states);
    for (const Stage *stage = cosets->stages; stage < cosets->stages + cosets->stage_count;
         stage++) {
        const Pack *old = keep_old(puzzle, stage, scratch, pack_at(puzzle, scratch, 1));
        Lanes digit = {0};
        for (uint32_t number = 1; number < stage->size; number++) {
            const Reducer reducer = stage->reducers[number - 1];
            Lanes chosen;
            EACH_LANE (l) {
                chosen[l] = flag(old[reducer.cell].lane[l] == reducer.value);
                digit[l] = MAX(digit[l], (uint8_t)(chosen[l] & number));
            }
            if (any_lane(chosen))
                apply(puzzle, &reducer, false, chosen, old, scratch);
        }
        const uint32_t weight = stage->weight;
        EACH_LANE (l)
            places->at[stage->axis][l] += digit[l] * weight;
    }
    pack_find_goals(puzzle, scratch, places->placed);
    places_clear_unplaced(places);
}
VECTORIZED(static, rank,
           (const Numbering *numbering, const Pack *states, const uint8_t *homes, Places *places,
            Pack *scratch),
           (numbering, states, homes, places, scratch))

/* Starts from the goal and undoes the reducers, the last level's first. */
INLINE void unrank_body(const Numbering *numbering, const Places *places, Pack *states, Lanes homes,
                        Pack *scratch)
{
    const Cosets *cosets = (const Cosets *)numbering;
    const Puzzle *puzzle = numbering->puzzle;
    uint32_t at[2][LANES];
    memcpy(at, places->at, sizeof at);
    memset(homes, 0, LANES);
    pack_fill(puzzle, states, puzzle->solved);
    for (const Stage *stage = cosets->stages + cosets->stage_count; stage-- > cosets->stages;) {
        uint32_t rest[LANES];
        Lanes digit;
        lanes_divide(at[stage->axis], stage->size, rest);
        EACH_LANE (l)
            digit[l] = (uint8_t)at[stage->axis][l];
        memcpy(at[stage->axis], rest, sizeof rest);
        const Pack *old = keep_old(puzzle, stage, states, scratch);
        for (uint32_t number = 1; number < stage->size; number++) {
            Lanes chosen;
            EACH_LANE (l)
                chosen[l] = flag(digit[l] == (uint8_t)number);
            if (any_lane(chosen))
                apply(puzzle, &stage->reducers[number - 1], true, chosen, old, states);
        }
    }
}
VECTORIZED(static, unrank,
           (const Numbering *numbering, const Places *places, Pack *states, Lanes homes,
            Pack *scratch),
           (numbering, places, states, homes, scratch))

/* Column 0 is the subgroup's identity, so where it lands is the element that the move multiplies
 * by. */
void cosets_map_keys(const Numbering *numbering, const Pack *states, uint32_t move,
                     const Places *moved, uint64_t *keys, Pack *scratch)
{
    (void)numbering, (void)states, (void)move, (void)scratch;
    EACH_LANE (l)
        keys[l] = moved->at[COLUMN][l] + 1U;
}

/* A source is stored as its distance from the cell, which makes most of them 0. */
static void encode_permutation(const Puzzle *puzzle, const Image *permutation, Encoder *encoder)
{
    for (uint32_t cell = 0; cell < puzzle->cells; cell++) {
        encode_number(encoder, permutation[cell].source - cell, 2);
        encode_number(encoder, permutation[cell].twist, 1);
    }
}

static void encode(const Numbering *numbering, Encoder *encoder)
{
    const Cosets *cosets = (const Cosets *)numbering;
    encode_bytes(encoder, cosets->stored, cosets->stored_size);
}

static bool decode_reducer(Cosets *cosets, Stage *stage, Reducer *reducer, Decoder *decoder)
{
    const Puzzle *puzzle = cosets->numbering.puzzle;
    Change changes[MAX_CELLS];
    bool used[MAX_CELLS] = {false};
    Image solving = {stage->cell, 0};
    for (uint16_t cell = 0; cell < puzzle->cells && !decoder->failed; cell++) {
        const uint16_t source = (uint16_t)(cell + decode_number(decoder, 2, UINT16_MAX));
        const uint8_t twist = (uint8_t)decode_number(decoder, 1, MAX(puzzle->modulus[cell], 1) - 1);
        decoder->failed |=
            source >= puzzle->cells || used[source] || puzzle->orbit[source] != puzzle->orbit[cell];
        used[decoder->failed ? 0 : source] = true;
        if (source != cell || twist != 0)
            changes[reducer->change_count++] = (Change){cell, source, twist};
        stage->in_place &= source == cell;
        solving = cell == stage->cell ? (Image){source, twist} : solving;
    }
    const uint8_t modulus = puzzle->modulus[stage->cell];
    reducer->cell = solving.source;
    reducer->value =
        wrap((uint8_t)(puzzle->solved[stage->cell] + modulus - solving.twist), modulus);
    Change *kept = arena_allocate(&cosets->numbering.arena, reducer->change_count, sizeof *kept);
    if (kept)
        reducer->changes = memcpy(kept, changes, reducer->change_count * sizeof *kept);
    return kept && !decoder->failed;
}

static bool decode_stages(Cosets *cosets, Decoder *decoder)
{
    Numbering *numbering = &cosets->numbering;
    const uint32_t cells = numbering->puzzle->cells;
    cosets->stage_count = (uint32_t)decode_number(decoder, 1, 64);
    const uint64_t row_stages = decode_number(decoder, 1, cosets->stage_count);
    cosets->stages = arena_allocate(&numbering->arena, cosets->stage_count, sizeof(Stage));
    for (uint32_t number = 0; cosets->stages && number < cosets->stage_count; number++) {
        Stage *stage = &cosets->stages[number];
        stage->cell = (uint16_t)decode_number(decoder, 2, cells - 1);
        stage->size = (uint32_t)decode_number(decoder, 1, MAX_PIECES - 1) + 1;
        stage->axis = number < row_stages ? ROW : COLUMN;
        stage->in_place = true;
        stage->reducers = arena_allocate(&numbering->arena, stage->size, sizeof(Reducer));
        for (uint32_t i = 0; i + 1 < stage->size; i++)
            if (!stage->reducers || !decode_reducer(cosets, stage, &stage->reducers[i], decoder))
                return false;
    }
    return cosets->stages && !decoder->failed;
}

static bool weigh_stages(Cosets *cosets)
{
    Numbering *numbering = &cosets->numbering;
    uint64_t sizes[2] = {1, 1};
    for (Stage *stage = cosets->stages + cosets->stage_count; stage-- > cosets->stages;) {
        stage->weight = (uint32_t)sizes[stage->axis];
        sizes[stage->axis] = MIN(sizes[stage->axis] * stage->size, UINT32_MAX);
    }
    numbering->rows_per_run = (uint32_t)sizes[ROW];
    numbering->columns = (uint32_t)sizes[COLUMN];
    numbering->map_count = numbering->columns >= TOO_NARROW ? numbering->columns : 0;
    numbering->stride = (uint32_t)round_up(numbering->columns, numbering->map_count ? 8 : 1);
    return sizes[COLUMN] <= MAX_COLUMNS && sizes[ROW] < UINT32_MAX;
}

Numbering *cosets_decode(const Puzzle *puzzle, Decoder *decoder)
{
    static const NumberingKind kind = {NUMBERING_COSETS, rank,   unrank,
                                       cosets_map_keys,  encode, NULL};
    Cosets *cosets = numbering_create(&kind, puzzle, sizeof *cosets);
    if (!cosets)
        return NULL;
    const uint8_t *start = decoder->at;
    decoder->failed |= !cosets_apply(puzzle);
    if (decode_stages(cosets, decoder)) {
        decoder->failed |= !weigh_stages(cosets);
        cosets->stored_size = (size_t)(decoder->at - start);
        cosets->stored = arena_allocate(&cosets->numbering.arena, cosets->stored_size, 1);
    }
    if (cosets->stored && !decoder->failed) {
        memcpy(cosets->stored, start, cosets->stored_size);
        return &cosets->numbering;
    }
    numbering_free(&cosets->numbering);
    return NULL;
}

/* Follows a reducer by others of the later levels, until it moves as few of their cells as it can.
 * Ranking takes time for each cell that a reducer changes. */
static void thin_out(const Chain *chain, uint32_t number, const Image *reducer, Image *thin)
{
    const Puzzle *puzzle = chain->puzzle;
    memcpy(thin, reducer, puzzle->cells * sizeof *thin);
    for (const Level *level = chain->levels + number + 1; level < chain->levels + puzzle->cells;
         level++) {
        const Image *further = level->reducers[level_key(puzzle, level, thin)];
        if (!further)
            continue;
        Permutation product;
        permutation_multiply(puzzle, thin, further, product);
        memcpy(thin, product, puzzle->cells * sizeof *thin);
    }
}

/* Returns how many of the levels that have a choice are left for the row. Edges take eight bytes
 * for each move and row, so many moves justify rows that are wider than the cache would like. */
static uint32_t count_row_stages(const Chain *chain, uint32_t stages)
{
    const Puzzle *puzzle = chain->puzzle;
    uint64_t columns = 1;
    for (const Level *level = chain->levels + puzzle->cells; level-- > chain->levels;) {
        const uint64_t wider = columns * level->size;
        const bool needed = columns < 8 * (uint64_t)puzzle->move_count;
        if (wider > (needed ? MAX_WIDE_COLUMNS : CACHED_COLUMNS) ||
            wider * wider * (needed ? 2 : STATES_PER_MAP_ENTRY) > chain->order)
            break;
        columns = wider;
        stages -= level->size > 1;
    }
    return stages;
}

static void encode_chain(const Chain *chain, Encoder *encoder)
{
    const Puzzle *puzzle = chain->puzzle;
    uint32_t stages = 0;
    for (uint32_t number = 0; number < puzzle->cells; number++)
        stages += chain->levels[number].size > 1;
    encode_number(encoder, MIN(stages, UINT8_MAX), 1);
    encode_number(encoder, count_row_stages(chain, stages), 1);
    for (uint32_t number = 0; number < puzzle->cells; number++) {
        const Level *level = &chain->levels[number];
        if (level->size == 1)
            continue;
        encode_number(encoder, level->cell, 2);
        encode_number(encoder, level->size - 1, 1);
        for (uint32_t key = 0; key < level->range; key++) {
            if (key == level->home || !level->reducers[key])
                continue;
            Permutation thin;
            thin_out(chain, number, level->reducers[key], thin);
            encode_permutation(puzzle, thin, encoder);
        }
    }
}

/* The slots come before all the twists, so that the last levels are small and give a fine choice.
 */
Numbering *cosets_create(const Puzzle *puzzle)
{
    uint16_t base[MAX_CELLS];
    uint32_t count = 0;
    for (uint32_t twists = 0; twists < 2; twists++)
        for (uint16_t cell = 0; cell < puzzle->cells; cell++)
            if ((puzzle->modulus[cell] > 0) == twists)
                base[count++] = cell;
    Chain *chain = chain_create(puzzle, base);
    Encoder encoder = {.failed = !chain};
    if (chain)
        encode_chain(chain, &encoder);
    Numbering *numbering =
        encoder.failed
            ? NULL
            : cosets_decode(puzzle, &(Decoder){encoder.bytes, encoder.bytes + encoder.size, false});
    free(encoder.bytes);
    chain_free(chain);
    return numbering;
}
