/* The fast parser. Most files write every record alike, so once the general parser has read one,
 * its shape, the text around its cells, matches those that follow. Each is still validated. */
#pragma once

#include "query/input/batch.h"

enum { MAX_GAP = 16, VECTOR = 16, MAX_VECTORS = 8 };

/* The text before a cell, or after the last. */
typedef struct {
    uint64_t text[MAX_GAP / 8], mask[MAX_GAP / 8];
    size_t size;
} Gap;

/* What one vector of a record's text must be, where every cell is a single character. */
typedef struct {
    _Alignas(VECTOR) uint8_t low[VECTOR];
    uint8_t span[VECTOR];     /* how far above `low` the byte may be */
    uint8_t zero[VECTOR];     /* a byte that counts as `low` */
    uint8_t cells[2][VECTOR]; /* for each state and cell, its byte in this vector */
} Stencil;

typedef struct {
    uint32_t lines; /* in a record; 0 while no shape is known */
    uint32_t size;  /* of a record without its label, if the stencils apply; otherwise 0 */
    char blank;
    Stencil stencils[MAX_VECTORS];
    Gap gaps[2 * MAX_CELLS + 1];
} Shape;

/* Learns from the text of a good record. It may find no shape. */
void shape_learn(Shape *shape, const Grammar *grammar, Text text, Text label);

/* Adds the records that match to the batch, and returns where they end. `text` is followed by a
 * zero byte, and by slack for wide loads. */
const char *shape_read(const Shape *shape, const Grammar *grammar, Text text, Batch *batch);

/* shape_read's two ways. Each adds up to `most` records, an even number, and returns how many. */
uint32_t shape_read_portable(const Shape *shape, const Grammar *grammar, Text *text, Batch *batch,
                             uint8_t *rows, uint32_t most);
uint32_t shape_read_vector(const Shape *shape, const Grammar *grammar, Text *text, Batch *batch,
                           uint8_t *rows, uint32_t most);

/* Finds the end of a label that the general parser would read as it stands; NULL for any other. */
INLINE const char *plain_label_end(const Shape *shape, const char *start)
{
    static const bool special[256] = {[0] = 1,   ['\t'] = 1, ['\n'] = 1, ['\r'] = 1, ['"'] = 1,
                                      ['#'] = 1, [','] = 1,  [';'] = 1,  ['|'] = 1};
    enum { MAX_PLAIN_LABEL = 256 };
    const char separator = (char)shape->gaps[0].text[0];
    /* Where a line is less than a record, words after a space might be read as cells. */
    const int space = shape->lines > 1 ? ' ' : separator;
    const char *at = start;
    while (!special[(uint8_t)*at] && *at != separator && *at != space)
        at++;
    return at > start && at < start + MAX_PLAIN_LABEL && *start != ' ' && at[-1] != ' ' ? at : NULL;
}
