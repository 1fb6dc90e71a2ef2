/* Breadth-first search for states that have no entries yet: it keeps their keys in hash tables, and
 * gives them entries when it has them all. */
#pragma once

#include <pthread.h>

#include "gen/search/search.h"
#include "lib/index/listed.h"

/* One shard's states in the order found. A record is a key and then the state's first best move. */
typedef struct {
    _Alignas(64) pthread_mutex_t lock;
    uint8_t *records;
    uint32_t count, capacity;
    uint32_t fresh;  /* where the level that is being found starts */
    uint32_t *slots; /* 0, or a record's number plus one below a few bits of its hash */
    uint32_t slot_count;
} Shelf;

typedef struct {
    Shelf shelves[SHARDS];
    Listed *listed;
    uint32_t depths;
    uint64_t *counts; /* for each depth */
    uint16_t *pilots; /* by bucket */
    uint8_t *moves;   /* by entry; NO_MOVE where there is no state */
} Listing;

typedef enum { LISTING_DONE, LISTING_TOO_LARGE, LISTING_TOO_DEEP } ListingEnd;

/* Finds the states, up to about `most`. Free the listing in any case. */
ListingEnd list_states(Listing *listing, Listed *listed, uint64_t most, const SearchPlan *plan);

/* Arranges the numbering, and fills in the pilots and the moves. */
void place_states(Listing *listing, uint32_t jobs);

void listing_free(Listing *listing);

/* Copies a record's key, with the zeros that hashing and unpacking need. */
INLINE void copy_key(const Listed *listed, const Shelf *shelf, uint32_t number, uint8_t *key)
{
    const size_t size = listed->key_size;
    const uint8_t *record = shelf->records + number * (size + 1);
    for (size_t done = 0; done < size; done += 8)
        store_word(key + done,
                   load_word(record + done) & UINT64_MAX >> 8 * (8 - MIN(size - done, 8)));
}

void shelf_free(const Listed *listed, Shelf *shelf);
