#pragma once

#include <time.h>

/* Seconds since some fixed moment. Setting the clock does not change it. */
static inline double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
