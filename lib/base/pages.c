#include "lib/base/pages.h"

#include <sys/mman.h>

#include "lib/base/bits.h"
#include "lib/base/system.h"

enum { SLACK = 64 };

/* The kernel aligns a mapping to huge pages when its size is a multiple of one. */
static size_t mapped_size(size_t size)
{
    return size < HUGE_PAGE / 8 ? size + SLACK : round_up(size + SLACK, HUGE_PAGE);
}

void *pages_reserve(size_t size)
{
    return system_map_zeros(mapped_size(size));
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
    system_prefer_huge_pages(pages, mapped_size(size));
}

void pages_free(void *pages, size_t size)
{
    if (pages)
        munmap(pages, mapped_size(size));
}
