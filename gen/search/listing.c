/* Threads take stretches of the last level and work out their predecessors. Those wait in a tray
 * for each shard, and a full tray is filed under its shard's lock. That keeps the locking rare, and
 * lets a whole tray's cache misses overlap. The order of the records depends on the threads, but
 * nothing that is stored does: a state found twice on one level keeps the lesser move. */
#include "gen/search/listing.h"

#include <stdlib.h>

#include "lib/base/pages.h"
#include "lib/base/threads.h"
#include "lib/cli/report.h"
#include "lib/puzzle/goals.h"
#include "lib/puzzle/rules.h"

enum {
    TRAY = 96,
    STATES_PER_TASK = 1 << 13,
    NUMBER_BITS = 32 - SHARD_BITS,
    NUMBER_MASK = (1 << NUMBER_BITS) - 1,
    WORTH_HUGE_PAGES = 3 << 20,
};
enum { STATES, BEFORE, KEYS, SCRATCH, PACKS };

/* A predecessor on its way to its shelf. */
typedef struct {
    uint32_t place; /* the low half of its hash */
    uint8_t tag;    /* a few more bits of it */
    uint8_t move;
    uint64_t key[];
} Arrival;

typedef struct {
    Listing *listing;
    size_t arrival_size;
    uint8_t *trays;
    uint32_t counts[SHARDS];
    Pack *packs;
} Clerk;

typedef struct {
    Listing *listing;
    uint64_t ends[SHARDS]; /* of each shard's stretch of the last level, counted through them all */
    uint64_t most;
} Level;

static void *allocate(size_t size)
{
    return allocated(size < WORTH_HUGE_PAGES ? pages_reserve(size) : pages_allocate(size));
}

static size_t record_size(const Listed *listed)
{
    return listed->key_size + 1U;
}

static uint32_t first_slot(const Shelf *shelf, uint32_t place)
{
    return (uint32_t)((uint64_t)place * shelf->slot_count >> 32);
}

static uint8_t tag_of(uint64_t hash)
{
    return (uint8_t)(hash >> 32) % SHARDS;
}

static void free_slots(Shelf *shelf)
{
    pages_free(shelf->slots, shelf->slot_count * sizeof(uint32_t));
    shelf->slots = NULL;
}

void shelf_free(const Listed *listed, Shelf *shelf)
{
    pages_free(shelf->records, shelf->capacity * record_size(listed));
    shelf->records = NULL;
    free_slots(shelf);
}

/* The slots are made anew from the records, so the old ones can go first. */
static void grow(const Listed *listed, Shelf *shelf)
{
    const uint32_t capacity = shelf->capacity + shelf->capacity / 2 + 2 * TRAY;
    uint8_t *records = allocate(capacity * record_size(listed));
    if (shelf->count > 0)
        memcpy(records, shelf->records, shelf->count * record_size(listed));
    shelf_free(listed, shelf);
    shelf->records = records;
    shelf->capacity = capacity;
    shelf->slot_count = capacity + capacity / 3;
    shelf->slots = allocate(shelf->slot_count * sizeof(uint32_t));
    for (uint32_t first = 0; first < shelf->count; first += LANES) {
        uint64_t hashes[LANES];
        const uint32_t count = MIN(shelf->count - first, LANES);
        for (uint32_t i = 0; i < count; i++) {
            State key;
            copy_key(listed, shelf, first + i, key);
            hashes[i] = key_first_hash(listed, key);
            __builtin_prefetch(&shelf->slots[first_slot(shelf, (uint32_t)hashes[i])]);
        }
        for (uint32_t i = 0; i < count; i++) {
            uint32_t slot = first_slot(shelf, (uint32_t)hashes[i]);
            while (shelf->slots[slot] != 0)
                slot = slot + 1 < shelf->slot_count ? slot + 1 : 0;
            shelf->slots[slot] = (uint32_t)tag_of(hashes[i]) << NUMBER_BITS | (first + i + 1);
        }
    }
}

/* The first slot from this one on that is free or has the tag. */
INLINE uint32_t probe(const Shelf *shelf, uint32_t slot, uint8_t tag)
{
    for (;; slot++) {
        slot = slot < shelf->slot_count ? slot : 0;
        if (shelf->slots[slot] == 0 || shelf->slots[slot] >> NUMBER_BITS == tag)
            return slot;
    }
}

INLINE bool has_key(const uint8_t *record, const uint64_t *key, size_t size)
{
    for (; size > 8; size -= 8, record += 8)
        if (load_word(record) != *key++)
            return false;
    return (load_word(record) ^ *key) << (64 - 8 * size) == 0;
}

