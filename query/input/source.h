/* Cuts the input files into chunks of whole lines. */
#pragma once

#include "lib/notation/text.h"
#include "query/buffer.h"
#include "query/input/stream.h"

enum { MAX_LINE = 64 << 10 };

typedef struct {
    Text text;     /* every line has its end, and a zero byte follows the last */
    Buffer memory; /* that holds it */
    const char *name;
    uint64_t file;    /* its file's number, from 1 */
    bool first, last; /* of its file */
    bool operands;
    bool paused;         /* it is empty, and says only that nothing has arrived for a while */
    const char *failure; /* why the file ends here, if not at its end */
} Chunk;

typedef struct {
    const char *const *paths; /* those left; ends with NULL */
    const char *name;         /* NULL between files */
    Stream stream;
    uint64_t files; /* begun so far */
    bool skipping;  /* the rest of a line that was too long */
    bool after_cr;
    bool tells_pauses;
    size_t partial_size;
    char partial[MAX_LINE];
} Source;

/* Waits only while no whole line has arrived, and no pause is to be told. False when all files have
 * ended. */
bool source_next(Source *source, Chunk *chunk);

INLINE bool ends_line(char byte)
{
    return byte == '\n' || byte == '\r';
}

/* How many bytes at `next` belong to the line end that began with a CR: an LF, or the CR and LF
 * that follow where a program wrote CRLF and Windows added a CR of its own. */
INLINE size_t rest_of_line_end(const char *next)
{
    return next[0] == '\n' ? 1 : next[0] == '\r' && next[1] == '\n' ? 2 : 0;
}

/* The start of the next line, given where a line end begins. */
INLINE const char *after_line_end(const char *end)
{
    return end + 1 + (*end == '\r' ? rest_of_line_end(end + 1) : 0);
}
