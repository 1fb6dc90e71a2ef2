/* The one place that starts threads. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>

enum { MAX_JOBS = 256 };

uint32_t processors_available(void);

typedef void Task(void *context, uint64_t number);

/* Runs tasks 0 to count - 1, started in order, on up to `jobs` threads, this one included.
 * If the system grants fewer threads, those do all the work. */
void run_tasks(uint32_t jobs, uint64_t count, Task *task, void *context);

/* Lets the holders of tickets 0, 1, 2, ... through one at a time, in that order. */
typedef struct {
    _Alignas(64) _Atomic uint64_t serving;
    _Atomic uint32_t sleepers;
    pthread_mutex_t lock;
    pthread_cond_t changed;
} Turnstile;

#define TURNSTILE_INITIALIZER                                                                      \
    {                                                                                              \
        0, 0, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER                                  \
    }

/* Waits until every earlier ticket has left. */
void turnstile_enter(Turnstile *turnstile, uint64_t ticket);
void turnstile_leave(Turnstile *turnstile);

/* Locks a mutex that is often held, but not for long. */
void lock_eagerly(pthread_mutex_t *lock);
