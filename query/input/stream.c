#include "query/input/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "lib/base/system.h"
#include "lib/base/text.h"
#include "lib/cli/report.h"
#include "query/input/utf16.h"

enum { PIPE_SIZE = 1 << 20, GZIP_ONLY = 16, PAUSE_MILLISECONDS = 100 };

typedef ssize_t Layer(Stream *stream, char *bytes, size_t room);

static ssize_t fail(Stream *stream, const char *cause)
{
    stream->failure = cause;
    return -1;
}

bool stream_open(Stream *stream, const char *path)
{
    *stream =
        (Stream){.descriptor = strcmp(path, "-") ? open(path, O_RDONLY | O_CLOEXEC) : STDIN_FILENO};
    if (stream->descriptor < 0)
        return fail(stream, strerror(errno)) == 0;
    /* A larger pipe means fewer switches between us and its writer; other files ignore this. */
    system_grow_pipe(stream->descriptor, PIPE_SIZE);
    return true;
}

void stream_close(Stream *stream)
{
    if (stream->descriptor > STDIN_FILENO)
        close(stream->descriptor);
    if (stream->zipped)
        inflateEnd(&stream->zip);
    free(stream->zipped);
    free(stream->wide);
}

static ssize_t read_raw(Stream *stream, char *bytes, size_t room)
{
    struct pollfd arrival = {.fd = stream->descriptor, .events = POLLIN};
    if (stream->tells_pause && poll(&arrival, 1, PAUSE_MILLISECONDS) == 0)
        return STREAM_PAUSED;
    for (;;) {
        const ssize_t size = read(stream->descriptor, bytes, room);
        if (size >= 0)
            return size;
        if (errno != EINTR && errno != EAGAIN)
            return fail(stream, strerror(errno));
        poll(&arrival, 1, -1);
    }
}

/* A first read that does not stop inside a signature, all of which start with no text's byte. */
static ssize_t read_opening(Stream *stream, Layer *layer, char *bytes, size_t room)
{
    ssize_t size = layer(stream, bytes, room);
    for (ssize_t more = size;
         more > 0 && size < 3 && (*bytes == 0x1F || (uint8_t)*bytes >= 0xEF);) {
        more = layer(stream, bytes + size, room - (size_t)size);
        size = more < 0 ? more : size + more;
    }
    return size;
}

static bool opens_with(const char *bytes, ssize_t size, const char *signature)
{
    return size >= (ssize_t)strlen(signature) && memcmp(bytes, signature, strlen(signature)) == 0;
}

/* Inflates what has arrived. gzread would wait for a full buffer, which hangs a coprocess. */
static bool inflate_some(Stream *stream)
{
    z_stream *zip = &stream->zip;
    for (; !stream->inside_member && zip->avail_in > 0 && *zip->next_in == 0; zip->avail_in--)
        zip->next_in++; /* padding after a member */
    stream->inside_member |= zip->avail_in > 0;
    const int status = inflate(zip, Z_SYNC_FLUSH);
    if (status == Z_STREAM_END) {
        stream->inside_member = false;
        inflateReset(zip);
    }
    return status == Z_OK || status == Z_STREAM_END || status == Z_BUF_ERROR;
}

static ssize_t read_gzip(Stream *stream, char *bytes, size_t room)
{
    z_stream *zip = &stream->zip;
    zip->next_out = (Bytef *)bytes;
    zip->avail_out = (uInt)room;
    while (!stream->failure) {
        if (!inflate_some(stream))
            stream->failure =
                "the gzip data is damaged, so earlier answers may be to damaged lines";
        if (zip->avail_out < room)
            return (ssize_t)(room - zip->avail_out);
        if (zip->avail_in > 0 || stream->failure)
            continue;
        const ssize_t size = read_raw(stream, (char *)stream->zipped, MAX_READ);
        if (size == 0 && stream->inside_member)
            return fail(stream, "the gzip data is cut short");
        if (size <= 0)
            return size;
        zip->next_in = stream->zipped;
        zip->avail_in = (uInt)size;
    }
    return -1;
}

static ssize_t read_unzipped(Stream *stream, char *bytes, size_t room)
{
    if (stream->zip_begun)
        return (stream->zipped ? read_gzip : read_raw)(stream, bytes, room);
    stream->zip_begun = true;
    const ssize_t size = read_opening(stream, read_raw, bytes, room);
    if (!opens_with(bytes, size, "\x1F\x8B"))
        return size;
    stream->zipped = memcpy(allocated(malloc(MAX_READ)), bytes, (size_t)size);
    stream->zip = (z_stream){.next_in = stream->zipped, .avail_in = (uInt)size};
    if (inflateInit2(&stream->zip, GZIP_ONLY + MAX_WBITS) != Z_OK)
        die("out of memory");
    return read_gzip(stream, bytes, room);
}

static ssize_t read_wide(Stream *stream, char *text, size_t room)
{
    for (;;) {
        const Conversion done =
            utf16_to_utf8(stream->wide, stream->wide_size, stream->big_endian, text, room);
        stream->wide_size -= done.read;
        memmove(stream->wide, stream->wide + done.read, stream->wide_size);
        if (done.written > 0)
            return (ssize_t)done.written;
        if (done.damaged)
            return fail(stream, "the UTF-16 text is damaged");
        const ssize_t size =
            read_unzipped(stream, stream->wide + stream->wide_size, MAX_READ - stream->wide_size);
        if (size == 0 && stream->wide_size > 0)
            return fail(stream, "the UTF-16 text is cut short");
        if (size <= 0)
            return size;
        stream->wide_size += (size_t)size;
    }
}

ssize_t stream_read(Stream *stream, char *text, size_t room)
{
    if (stream->begun)
        return (stream->wide ? read_wide : read_unzipped)(stream, text, room);
    stream->begun = true;
    const ssize_t size = read_opening(stream, read_unzipped, text, room);
    if (opens_with(text, size, "PK\3\4"))
        return fail(stream, "this is a zip archive or a spreadsheet; save it as CSV or text");
    if (opens_with(text, size, UTF8_BOM)) {
        memmove(text, text + 3, (size_t)size - 3);
        return size > 3 ? size - 3 : read_unzipped(stream, text, room);
    }
    if (!opens_with(text, size, "\xFF\xFE") && !opens_with(text, size, "\xFE\xFF"))
        return size;
    stream->big_endian = *text == '\xFE';
    stream->wide_size = (size_t)size - 2;
    stream->wide = memcpy(allocated(malloc(MAX_READ)), text + 2, stream->wide_size);
    return read_wide(stream, text, room);
}
