/* The numbering of listed states, for any puzzle whose states gen can find one by one: bandaged
 * puzzles, and those whose identical pieces reach only a few of their arrangements.
 *
 * A state's key is its cells, packed into bytes. The key's hash picks a shard and a bucket in it.
 * gen gives each bucket a number, its pilot, that sends the bucket's keys to entries that no other
 * key has (Pibiri and Trani 2021). Only the pilots are stored, at about three bits a state.
 *
 * So a state that was not listed gets some other state's entry. Following the stored moves exposes
 * it: no legal moves can take it to the goal. */
#pragma once

#include "lib/base/random.h"
#include "lib/index/numbering.h"
#include "lib/table/plane.h"

enum { SHARD_BITS = 6, SHARDS = 1 << SHARD_BITS, MAX_SHARD_STATES = (1 << 26) - 2 };

typedef struct KeyField KeyField;

/* Two hashes, so that billions of keys all differ in one of them. */
typedef struct {
    uint64_t first, second;
} KeyHash;

typedef struct {
    uint32_t states;
    uint32_t first_bucket, buckets;
    uint32_t first_entry, entries;
} Shard;

typedef struct {
    Numbering numbering;
    uint32_t key_size;  /* in bytes */
    uint32_t key_pitch; /* that, in whole vectors */
    KeyField *fields;   /* by cell */
    Shard shards[SHARDS];
    uint32_t buckets;
    Plane *pilots;
} Listed;

/* Knows the keys, but no states yet. Returns NULL when out of memory. */
Listed *listed_create(const Puzzle *puzzle);

/* Works out the rest from each shard's count of states. False if they are too many. */
bool listed_arrange(Listed *listed);

/* Returns NULL if the bytes are wrong, with the decoder failed, or when out of memory. */
Numbering *listed_decode(const Puzzle *puzzle, Decoder *decoder, Plane *pilots);

/* Writes LANES keys, `key_pitch` bytes apart and padded with zeros. `scratch` is one pack. */
void listed_keys(const Listed *listed, const Pack *states, uint8_t *keys, Pack *scratch);
void listed_states(const Listed *listed, const uint8_t *keys, Pack *states, Pack *scratch);

/* The key must be padded to whole words. */
INLINE uint64_t key_first_hash(const Listed *listed, const uint8_t *key)
{
    return hash_words(key, divide_up(listed->key_size, 8), 0x243F6A8885A308D3);
}

INLINE KeyHash key_hash(const Listed *listed, const uint8_t *key)
{
    return (KeyHash){key_first_hash(listed, key),
                     hash_words(key, divide_up(listed->key_size, 8), 0x13198A2E03707344)};
}

INLINE uint32_t hash_shard(uint64_t first)
{
    return (uint32_t)(first >> (64 - SHARD_BITS));
}

/* These two count from the start of the shard. */
INLINE uint32_t hash_bucket(const Shard *shard, KeyHash hash)
{
    return (uint32_t)((hash.first & UINT32_MAX) * shard->buckets >> 32);
}

INLINE uint32_t hash_entry(const Shard *shard, uint64_t second, uint32_t pilot)
{
    return (uint32_t)((mix_word(second + pilot) >> 32) * shard->entries >> 32);
}
