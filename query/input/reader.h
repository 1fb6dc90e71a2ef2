/* From a chunk's text to a batch of records. The stages run one way:
 *
 *   stream, source   bytes, to chunks of whole lines
 *   settle, top      the file's layout, from its first lines
 *   lines, fields    a line, to the label, state, goal and answer on it
 *   parse            those, to cells and states
 *   records          lines, to records: grids and pairs
 *
 * A stencil reads the records that are written like the one before, with the same result. */
#pragma once

#include "query/input/records.h"
#include "query/input/source.h"
#include "query/input/stencil.h"

/* What one chunk of a file leaves for the next. */
typedef struct {
    Buffer held; /* lines that can't be read until more have arrived */
    Progress progress;
} Carry;

/* What one thread keeps. All zeros will do, but for the schema. */
typedef struct {
    const Schema *schema;
    uint64_t file; /* that the stencil was cut from */
    /* Cutting a stencil costs more than reading a line, so it grows rare while none fits for long.
     */
    uint32_t patience, records_until_cut;
    Stencil stencil;
} Reader;

/* Replaces the batch's records by the chunk's. */
void reader_read(Reader *reader, Carry *carry, const Chunk *chunk, Batch *batch);

void reader_free(Reader *reader);

/* Whether the next chunk reads the same as it would after any other such chunk of the file. */
INLINE bool carries_nothing(const Carry *carry)
{
    return carry->progress.layout.holds_to == SETTLED && carry->held.size == 0 &&
           is_between_records(&carry->progress.pending);
}
