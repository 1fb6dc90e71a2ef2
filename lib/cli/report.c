#include "lib/cli/report.h"

#include <errno.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "lib/base/bits.h"
#include "lib/base/clock.h"
#include "lib/base/text.h"

#define INSTALLED_PREFIX "solvetab-"
#define ERASE_LINE "\r\033[K"

static struct {
    pthread_mutex_t lock;
    bool enabled, visible;
    double due;
} progress = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void (*last_task)(void);

static const char *program_path = "solvetab";

void set_program_path(const char *path)
{
    program_path = path;
}

const char *program_name(void)
{
    const char *slash = strrchr(program_path, '/');
    return slash ? slash + 1 : program_path;
}

const char *sibling_name(const char *program)
{
    static Error name;
    const bool installed = strstr(program_name(), INSTALLED_PREFIX) != NULL;
    Error sibling;
    error_set(&sibling, "%.*s%s%s", (int)(program_name() - program_path), program_path,
              installed ? INSTALLED_PREFIX : "", program);
    name.text[0] = '\0';
    error_append_word(&name, sibling.text);
    return name.text;
}

/* Writes `text` with control characters and stray bytes as \xNN. */
static void put_text(const char *text, FILE *stream)
{
    for (const char *end = text + strlen(text); text < end;) {
        const uint8_t byte = (uint8_t)*text;
        const uint32_t length = utf8_length(text, end);
        const bool control =
            byte < ' ' || byte == 0x7F || (byte == 0xC2 && (uint8_t)text[1] < 0xA0);
        if (length == 0 || control)
            fprintf(stream, "\\x%02X", (uint8_t)*text++);
        else
            text += fwrite(text, 1, length, stream) ? length : 1;
    }
}

/* One write for the whole line, so that programs that share a terminal do not mix theirs. */
PRINTF_LIKE(2, 0)
static void put_line(const char *before, const char *format, va_list arguments, const char *after)
{
    Error message;
    char line[5 * sizeof message.text] = "";
    vsnprintf(message.text, sizeof message.text, format, arguments);
    FILE *stream = fmemopen(line, sizeof line, "w");
    if (!stream) {
        fprintf(stderr, "%s: out of memory\n", program_name());
        return;
    }
    fprintf(stream, "%s%s: ", before, program_name());
    put_text(message.text, stream);
    fputs(after, stream);
    fclose(stream);
    fputs(line, stderr);
}

void report(const char *format, ...)
{
    progress_clear();
    va_list arguments;
    va_start(arguments, format);
    put_line("", format, arguments, "\n");
    va_end(arguments);
}

void before_dying(void clean_up(void))
{
    last_task = clean_up;
}

void die(const char *format, ...)
{
    if (last_task)
        last_task();
    progress_clear();
    fflush(stdout);
    va_list arguments;
    va_start(arguments, format);
    put_line("", format, arguments, "\n");
    va_end(arguments);
    _exit(EXIT_ERROR);
}

void *allocated(void *memory)
{
    if (!memory)
        die("out of memory");
    return memory;
}

void output_failed(void)
{
    if (errno != EPIPE)
        die("can't write to standard output: %s", strerror(errno));
    /* A reader that has left wants no message, but unfinished work is no success. */
    progress_clear();
    _exit(EXIT_ERROR);
}

int finish_output(int status)
{
    if (fflush(stdout) != 0 || ferror(stdout))
        output_failed();
    return status;
}

bool takes_escapes(int descriptor)
{
    const char *terminal = getenv("TERM");
    return !(terminal && strcmp(terminal, "dumb") == 0) && isatty(descriptor);
}

void progress_enable(void)
{
    progress.enabled = takes_escapes(STDERR_FILENO);
    progress.due = progress.enabled ? seconds_now() + 0.4 : 0;
}

void progress_show(const char *format, ...)
{
    if (!progress.enabled)
        return;
    pthread_mutex_lock(&progress.lock);
    if (seconds_now() >= progress.due) {
        progress.due = seconds_now() + 0.1;
        progress.visible = true;
        va_list arguments;
        va_start(arguments, format);
        put_line(ERASE_LINE, format, arguments, "");
        va_end(arguments);
    }
    pthread_mutex_unlock(&progress.lock);
}

void progress_clear(void)
{
    if (!progress.enabled)
        return;
    pthread_mutex_lock(&progress.lock);
    if (progress.visible)
        fputs(ERASE_LINE, stderr);
    progress.visible = false;
    pthread_mutex_unlock(&progress.lock);
}
