#include "query/input/source.h"

#include <unistd.h>

#include "lib/cli/report.h"

/* Some processors copy from the system's cache three times as slowly to a place that lies a few
 * bytes further into its page than the source does. */
enum { READ_ALIGNMENT = 4096 };

static bool open_next(Source *source)
{
    const char *path = *source->paths++;
    const bool standard = strcmp(path, "-") == 0;
    source->name = standard ? "stdin" : path;
    source->skipping = source->after_cr = false;
    source->partial_size = 0;
    if (standard && isatty(STDIN_FILENO))
        report("waiting for states: type one a line, and Ctrl-D to end");
    return stream_open(&source->stream, path);
}

/* Drops what is left of the line before: the rest of its end, or all of it if it was too long. */
static size_t drop_leftovers(Source *source, char *text, size_t size)
{
    size_t dropped = 0;
    for (; source->skipping && dropped < size; dropped++) {
        source->skipping = !ends_line(text[dropped]);
        source->after_cr = text[dropped] == '\r';
    }
    text[size] = '\0';
    if (size - dropped > (text[dropped] == '\r')) {
        dropped += source->after_cr ? rest_of_line_end(text + dropped) : 0;
        source->after_cr = false;
    }
    if (dropped > 0)
        memmove(text, text + dropped, size - dropped);
    return size - dropped;
}

/* Keeps the unfinished last line for the next chunk, unless it is too long already. */
static size_t cut_after_last_line(Source *source, char *text, size_t size)
{
    size_t whole = size;
    while (whole > 0 && !ends_line(text[whole - 1]) && size - whole <= MAX_LINE)
        whole--;
    source->skipping |= size - whole > MAX_LINE;
    if (size - whole > MAX_LINE) {
        source->partial_size = 0;
        text[size] = '\n';
        return size + 1;
    }
    /* A second CR may be an empty line or part of this line's end; the next byte will tell. */
    if (size > 0 && text[size - 1] == '\r' &&
        (size > 1 ? text[size - 2] == '\r' : source->after_cr))
        whole--;
    source->partial_size = size - whole;
    memcpy(source->partial, text + whole, size - whole);
    source->after_cr |= size > 0 && text[size - 1] == '\r';
    return whole;
}

/* Reads to `landing`, and puts the line that was unfinished before it. Returns what the stream last
 * did. A line that a failure cut short is not passed on. */
static ssize_t read_lines(Source *source, char *landing, Text *lines)
{
    ssize_t got;
    do {
        const size_t kept = source->partial_size;
        char *text = memcpy(landing - kept, source->partial, kept);
        size_t size = 0;
        got = stream_read(&source->stream, landing, MAX_READ);
        if (got > 0) {
            size =
                cut_after_last_line(source, text, drop_leftovers(source, text, kept + (size_t)got));
        } else if (got == 0 && kept > 0) {
            *landing = '\n';
            size = kept + 1;
        }
        text[size] = '\0';
        *lines = (Text){text, text + size};
    } while (got > 0 && text_is_empty(*lines));
    return got;
}

bool source_next(Source *source, Chunk *chunk)
{
    chunk->first = !source->name;
    if (chunk->first && !*source->paths)
        return false;
    char *landing = buffer_room(&chunk->memory, MAX_LINE + READ_ALIGNMENT + MAX_READ + 2);
    landing += MAX_LINE + -(uintptr_t)landing % READ_ALIGNMENT;
    chunk->text = (Text){landing, landing};
    *landing = '\0';
    const ssize_t got =
        chunk->first && !open_next(source) ? -1 : read_lines(source, landing, &chunk->text);
    chunk->paused = got == STREAM_PAUSED;
    chunk->last = got <= 0 && !chunk->paused;
    /* After a full read more is sure to be waiting, or the lines so far are plenty. */
    source->stream.tells_pause = source->tells_pauses && got > 0 && got < MAX_READ;
    chunk->name = source->name;
    chunk->file = source->files += chunk->first;
    chunk->failure = chunk->last ? source->stream.failure : NULL;
    if (chunk->last) {
        stream_close(&source->stream);
        source->name = NULL;
    }
    return true;
}
