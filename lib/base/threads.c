#include "lib/base/threads.h"

#include <sched.h>

#include "lib/base/bits.h"
#include "lib/base/system.h"

enum { STACK_SIZE = 1 << 20 };

/* Most waits are shorter than falling asleep and waking up would take. */
enum { TRIES_BEFORE_SLEEP = 400 };

typedef struct {
    _Atomic uint64_t next;
    uint64_t count;
    Task *task;
    void *context;
} Queue;

uint32_t processors_available(void)
{
    const uint32_t processors = system_processors();
    return MIN(processors, (uint32_t)MAX_JOBS);
}

static void *drain(void *shared)
{
    Queue *queue = shared;
    for (uint64_t number; (number = queue->next++) < queue->count;)
        queue->task(queue->context, number);
    return NULL;
}

void run_tasks(uint32_t jobs, uint64_t count, Task *task, void *context)
{
    Queue queue = {.count = count, .task = task, .context = context};
    pthread_t threads[MAX_JOBS];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    uint32_t started = 0;
    while (started + 1 < MIN(jobs, count) &&
           pthread_create(&threads[started], &attributes, drain, &queue) == 0)
        started++;
    pthread_attr_destroy(&attributes);
    drain(&queue);
    while (started > 0)
        pthread_join(threads[--started], NULL);
}

void lock_eagerly(pthread_mutex_t *lock)
{
    for (uint32_t tries = 0; tries < TRIES_BEFORE_SLEEP; tries++) {
        if (pthread_mutex_trylock(lock) == 0)
            return;
        sched_yield();
    }
    pthread_mutex_lock(lock);
}

void turnstile_enter(Turnstile *turnstile, uint64_t ticket)
{
    for (uint32_t tries = 0; tries < TRIES_BEFORE_SLEEP; tries++) {
        if (turnstile->serving >= ticket)
            return;
        sched_yield();
    }
    pthread_mutex_lock(&turnstile->lock);
    turnstile->sleepers++;
    while (turnstile->serving < ticket)
        pthread_cond_wait(&turnstile->changed, &turnstile->lock);
    turnstile->sleepers--;
    pthread_mutex_unlock(&turnstile->lock);
}

void turnstile_leave(Turnstile *turnstile)
{
    turnstile->serving++;
    if (turnstile->sleepers == 0)
        return;
    pthread_mutex_lock(&turnstile->lock);
    pthread_cond_broadcast(&turnstile->changed);
    pthread_mutex_unlock(&turnstile->lock);
}
