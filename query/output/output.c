#include "query/output/output.h"

#include <errno.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#include "lib/cli/report.h"

void output_flush(Output *output)
{
    turnstile_enter(output->order, output->ticket);
    for (size_t done = 0; done < output->text.size;) {
        const ssize_t written =
            write(STDOUT_FILENO, output->text.bytes + done, output->text.size - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno == EINTR || errno == EAGAIN)
            poll(&(struct pollfd){.fd = STDOUT_FILENO, .events = POLLOUT}, 1, -1);
        else
            output_failed();
    }
    output->text.size = 0;
}

void output_finish(Output *output)
{
    output_flush(output);
    turnstile_leave(output->order);
}

void output_print(Output *output, const char *format, ...)
{
    enum { MOST = 512 };
    char *out = output_room(output, MOST);
    va_list arguments;
    va_start(arguments, format);
    const int size = vsnprintf(out, MOST, format, arguments);
    va_end(arguments);
    output_advance(output, out + MIN(MAX(size, 0), MOST - 1));
}