INLINE void file_arrival(Shelf *shelf, size_t key_size, const Arrival *arrival, uint32_t slot)
{
    for (;; slot++) {
        slot = probe(shelf, slot, arrival->tag);
        const uint32_t number = (shelf->slots[slot] & NUMBER_MASK) - 1;
        if (shelf->slots[slot] == 0)
            break;
        uint8_t *record = shelf->records + number * (key_size + 1);
        if (!has_key(record, arrival->key, key_size))
            continue;
        if (number >= shelf->fresh && arrival->move < record[key_size])
            record[key_size] = arrival->move;
        return;
    }
    uint8_t *record = shelf->records + shelf->count++ * (key_size + 1);
    for (size_t done = 0; done < key_size; done += 8)
        store_word(record + done, arrival->key[done / 8]);
    record[key_size] = arrival->move;
    shelf->slots[slot] = (uint32_t)arrival->tag << NUMBER_BITS | shelf->count;
}

static Arrival *arrival_at(const Clerk *clerk, size_t shard, size_t number)
{
    return (Arrival *)(clerk->trays + (shard * TRAY + number) * clerk->arrival_size);
}

/* A shelf that is full drops its arrivals; the search then ends as too large. */
static void file_tray(Clerk *clerk, uint32_t shard)
{
    const Listed *listed = clerk->listing->listed;
    Shelf *shelf = &clerk->listing->shelves[shard];
    uint32_t slots[TRAY];
    pthread_mutex_lock(&shelf->lock);
    const uint32_t count = shelf->count + TRAY < MAX_SHARD_STATES ? clerk->counts[shard] : 0;
    if (shelf->count + count > shelf->capacity)
        grow(listed, shelf);
    for (uint32_t i = 0; i < count; i++) {
        slots[i] = first_slot(shelf, arrival_at(clerk, shard, i)->place);
        __builtin_prefetch(&shelf->slots[slots[i]]);
    }
    for (uint32_t i = 0; i < count; i++) {
        slots[i] = probe(shelf, slots[i], arrival_at(clerk, shard, i)->tag);
        const size_t number = shelf->slots[slots[i]] & NUMBER_MASK;
        __builtin_prefetch(shelf->records + number * record_size(listed) - (number > 0));
        __builtin_prefetch(shelf->records + (number - (number > 0)) * record_size(listed));
    }
    for (uint32_t i = 0; i < count; i++)
        file_arrival(shelf, listed->key_size, arrival_at(clerk, shard, i), slots[i]);
    pthread_mutex_unlock(&shelf->lock);
    clerk->counts[shard] = 0;
}

static void add_arrivals(Clerk *clerk, const Pack *states, const Lanes moves, uint32_t count)
{
    const Listed *listed = clerk->listing->listed;
    const Puzzle *puzzle = listed->numbering.puzzle;
    uint8_t *keys = (uint8_t *)pack_at(puzzle, clerk->packs, KEYS);
    uint8_t lanes[LANES + 1];
    uint32_t legal = 0;
    for (uint32_t l = 0; l < count; l++) {
        lanes[legal] = (uint8_t)l;
        legal += moves[l] != NO_MOVE;
    }
    if (legal > 0)
        listed_keys(listed, states, keys, pack_at(puzzle, clerk->packs, SCRATCH));
    for (size_t i = 0; i < legal; i++) {
        const uint8_t *key = keys + (size_t)lanes[i] * listed->key_pitch;
        const uint64_t hash = key_first_hash(listed, key);
        const uint32_t shard = hash_shard(hash);
        Arrival *arrival = arrival_at(clerk, shard, clerk->counts[shard]++);
        *arrival = (Arrival){(uint32_t)hash, tag_of(hash), moves[lanes[i]]};
        for (size_t done = 0; done < listed->key_size; done += 8)
            arrival->key[done / 8] = load_word(key + done);
        if (clerk->counts[shard] == TRAY)
            file_tray(clerk, shard);
    }
}

static Clerk clerk_create(Listing *listing)
{
    const Listed *listed = listing->listed;
    Clerk clerk = {.listing = listing,
                   .arrival_size = sizeof(Arrival) + round_up(listed->key_size, 8)};
    clerk.trays = allocated(malloc((size_t)SHARDS * TRAY * clerk.arrival_size));
    clerk.packs = allocated(packs_allocate(listed->numbering.puzzle, PACKS));
    return clerk;
}

static void clerk_finish(Clerk *clerk)
{
    for (uint32_t shard = 0; shard < SHARDS; shard++)
        if (clerk->counts[shard] > 0)
            file_tray(clerk, shard);
    free(clerk->trays);
    free(clerk->packs);
}

