#include "lib/index/listed.h"

#include "lib/puzzle/goals.h"

/* More room, or smaller buckets, would make the pilots quicker to find and the table larger. */
enum { STATES_PER_BUCKET = 3, STATES_PER_SPARE_ENTRY = 10 };

/* A byte of the key is a number in mixed radix, with a digit for each of a few cells. */
struct KeyField {
    const uint8_t *digit_of; /* by piece; NULL for a twist, which is its own digit */
    const uint8_t *piece_of; /* by digit */
    const Set *set;
    uint16_t byte;
    uint8_t radix, weight;
};

/* Numbers, in ascending order, the pieces that the slot's orbit can hold. */
static bool number_pieces(Listed *listed, uint32_t slot)
{
    const Puzzle *puzzle = listed->numbering.puzzle;
    KeyField *field = &listed->fields[slot];
    uint8_t *digit_of = arena_allocate(&listed->numbering.arena, 2, 256);
    if (!digit_of)
        return false;
    uint8_t *piece_of = digit_of + 256;
    const bool settled = orbit_is_settled(puzzle, slot);
    bool possible[256] = {false};
    for (uint32_t cell = field->set->first; cell < field->set->first + field->set->pieces; cell++)
        possible[puzzle->solved[cell]] |= !settled || puzzle->orbit[cell] == slot;
    for (uint32_t piece = 0; piece < 256; piece++)
        if (possible[piece]) {
            digit_of[piece] = field->radix;
            piece_of[field->radix++] = (uint8_t)piece;
        }
    field->digit_of = digit_of;
    field->piece_of = piece_of;
    return true;
}

static bool plan_key(Listed *listed)
{
    const Puzzle *puzzle = listed->numbering.puzzle;
    listed->fields = arena_allocate(&listed->numbering.arena, puzzle->cells, sizeof(KeyField));
    listed->key_size = 1;
    for (uint32_t cell = 0, weight = 1; listed->fields && cell < puzzle->cells; cell++) {
        KeyField *field = &listed->fields[cell];
        *field = (KeyField){.set = puzzle_set_of(puzzle, cell), .radix = puzzle->modulus[cell]};
        if (!puzzle->modulus[cell] && puzzle->orbit[cell] != cell)
            *field = listed->fields[puzzle->orbit[cell]];
        else if (!puzzle->modulus[cell] && !number_pieces(listed, cell))
            return false;
        if (weight * field->radix > 256) {
            listed->key_size++;
            weight = 1;
        }
        field->byte = (uint16_t)(listed->key_size - 1);
        field->weight = (uint8_t)weight;
        weight *= field->radix;
    }
    listed->key_pitch = (uint32_t)round_up(listed->key_size, VECTOR_SIZE);
    return listed->fields != NULL;
}

INLINE void listed_keys_body(const Listed *listed, const Pack *states, uint8_t *keys, Pack *scratch)
{
    memset(scratch, 0, listed->key_size * sizeof *scratch);
    for (size_t cell = 0, cells = listed->numbering.puzzle->cells; cell < cells; cell++) {
        const KeyField field = listed->fields[cell];
        Lanes digit;
        if (field.radix == 1)
            continue;
        if (field.digit_of) {
            lanes_look_up(field.digit_of, field.set->largest, states[cell].lane, digit);
        } else if (field.set->cares) {
            lanes_look_up(field.set->cares, field.set->largest,
                          states[cell - field.set->pieces].lane, digit);
            EACH_LANE (l)
                digit[l] &= states[cell].lane[l];
        } else {
            memcpy(digit, states[cell].lane, LANES);
        }
        EACH_LANE (l)
            scratch[field.byte].lane[l] += (uint8_t)(digit[l] * field.weight);
    }
    pack_store(listed->key_size, scratch, keys, listed->key_pitch);
}
VECTORIZED(extern, listed_keys,
           (const Listed *listed, const Pack *states, uint8_t *keys, Pack *scratch),
           (listed, states, keys, scratch))

