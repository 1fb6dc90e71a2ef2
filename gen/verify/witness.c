#include "gen/verify/witness.h"

#include "gen/store/packer.h"
#include "lib/base/pages.h"
#include "lib/base/threads.h"
#include "lib/cli/report.h"

enum { BYTES_PER_TASK = 1 << 14 };

typedef struct {
    Packer packer;
    Plane *plane;
} Unslicing;

static void fill_stretch(void *context, uint64_t task)
{
    const Unslicing *job = context;
    const uint64_t offset = task * BYTES_PER_TASK;
    const size_t size = MIN(BYTES_PER_TASK, plane_size(&job->plane->entry) - offset);
    uint8_t bytes[BYTES_PER_TASK + 2 * sizeof(uint64_t)];
    packer_fill(&job->packer, offset, size, bytes);
    memcpy(job->plane->copy + offset, bytes, size);
}

void plane_of_search(Plane *plane, const Search *search, uint32_t width, uint32_t jobs)
{
    *plane =
        (Plane){.entry = {.width = (uint8_t)width, .entries = search->size * 8}, .complete = true};
    plane->values = plane->copy = allocated(pages_allocate(plane_size(&plane->entry)));
    Unslicing job = {
        {.width = plane->entry.width, .slices = &search->distance, .seen = search->seen}, plane};
    packer_start(&job.packer);
    run_tasks(jobs, divide_up(plane_size(&plane->entry), BYTES_PER_TASK), fill_stretch, &job);
}
