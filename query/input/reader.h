/* From a chunk's text to a batch of records: by shape where that matches, else line by line. */
#pragma once

#include "query/input/framer.h"
#include "query/input/shape.h"

typedef struct {
    const Grammar *grammar;
    /* Learning costs more than parsing a line, so it grows rare while shapes keep changing. */
    uint32_t patience, records_until_learning;
    Shape shape;
} Reader;

void reader_start(Reader *reader, const Grammar *grammar);

/* Replaces the batch's records by the chunk's. */
void reader_read(Reader *reader, Framer *framer, const Chunk *chunk, Batch *batch);
