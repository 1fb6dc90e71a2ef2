#include "gen/destination.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lib/base/system.h"

static bool make_writable_folder(char *folder, mode_t mode)
{
    for (char *slash = folder; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(folder, mode);
    }
    if (mkdir(folder, mode) != 0 && errno != EEXIST)
        return false;
    Path inside;
    return path_join(folder, ".", "", inside) && access(inside, W_OK | X_OK) == 0;
}

/* Takes the first folder that can be written to, unless query would stop at an earlier one. */
static bool choose_folder(const Folders *folders, Destination *destination, Error *error)
{
    const char *name = destination->claim.name;
    if (folders->count == 0)
        return FAIL(error, "there is no folder for tables: set HOME or SOLVETAB_DIR, or give -d");
    error_raise(error, ERROR_SYSTEM, "can't write tables to");
    for (uint32_t i = 0; i < folders->count; i++) {
        memcpy(destination->folder, folders->names[i], sizeof(Path));
        if (!path_join(destination->folder, name, TABLE_SUFFIX, destination->path) ||
            !path_join(destination->folder, name, TABLE_SUFFIX RECORD_SUFFIX, destination->record))
            return FAIL(error, "%s: the table's path is too long", name);
        /* The XDG specification asks for this mode. */
        if (make_writable_folder(destination->folder,
                                 folders->names[i] == folders->personal ? 0700 : 0777))
            return true;
        error_append(error, "%s %s (%s)", i ? " or" : "", destination->folder, strerror(errno));
        if (access(destination->path, F_OK) == 0) {
            error_append(error,
                         ", and query would find %s before a new table; give another name "
                         "with -o, or a folder with -d",
                         destination->path);
            break;
        }
    }
    return false;
}

bool choose_destination(Destination *destination, Error *error)
{
    const Claim *claim = &destination->claim;
    if (!destination->named && !is_plain_name(claim->name))
        return FAIL(error, "query would take the name %s for a file's; give another with -o",
                    claim->name);
    Folders folders;
    folders_list(&folders, claim->folder);
    if ((!destination->named && !may_take_name(claim, NULL, error)) ||
        !choose_folder(&folders, destination, error))
        return false;
    staged_files_sweep(destination->folder);
    return true;
}

/* The gen that held the lock may have replaced the record, and then the new one needs locking. */
static int lock_record(const char *path)
{
    for (struct stat locked, named;;) {
        const int lock = open(path, O_RDONLY | O_CREAT, 0666);
        system_lock_file(lock);
        if (fstat(lock, &locked) != 0 || (stat(path, &named) == 0 && named.st_ino == locked.st_ino))
            return lock;
        close(lock);
    }
}

static bool write_record(const char *path, const Encoder *record, Error *error)
{
    StagedFile file;
    if (!staged_file_open(&file, path, error))
        return false;
    staged_file_write(&file, 0, record->bytes, record->size);
    return staged_file_commit(&file, error);
}

/* Another gen may have taken the name during the build, so this asks again, and holds the record's
 * lock until the table and its record are both in place. */
bool commit_to_destination(const Destination *destination, Writer *writer, Error *error)
{
    const int lock = lock_record(destination->record);
    Encoder record = {0};
    const bool allowed = may_take_name(&destination->claim, &record, error) || destination->named;
    if (!allowed)
        staged_file_discard(&writer->file);
    const bool done = allowed && writer_commit(writer, error) &&
                      write_record(destination->record, &record, error);
    /* An empty record was made only to be locked. */
    if (!done && lseek(lock, 0, SEEK_END) == 0)
        unlink(destination->record);
    close(lock);
    free(record.bytes);
    return done;
}