/* Unpacks up to LANES states of the last level, from `first` on. */
static void fetch_states(const Level *level, const Clerk *clerk, uint64_t first, uint32_t count)
{
    const Listed *listed = level->listing->listed;
    const Puzzle *puzzle = listed->numbering.puzzle;
    uint8_t *keys = (uint8_t *)pack_at(puzzle, clerk->packs, KEYS);
    for (uint32_t shard = 0, l = 0; l < count; shard++) {
        Shelf *shelf = &level->listing->shelves[shard];
        if (first + l >= level->ends[shard])
            continue;
        pthread_mutex_lock(&shelf->lock);
        for (; l < count && first + l < level->ends[shard]; l++)
            copy_key(listed, shelf, shelf->fresh - (uint32_t)(level->ends[shard] - first - l),
                     keys + (size_t)l * listed->key_pitch);
        pthread_mutex_unlock(&shelf->lock);
    }
    for (size_t l = count; l < LANES; l++)
        memcpy(keys + l * listed->key_pitch, keys, listed->key_pitch);
    listed_states(listed, keys, clerk->packs, pack_at(puzzle, clerk->packs, SCRATCH));
}

static uint64_t count_states(Listing *listing)
{
    uint64_t count = 0;
    for (Shelf *shelf = listing->shelves; shelf < listing->shelves + SHARDS; shelf++) {
        pthread_mutex_lock(&shelf->lock);
        count += shelf->count + TRAY < MAX_SHARD_STATES ? shelf->count : UINT64_MAX / 2 / SHARDS;
        pthread_mutex_unlock(&shelf->lock);
    }
    return count;
}

static void expand_stretch(void *context, uint64_t task)
{
    Level *level = context;
    const Puzzle *puzzle = level->listing->listed->numbering.puzzle;
    if (count_states(level->listing) > level->most)
        return;
    Clerk clerk = clerk_create(level->listing);
    const uint64_t end = MIN((task + 1) * STATES_PER_TASK, level->ends[SHARDS - 1]);
    for (uint64_t first = task * STATES_PER_TASK; first < end; first += LANES) {
        const uint32_t count = (uint32_t)MIN(end - first, LANES);
        fetch_states(level, &clerk, first, count);
        for (uint32_t way = 0; way < puzzle->move_count; way++) {
            Lanes moves;
            Pack *before = pack_at(puzzle, clerk.packs, BEFORE);
            puzzle->rules->undo(puzzle, clerk.packs, way, before, moves);
            add_arrivals(&clerk, before, moves, count);
        }
    }
    clerk_finish(&clerk);
}

/* Goal states, until there are enough for a pack. */
typedef struct {
    Clerk clerk;
    uint32_t count;
    uint64_t left;
} Goals;

static void flush_goals(Goals *goals)
{
    add_arrivals(&goals->clerk, goals->clerk.packs, (const Lanes){0}, goals->count);
    goals->count = 0;
}

static bool add_goal(void *context, const uint8_t *state)
{
    Goals *goals = context;
    pack_set(goals->clerk.listing->listed->numbering.puzzle, goals->clerk.packs, goals->count++,
             state);
    if (goals->count == LANES)
        flush_goals(goals);
    return goals->left-- > 0;
}

ListingEnd list_states(Listing *listing, Listed *listed, uint64_t most, const SearchPlan *plan)
{
    const Puzzle *puzzle = listed->numbering.puzzle;
    *listing = (Listing){.listed = listed};
    for (size_t shard = 0; shard < SHARDS; shard++)
        pthread_mutex_init(&listing->shelves[shard].lock, NULL);
    Goals goals = {.clerk = clerk_create(listing), .left = most};
    pack_fill(puzzle, goals.clerk.packs, puzzle->solved);
    visit_goal_states(puzzle, add_goal, &goals);
    flush_goals(&goals);
    clerk_finish(&goals.clerk);
    for (Level level = {.listing = listing, .most = most}; count_states(listing) <= most;) {
        uint64_t count = 0;
        for (size_t shard = 0; shard < SHARDS; shard++) {
            Shelf *shelf = &listing->shelves[shard];
            level.ends[shard] = count += shelf->count - shelf->fresh;
            shelf->fresh = shelf->count;
        }
        if (count == 0 || listing->depths > MAX_DEPTH)
            return count == 0 ? LISTING_DONE : LISTING_TOO_DEEP;
        listing->counts = allocated(realloc(listing->counts, (listing->depths + 1) * sizeof count));
        progress_show("%s: depth %u, %s states", plan->title, listing->depths,
                      count_text(count_states(listing)).text);
        listing->counts[listing->depths++] = count;
        run_tasks(plan->jobs, divide_up(count, STATES_PER_TASK), expand_stretch, &level);
    }
    return LISTING_TOO_LARGE;
}

void listing_free(Listing *listing)
{
    for (Shelf *shelf = listing->shelves; shelf < listing->shelves + SHARDS; shelf++) {
        shelf_free(listing->listed, shelf);
        pthread_mutex_destroy(&shelf->lock);
    }
    free(listing->counts);
    free(listing->pilots);
    free(listing->moves);
}
