/* Finds the pilots of listed states. In each shard the fullest buckets go first, while most entries
 * are free, and each takes the least pilot that sends all its keys to free entries. */
#include <stdlib.h>

#include "gen/search/listing.h"
#include "lib/base/threads.h"
#include "lib/cli/report.h"

/* Each thread holds a shard's hashes, which take more room than its states. */
enum { MAX_JOBS_PLACING = SHARDS / 8, MAX_BUCKET = 64 };

/* A shard's states, sorted by bucket. */
typedef struct {
    uint32_t *starts; /* by bucket, and one more */
    uint64_t *hashes;
    uint8_t *moves;
} Buckets;

static Buckets fill_buckets(const Listed *listed, const Shard *shard, const Shelf *shelf)
{
    const Buckets buckets = {allocated(calloc(shard->buckets + 1, sizeof(uint32_t))),
                             allocated(calloc(shard->states + 1, sizeof(uint64_t))),
                             allocated(malloc(shard->states + 1))};
    State key;
    for (uint32_t i = 0; i < shard->states; i++) {
        copy_key(listed, shelf, i, key);
        buckets.starts[hash_bucket(shard, (KeyHash){key_first_hash(listed, key), 0})]++;
    }
    for (uint32_t bucket = 0; bucket < shard->buckets; bucket++)
        buckets.starts[bucket + 1] += buckets.starts[bucket];
    for (uint32_t i = 0; i < shard->states; i++) {
        copy_key(listed, shelf, i, key);
        const KeyHash hash = key_hash(listed, key);
        const uint32_t at = --buckets.starts[hash_bucket(shard, hash)];
        buckets.hashes[at] = hash.second;
        buckets.moves[at] = shelf->records[(size_t)i * (listed->key_size + 1) + listed->key_size];
    }
    return buckets;
}

/* Takes the entries that the pilot gives the hashes, unless one of them is taken. */
INLINE bool try_pilot(const Shard *shard, const uint64_t *hashes, uint32_t count, uint32_t pilot,
                      uint64_t *taken, uint32_t *entries)
{
    uint64_t clash = 0;
    for (uint32_t i = 0; i < count; i++) {
        entries[i] = hash_entry(shard, hashes[i], pilot);
        clash |= taken[entries[i] / 64] >> entries[i] % 64;
    }
    if (clash & 1)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        if (taken[entries[i] / 64] >> entries[i] % 64 & 1) {
            while (i-- > 0)
                taken[entries[i] / 64] ^= (uint64_t)1 << entries[i] % 64;
            return false;
        }
        taken[entries[i] / 64] |= (uint64_t)1 << entries[i] % 64;
    }
    return true;
}

INLINE void place_bucket(Listing *listing, const Shard *shard, const Buckets *buckets,
                         uint32_t bucket, uint64_t *taken)
{
    const uint32_t first = buckets->starts[bucket];
    const uint32_t count = buckets->starts[bucket + 1] - first;
    uint32_t entries[MAX_BUCKET];
    uint32_t pilot = 0;
    while (count > MAX_BUCKET ||
           !try_pilot(shard, buckets->hashes + first, count, pilot, taken, entries))
        if (++pilot > UINT16_MAX)
            die("the states' hashes clash, so they can't be numbered");
    listing->pilots[shard->first_bucket + bucket] = (uint16_t)pilot;
    for (uint32_t i = 0; i < count; i++)
        listing->moves[shard->first_entry + entries[i]] = buckets->moves[first + i];
}

INLINE void place_shard_body(void *context, uint64_t number)
{
    Listing *listing = context;
    const Shard *shard = &listing->listed->shards[number];
    const Buckets buckets = fill_buckets(listing->listed, shard, &listing->shelves[number]);
    shelf_free(listing->listed, &listing->shelves[number]);
    memset(listing->moves + shard->first_entry, NO_MOVE, shard->entries);
    uint64_t *taken = allocated(calloc(shard->entries / 64 + 1, sizeof *taken));
    uint32_t *alike = allocated(calloc(shard->buckets + 1, sizeof *alike));
    uint32_t size = 0;
    for (uint32_t bucket = 0; bucket < shard->buckets; bucket++)
        size = MAX(size, buckets.starts[bucket + 1] - buckets.starts[bucket]);
    for (; size > 0; size--) {
        uint32_t count = 0;
        for (uint32_t bucket = 0; bucket < shard->buckets; bucket++) {
            alike[count] = bucket;
            count += buckets.starts[bucket + 1] - buckets.starts[bucket] == size;
        }
        for (uint32_t i = 0; i < count; i++)
            place_bucket(listing, shard, &buckets, alike[i], taken);
    }
    free(alike);
    free(taken);
    free(buckets.starts);
    free(buckets.hashes);
    free(buckets.moves);
}
VECTORIZED(static, place_shard, (void *context, uint64_t number), (context, number))

void place_states(Listing *listing, uint32_t jobs)
{
    Listed *listed = listing->listed;
    for (size_t shard = 0; shard < SHARDS; shard++)
        listed->shards[shard].states = listing->shelves[shard].count;
    listed_arrange(listed);
    listing->pilots = allocated(calloc(listed->buckets, sizeof(uint16_t)));
    listing->moves = allocated(malloc(numbering_entries(&listed->numbering) + 8));
    run_tasks(MIN(jobs, MAX_JOBS_PLACING), SHARDS, place_shard, listing);
}