INLINE void listed_states_body(const Listed *listed, const uint8_t *keys, Pack *states,
                               Pack *scratch)
{
    pack_load(listed->key_size, scratch, keys, listed->key_pitch);
    for (size_t cell = 0, cells = listed->numbering.puzzle->cells; cell < cells; cell++) {
        const KeyField field = listed->fields[cell];
        uint8_t *byte = scratch[field.byte].lane;
        uint8_t *digit = states[cell].lane;
        /* For a byte, this fraction of 65,536 divides exactly. */
        const uint16_t reciprocal = (uint16_t)(UINT16_MAX / field.radix + 1);
        if (field.radix == 1)
            memset(digit, 0, LANES);
        else
            EACH_LANE (l) {
                const uint8_t rest = (uint8_t)((uint32_t)byte[l] * reciprocal >> 16);
                digit[l] = (uint8_t)(byte[l] - rest * field.radix);
                byte[l] = rest;
            }
        if (field.piece_of)
            lanes_look_up(field.piece_of, field.radix - 1U, digit, digit);
    }
}
VECTORIZED(extern, listed_states,
           (const Listed *listed, const uint8_t *keys, Pack *states, Pack *scratch),
           (listed, keys, states, scratch))

static void rank(const Numbering *numbering, const Pack *states, const uint8_t *homes,
                 Places *places, Pack *scratch)
{
    (void)homes;
    const Listed *listed = (const Listed *)numbering;
    uint8_t *keys = (uint8_t *)pack_at(numbering->puzzle, scratch, 1);
    KeyHash hashes[LANES];
    uint64_t buckets[LANES];
    uint16_t pilots[LANES];
    listed_keys(listed, states, keys, scratch);
    for (size_t l = 0; l < LANES; l++) {
        hashes[l] = key_hash(listed, keys + l * listed->key_pitch);
        const Shard *shard = &listed->shards[hash_shard(hashes[l].first)];
        buckets[l] = shard->first_bucket + hash_bucket(shard, hashes[l]);
    }
    plane_gather(listed->pilots, false, buckets, pilots);
    for (size_t l = 0; l < LANES; l++) {
        const Shard *shard = &listed->shards[hash_shard(hashes[l].first)];
        places->at[ROW][l] = shard->first_entry + hash_entry(shard, hashes[l].second, pilots[l]);
        places->at[COLUMN][l] = 0;
        places->placed[l] = 0xFF;
    }
}

static void encode(const Numbering *numbering, Encoder *encoder)
{
    for (size_t shard = 0; shard < SHARDS; shard++)
        encode_number(encoder, ((const Listed *)numbering)->shards[shard].states, 4);
}

Listed *listed_create(const Puzzle *puzzle)
{
    static const NumberingKind kind = {NUMBERING_LISTED, rank, NULL, NULL, encode, NULL};
    Listed *listed = numbering_create(&kind, puzzle, sizeof *listed);
    if (!listed || plan_key(listed))
        return listed;
    numbering_free(&listed->numbering);
    return NULL;
}

bool listed_arrange(Listed *listed)
{
    uint64_t entries = 0;
    listed->buckets = 0;
    for (Shard *shard = listed->shards; shard < listed->shards + SHARDS; shard++) {
        shard->first_bucket = listed->buckets;
        shard->first_entry = (uint32_t)entries;
        listed->buckets += shard->buckets = shard->states / STATES_PER_BUCKET + 1;
        entries += shard->entries = shard->states + shard->states / STATES_PER_SPARE_ENTRY + 8;
    }
    listed->numbering.rows_per_run = (uint32_t)entries;
    listed->numbering.columns = listed->numbering.stride = 1;
    return entries < UINT32_MAX;
}

Numbering *listed_decode(const Puzzle *puzzle, Decoder *decoder, Plane *pilots)
{
    Listed *listed = listed_create(puzzle);
    if (!listed)
        return NULL;
    listed->pilots = pilots;
    for (size_t shard = 0; shard < SHARDS; shard++)
        listed->shards[shard].states = (uint32_t)decode_number(decoder, 4, MAX_SHARD_STATES);
    decoder->failed |=
        !listed_arrange(listed) || !pilots || pilots->entry.entries != listed->buckets;
    if (!decoder->failed)
        return &listed->numbering;
    numbering_free(&listed->numbering);
    return NULL;
}
