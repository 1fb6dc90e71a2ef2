/* A file's text as UTF-8: gunzipped if it is gzip, and converted if it declares UTF-16. */
#pragma once

#include <stdint.h>
#include <sys/types.h>
#include <zlib.h>

#include "lib/base/error.h"

/* No read may ask for more. */
enum { MAX_READ = 128 << 10 };

enum { STREAM_PAUSED = -2 };

typedef struct {
    int descriptor;
    bool begun, zip_begun;
    bool tells_pause; /* the next read gives up if nothing arrives for a tenth of a second */
    uint8_t *zipped;  /* NULL unless the file is gzip */
    z_stream zip;
    bool inside_member;
    char *wide; /* NULL unless the text is UTF-16 */
    size_t wide_size;
    bool big_endian;
    const char *failure;
} Stream;

/* "-" is standard input. Close the stream even after a failure. */
bool stream_open(Stream *stream, const char *path);

/* Waits only while there is nothing to return. 0 at the end; -1 with `failure` set; or
 * STREAM_PAUSED. */
ssize_t stream_read(Stream *stream, char *text, size_t room);

void stream_close(Stream *stream);
