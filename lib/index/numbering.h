/* A numbering gives each state of a puzzle its own entry in a table.
 *
 * An entry has a row and a column. Where it can, a numbering chooses them so that a move takes all
 * the states of a row to one other row and only shuffles their columns, by one of a few maps. gen's
 * speed rests on that, as it can then search whole rows as bitmaps.
 *
 * A small board is numbered once for each cell that the goal's blank may be in, its home. Each home
 * has a run of rows. Every other puzzle has one run. */
#pragma once

#include "lib/base/bytes.h"
#include "lib/puzzle/pack.h"

enum { MAX_COLUMNS = UINT16_MAX - 7, ROW = 0, COLUMN = 1 };

/* How many packs a numbering's functions may use as `scratch`. */
enum { NUMBERING_SCRATCH = 3 };

/* The numbers are those of the table format. */
typedef enum {
    NUMBERING_ORBITS = 1,
    NUMBERING_COSETS = 3,
    NUMBERING_LISTED = 4,
    NUMBERING_PRODUCT = 5
} NumberingCode;

/* The entries of LANES states. */
typedef struct {
    _Alignas(LANES) uint32_t at[2][LANES]; /* by ROW and COLUMN; both 0 unless `placed` */
    Lanes placed; /* 0 where the state has no entry, which proves it unsolvable */
} Places;

typedef struct Numbering Numbering;

typedef struct {
    NumberingCode code;

    /* `homes` is NULL where the goal is the puzzle's own. */
    void (*rank)(const Numbering *numbering, const Pack *states, const uint8_t *homes,
                 Places *places, Pack *scratch);

    /* The other way; it also gives the `homes`. It is NULL if the numbering keeps no record of its
     * states. Such a numbering places unsolvable states too, in the entries of others. */
    void (*unrank)(const Numbering *numbering, const Places *places, Pack *states, Lanes homes,
                   Pack *scratch);

    /* Takes states in column 0, and the places that a move takes them to. Gives for each a key, not
     * 0, which is the same only for rows whose columns the move shuffles alike. */
    void (*map_keys)(const Numbering *numbering, const Pack *states, uint32_t move,
                     const Places *moved, uint64_t *keys, Pack *scratch);

    /* Writes what the kind's `decode` function needs, beside the puzzle. */
    void (*encode)(const Numbering *numbering, Encoder *encoder);

    /* NULL, or frees what is not in the arena. */
    void (*release)(Numbering *numbering);
} NumberingKind;

/* Each kind's own structure starts with this one. */
struct Numbering {
    Arena arena; /* holds the numbering itself */
    const NumberingKind *kind;
    const Puzzle *puzzle;
    uint32_t runs, rows_per_run, columns;
    uint32_t stride;    /* entries from one row to the next */
    uint32_t map_count; /* the most keys that `map_keys` gives; 0 if the rows are not worth using */
    bool was_listed;    /* format version 2 lacks this numbering, and lists such states instead */
};

/* Returns a zeroed structure of this size, or NULL when out of memory. */
void *numbering_create(const NumberingKind *kind, const Puzzle *puzzle, size_t size);
void numbering_free(Numbering *numbering);

INLINE uint32_t numbering_rows(const Numbering *numbering)
{
    return numbering->runs * numbering->rows_per_run;
}

INLINE uint64_t numbering_entries(const Numbering *numbering)
{
    return (uint64_t)numbering_rows(numbering) * numbering->stride;
}

/* The states of one run. */
INLINE uint64_t numbering_size(const Numbering *numbering)
{
    return (uint64_t)numbering->rows_per_run * numbering->columns;
}

INLINE void places_to_entries(const Numbering *numbering, const Places *places, uint64_t *entries)
{
    const uint32_t stride = numbering->stride;
    EACH_LANE (l)
        entries[l] = (uint64_t)places->at[ROW][l] * stride + places->at[COLUMN][l];
}

INLINE void places_clear_unplaced(Places *places)
{
    EACH_LANE (l) {
        const uint32_t placed = (uint32_t)(int32_t)(int8_t)places->placed[l];
        places->at[ROW][l] &= placed;
        places->at[COLUMN][l] &= placed;
    }
}

/* Gives the entries of a pack. `placed` may be NULL. */
void numbering_rank(const Numbering *numbering, const Pack *states, const uint8_t *homes,
                    uint64_t *entries, uint8_t *placed, Pack *scratch);

/* Gives the states of LANES entries. */
void numbering_unrank(const Numbering *numbering, const uint64_t *entries, Pack *states,
                      Lanes homes, Pack *scratch);

/* Sets `*quotients` to value / divisor and the values to what remains. */
INLINE void lanes_divide(uint32_t *values, uint32_t divisor, uint32_t *quotients)
{
    /* Vectors divide only reals, and convert only signed numbers. Adding a half keeps the product
     * clear of the whole numbers, where rounding would matter. */
    if (divisor == 1) {
        memcpy(quotients, values, LANES * sizeof *values);
        memset(values, 0, LANES * sizeof *values);
        return;
    }
    const double reciprocal = 1.0 / divisor;
    EACH_LANE (l) {
        const double value = (int32_t)(values[l] ^ 0x80000000) + 2147483648.5;
        quotients[l] = (uint32_t)(int32_t)(value * reciprocal);
        values[l] -= quotients[l] * divisor;
    }
}

/* Fills in each lane's goal from its home: the solved tiles in their order, around the blank. */
void goals_at_homes(const Puzzle *puzzle, const Lanes homes, Pack *goals);
