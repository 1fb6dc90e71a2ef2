/* The fast parser. Most files write every record alike, so once the stages have read a good record,
 * a stencil is cut from it: its text, with holes for the cells and the free fields. Each record
 * that fits the stencil is one that the stages would read the same way, and is still validated. The
 * first that does not fit goes back to them. */
#pragma once

#include "lib/base/vector.h"
#include "query/input/batch.h"
#include "query/input/layout.h"

typedef enum {
    PATCH_FIXED,  /* up to 16 bytes, each a fixed character or a cell of one digit */
    PATCH_NUMBER, /* a cell of one digit or two, and up to 8 fixed characters after it */
    PATCH_FIELD,  /* a label, an answer, or a column that is ignored */
} PatchKind;

#define NO_PLACE UINT32_MAX

/* One stretch of a record's text. */
typedef struct {
    /* A byte's value is how far it is above `base`, or 0 if it equals `blank`, and is at most
     * `span`. */
    Vector base, blank, span;
    /* Among 16 cells, those that `is_given` marks are `least` plus the values at `sources`. */
    Vector sources, is_given, least;
    uint64_t text, mask; /* a number's fixed characters */
    PatchKind kind;
    Part role;      /* of a field; PARTS if it is ignored */
    uint32_t size;  /* of the fixed text */
    uint32_t place; /* in the record's states, of the number or the 16 cells; or NO_PLACE */
} Patch;

typedef struct {
    /* With up to 16 distinct pieces, a state is valid if its pieces' weights have the goal's sum.
     */
    Vector low_weights, high_weights, is_piece;
    uint32_t goal_sum; /* 0 if the puzzle has no weights */
    bool has_high_weights;
    bool has_mark;  /* the blank is not written 0 */
    uint32_t lines; /* in a record; 0 while there is no stencil */
    uint32_t size;  /* of a record, if all its patches are fixed; otherwise 0 */
    char delimiter;
    bool answer_takes_rest; /* of the line */
    uint8_t digits[256];    /* the value of each byte that may start a number; 255 for the others */
    Buffer patches;
} Stencil;

/* Cuts a stencil from the text of the batch's last record, which is good. It may find none. */
void stencil_cut(Stencil *stencil, const Schema *schema, const Layout *layout, Text record,
                 const Batch *batch);

/* Adds the records that fit to the batch, and moves the start of `text` past them. The text is
 * followed by a zero byte, and by a Buffer's slack. */
void stencil_read(const Stencil *stencil, const Schema *schema, Text *text, Batch *batch);

/* For stencil_read: the quickest way, for short records of fixed patches whose states are one
 * vector each. It writes up to `most` records, and stops a little before one that does not fit. */
size_t stencil_read_groups(const Stencil *stencil, const Schema *schema, const char *at,
                           size_t most, uint8_t *states);
