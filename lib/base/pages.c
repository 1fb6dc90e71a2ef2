#include "lib/base/pages.h"

#include <sys/mman.h>

#include "lib/base/bits.h"

enum { SLACK = 64, HUGE_PAGE = 2 << 20 };

/* The kernel aligns a mapping to huge pages when its size is a multiple of one. */
static size_t mapped_size(size_t size)
{
    return size < HUGE_PAGE / 8 ? size + SLACK : round_up(size + SLACK, HUGE_PAGE);
}

void *pages_reserve(size_t size)
{
    void *pages = mmap(NULL, mapped_size(size), PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

void *pages_allocate(size_t size)
{
    void *pages = pages_reserve(size);
    if (pages)
        pages_expect_heavy_use(pages, size);
    return pages;
}

void pages_expect_heavy_use(void *pages, size_t size)
{
    madvise(pages, mapped_size(size), MADV_HUGEPAGE);
}

void pages_free(void *pages, size_t size)
{
    if (pages)
        munmap(pages, mapped_size(size));
}
