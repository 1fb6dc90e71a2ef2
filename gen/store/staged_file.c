#include "gen/store/staged_file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <libgen.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lib/base/bits.h"
#include "lib/base/system.h"
#include "lib/cli/report.h"

/* No file of a user's is likely to end so, as NAME.table.backup might with six letters alone. */
#define TEMPORARY_MARK ".gen-partial-"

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
        struct sigaction before;
        if (sigaction(fatal_signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(fatal_signals[i], &(struct sigaction){.sa_handler = end_by_signal}, NULL);
    }
    signal(SIGXFSZ, SIG_IGN); /* so that the write fails and says why */
    before_dying(remove_temporary);
}

/* A gen locks its temporary file, and the system lifts the lock however that gen ends. */
static bool lock(int descriptor, int command, short type)
{
    return fcntl(descriptor, command, &(struct flock){.l_type = type, .l_whence = SEEK_SET}) == 0;
}

void staged_files_sweep(const char *folder)
{
    DIR *files = opendir(folder);
    if (!files)
        return;
    for (const struct dirent *file; (file = readdir(files));) {
        if (fnmatch("*" TEMPORARY_MARK "??????", file->d_name, 0) != 0)
            continue;
        const int descriptor = openat(dirfd(files), file->d_name, O_RDONLY | O_NONBLOCK);
        if (descriptor < 0)
            continue;
        if (lock(descriptor, F_SETLK, F_RDLCK))
            unlinkat(dirfd(files), file->d_name, 0);
        close(descriptor);
    }
    closedir(files);
}

/* Another gen's sweep may come between making the file and locking it; then we make another. */
static int create_temporary(const char *path)
{
    for (;;) {
        if (snprintf(temporary, sizeof temporary, "%s" TEMPORARY_MARK "XXXXXX", path) >= PATH_MAX) {
            errno = ENAMETOOLONG;
            return -1;
        }
        const int descriptor = mkstemp(temporary);
        if (descriptor < 0 || !lock(descriptor, F_SETLKW, F_WRLCK) || access(temporary, F_OK) == 0)
            return descriptor;
        close(descriptor);
    }
}

bool staged_file_open(StagedFile *file, const char *path, Error *error)
{
    sigset_t guarded;
    sigset_t usual;
    guard_exits(&guarded);
    pthread_sigmask(SIG_BLOCK, &guarded, &usual);
    *file = (StagedFile){.path = path, .descriptor = create_temporary(path)};
    temporary_exists = file->descriptor >= 0;
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    if (file->descriptor < 0)
        return FAIL_WITH(error, ERROR_SYSTEM, "can't write %s: %s", path, strerror(errno));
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

/* Makes a new name outlast a power cut. Some file systems refuse, and the file is whole anyway. */
static void sync_folder_of(const char *path)
{
    Path copy;
    snprintf(copy, sizeof copy, "%s", path);
    const int folder = open(dirname(copy), O_RDONLY);
    if (folder < 0)
        return;
    fsync(folder);
    close(folder);
}

bool staged_file_commit(StagedFile *file, Error *error)
{
    if (!file->failure && (fsync(file->descriptor) != 0 || rename(temporary, file->path) != 0))
        file->failure = errno;
    temporary_exists = file->failure != 0;
    staged_file_discard(file);
    if (!file->failure)
        sync_folder_of(file->path);
    return !file->failure || FAIL_WITH(error, ERROR_SYSTEM, "can't write %s: %s", file->path,
                                       strerror(file->failure));
}

void staged_file_discard(StagedFile *file)
{
    close(file->descriptor);
    remove_temporary();
}
