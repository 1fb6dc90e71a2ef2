#include "gen/store/staged_file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lib/base/bits.h"
#include "lib/base/system.h"
#include "lib/cli/report.h"

static const int fatal_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGPIPE, SIGALRM};

static Path temporary;
static volatile sig_atomic_t temporary_exists;

static void remove_temporary(void)
{
    if (temporary_exists)
        unlink(temporary);
    temporary_exists = false;
}

static void end_by_signal(int number)
{
    remove_temporary();
    signal(number, SIG_DFL);
    raise(number);
}

static void guard_exits(sigset_t *guarded)
{
    sigemptyset(guarded);
    for (size_t i = 0; i < LENGTH(fatal_signals); i++) {
        sigaddset(guarded, fatal_signals[i]);
        if (signal(fatal_signals[i], end_by_signal) == SIG_IGN)
            signal(fatal_signals[i], SIG_IGN);
    }
    signal(SIGXFSZ, SIG_IGN); /* so that the write fails and says why */
    before_dying(remove_temporary);
}

bool staged_file_open(StagedFile *file, const char *path, Error *error)
{
    if (snprintf(temporary, sizeof temporary, "%s.XXXXXX", path) >= PATH_MAX)
        return FAIL(error, "%s: %s", path, strerror(ENAMETOOLONG));
    sigset_t guarded;
    sigset_t usual;
    guard_exits(&guarded);
    pthread_sigmask(SIG_BLOCK, &guarded, &usual);
    *file = (StagedFile){.path = path, .descriptor = mkstemp(temporary)};
    temporary_exists = file->descriptor >= 0;
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    if (file->descriptor < 0)
        return FAIL(error, "can't write %s: %s", path, strerror(errno));
    const mode_t mask = umask(0);
    umask(mask);
    fchmod(file->descriptor, 0666 & ~mask);
    return true;
}

void staged_file_write(StagedFile *file, uint64_t offset, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size && !file->failure;) {
        const ssize_t written = pwrite(file->descriptor, (const char *)bytes + done, size - done,
                                       (off_t)(offset + done));
        if (written < 0)
            file->failure = errno;
        else
            done += (size_t)written;
    }
    /* Lets the disk work while we compress, which leaves little for fsync. */
    system_start_writeback(file->descriptor, offset, size);
}

bool staged_file_commit(StagedFile *file, Error *error)
{
    if (!file->failure && (fsync(file->descriptor) != 0 || rename(temporary, file->path) != 0))
        file->failure = errno;
    temporary_exists = file->failure != 0;
    staged_file_discard(file);
    return !file->failure || FAIL(error, "can't write %s: %s", file->path, strerror(file->failure));
}

void staged_file_discard(StagedFile *file)
{
    close(file->descriptor);
    remove_temporary();
}
