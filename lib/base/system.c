/* The Makefile hides all but POSIX, so this file asks for the rest. */
#undef _XOPEN_SOURCE
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include "lib/base/system.h"

#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <unistd.h>

#if defined __APPLE__
#include <mach-o/dyld.h>
#elif defined __FreeBSD__
#include <sys/sysctl.h>
#endif

#include "lib/base/bits.h"

#ifndef MAP_NORESERVE
#define MAP_NORESERVE 0
#endif

/* Linux has had this since 5.14, but the C libraries' headers came later. */
#if defined __linux__ && !defined MADV_POPULATE_READ
#define MADV_POPULATE_READ 22
#endif

uint32_t system_processors(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (uint32_t)CPU_COUNT(&allowed);
#endif
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return (uint32_t)MAX(online, 1);
}

/* A missing file and the word "max" both mean no limit. */
static uint64_t read_limit(const char *path)
{
    char text[32] = "";
    FILE *file = fopen(path, "re");
    if (!file)
        return UINT64_MAX;
    const uint64_t limit = fgets(text, sizeof text, file) ? strtoull(text, NULL, 10) : 0;
    fclose(file);
    return limit ? limit : UINT64_MAX;
}

/* Every group above this one binds too. A container sees its own group at the top. */
static uint64_t nested_limit(const char *root, const char *mount, char *group, const char *file)
{
    uint64_t least = UINT64_MAX;
    for (char *end = strchr(group, '\0'); end; end = strrchr(group, '/')) {
        char path[PATH_MAX];
        *end = '\0';
        snprintf(path, sizeof path, "%s/sys/fs/cgroup%s%s/%s", root, mount, group, file);
        const uint64_t limit = read_limit(path);
        least = MIN(least, limit);
    }
    return least;
}

/* A line is NUMBER:CONTROLLERS:GROUP, and version 2 of control groups names no controller. */
static uint64_t membership_limit(const char *root, char *line)
{
    strsep(&line, ":");
    const char *controllers = strsep(&line, ":");
    char *group = strsep(&line, "\n");
    if (group && !*controllers)
        return nested_limit(root, "", group, "memory.max");
    if (group && strstr(controllers, "memory"))
        return nested_limit(root, "/memory", group, "memory.limit_in_bytes");
    return UINT64_MAX;
}

uint64_t system_group_memory_limit(const char *root)
{
    char text[PATH_MAX];
    snprintf(text, sizeof text, "%s/proc/self/cgroup", root);
    FILE *file = fopen(text, "re");
    uint64_t least = UINT64_MAX;
    while (file && fgets(text, sizeof text, file)) {
        const uint64_t limit = membership_limit(root, text);
        least = MIN(least, limit);
    }
    if (file)
        fclose(file);
    return least;
}

uint64_t system_memory_limit(void)
{
    const uint64_t physical = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    const uint64_t groups = system_group_memory_limit("");
    struct rlimit space = {.rlim_cur = RLIM_INFINITY};
    struct rlimit data = space;
    getrlimit(RLIMIT_AS, &space);
#ifdef __linux__
    /* Only Linux counts mapped memory as data. */
    getrlimit(RLIMIT_DATA, &data);
#endif
    return MIN(MIN(physical, groups), (uint64_t)MIN(space.rlim_cur, data.rlim_cur));
}

bool system_program_path(char *path)
{
#if defined __APPLE__
    char as_run[PATH_MAX];
    return _NSGetExecutablePath(as_run, &(uint32_t){sizeof as_run}) == 0 && realpath(as_run, path);
#elif defined __FreeBSD__
    const int name[] = {CTL_KERN, KERN_PROC, KERN_PROC_PATHNAME, -1};
    return sysctl(name, LENGTH(name), path, &(size_t){PATH_MAX}, NULL, 0) == 0;
#else
    const ssize_t length = readlink("/proc/self/exe", path, PATH_MAX - 1);
    path[MAX(length, 0)] = '\0';
    return length > 0;
#endif
}

bool system_random_seed(uint64_t *seed)
{
    return getentropy(seed, sizeof *seed) == 0;
}

void system_lock_file(int descriptor)
{
    flock(descriptor, LOCK_EX);
}

uint32_t system_terminal_width(int descriptor)
{
    struct winsize size;
    return ioctl(descriptor, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

void *system_map_zeros(size_t size)
{
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

static void advise(const void *bytes, size_t size, int advice)
{
    const uintptr_t into_page = (uintptr_t)bytes % (uintptr_t)sysconf(_SC_PAGESIZE);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): madvise takes no pointer to const */
    madvise((void *)((uintptr_t)bytes - into_page), into_page + size, advice);
}

void system_map_ahead(const void *bytes, size_t size)
{
#ifdef __linux__
    advise(bytes, size, MADV_POPULATE_READ);
#else
    advise(bytes, size, MADV_WILLNEED);
#endif
}

void system_release_pages(const void *bytes, size_t size)
{
    advise(bytes, size, MADV_DONTNEED);
}

#ifdef __linux__

void system_prefer_huge_pages(const void *pages, size_t size)
{
    advise(pages, size, MADV_HUGEPAGE);
}

void system_start_writeback(int descriptor, uint64_t offset, size_t size)
{
    sync_file_range(descriptor, (off_t)offset, (off_t)size, SYNC_FILE_RANGE_WRITE);
}

void system_grow_pipe(int descriptor, int size)
{
    fcntl(descriptor, F_SETPIPE_SZ, size);
}

#else

void system_prefer_huge_pages(const void *pages, size_t size)
{
    (void)pages, (void)size;
}

void system_start_writeback(int descriptor, uint64_t offset, size_t size)
{
    (void)descriptor, (void)offset, (void)size;
}

void system_grow_pipe(int descriptor, int size)
{
    (void)descriptor, (void)size;
}

#endif
