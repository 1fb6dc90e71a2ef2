/* Large zeroed arrays that cost memory only where they are touched. */
#pragma once

#include <stddef.h>

enum { HUGE_PAGE = 2 << 20 };

/* Returns NULL when out of memory. A few bytes past the end may be read. */
void *pages_reserve(size_t size);

/* As pages_reserve, for an array that will be used all over. */
void *pages_allocate(size_t size);

/* Asks for huge pages, which make random access faster and the first touch slower. */
void pages_expect_heavy_use(void *pages, size_t size);

void pages_free(void *pages, size_t size);
