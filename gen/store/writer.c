#include "gen/store/writer.h"

#include <stdlib.h>

#include "gen/store/entries.h"
#include "lib/base/threads.h"
#include "lib/cli/report.h"

enum { MIN_TASKS = 16, MAX_TASK_BYTES = 4 << 20, DEFLATE_MEMORY_LEVEL = 7 };

typedef struct {
    Writer *writer;
    const PlaneEntry *plane;
    Packer packer;
    BlockEntry *directory;
    uint64_t blocks_per_task, tasks;
    Turnstile order;
} PlaneJob;

bool writer_open(Writer *writer, const char *path, const Contents *contents, Error *error)
{
    const Definition *definition = contents->definition;
    *writer = (Writer){.contents = *contents};
    writer->header = (FileHeader){.version = FORMAT_VERSION,
                                  .flags = definition->quarter ? FLAG_QUARTER : 0,
                                  .plane_count = contents->plane_count,
                                  .depth_count = contents->search ? contents->search->depths : 0,
                                  .goal_count = contents->search ? contents->layout->goals : 0,
                                  .layout_size = (uint32_t)contents->layout_size,
                                  .kept_moves_size = (uint32_t)strlen(definition->kept_moves) + 1,
                                  .definition_size = definition->size};
    memcpy(writer->header.magic, TABLE_MAGIC, sizeof writer->header.magic);
    writer->header.file_size = header_size(&writer->header);
    return staged_file_open(&writer->file, path, error);
}

/* Returns the end of the block, which it writes at `out`. */
static uint8_t *encode_block(const PlaneJob *job, z_stream *stream, uint64_t block, uint8_t *out)
{
    const uint64_t offset = block << job->plane->block_shift;
    const size_t size = MIN(1U << job->plane->block_shift, plane_size(job->plane) - offset);
    uint8_t entries[(1 << MAX_BLOCK_SHIFT) + sizeof(uint64_t)];
    packer_fill(&job->packer, offset, size, entries);
    if (job->plane->codec == CODEC_STORED)
        return mempcpy(out, entries, size);
    deflateReset(stream);
    stream->next_in = entries;
    stream->avail_in = (uInt)size;
    stream->next_out = out;
    stream->avail_out = 2U << job->plane->block_shift;
    if (deflate(stream, Z_FINISH) != Z_STREAM_END)
        die("zlib could not compress a block");
    return stream->next_out;
}

static void write_run(void *context, uint64_t task)
{
    PlaneJob *job = context;
    Writer *writer = job->writer;
    const uint64_t first = task * job->blocks_per_task;
    const uint64_t end = MIN(first + job->blocks_per_task, plane_block_count(job->plane));
    uint8_t *bytes = allocated(malloc(job->blocks_per_task * 2 << job->plane->block_shift));
    /* Repeats are rare in these planes: matching them gains little and is many times slower. */
    z_stream stream = {0};
    if (deflateInit2(&stream, 1, Z_DEFLATED, -MAX_WBITS, DEFLATE_MEMORY_LEVEL, Z_HUFFMAN_ONLY) !=
        Z_OK)
        die("out of memory");
    size_t size = 0;
    for (uint64_t block = first; block < end && !writer->file.failure; block++) {
        const uint8_t *start = bytes + size;
        const size_t length = (size_t)(encode_block(job, &stream, block, bytes + size) - start);
        size += length;
        job->directory[block] = (BlockEntry){size, block_checksum(block, start, length)};
    }
    deflateEnd(&stream);

    turnstile_enter(&job->order, task);
    const uint64_t offset = writer->header.file_size;
    writer->header.file_size += size;
    turnstile_leave(&job->order);

    for (uint64_t block = first; block < end; block++)
        job->directory[block].end += offset;
    staged_file_write(&writer->file, offset, bytes, size);
    free(bytes);
    progress_show("%s: writing plane %u of %u, %u%%", writer->contents.title,
                  writer->planes_written + 1, writer->header.plane_count,
                  (uint32_t)(100 * task / job->tasks));
}

void writer_add_plane(Writer *writer, PlaneEntry plane, const Slices *values, const uint8_t *seen)
{
    const uint64_t blocks = plane_block_count(&plane);
    PlaneJob job = {.writer = writer,
                    .plane = &plane,
                    .directory = allocated(calloc(blocks, sizeof(BlockEntry))),
                    .blocks_per_task = MIN(divide_up(blocks, MIN_TASKS),
                                           (uint64_t)MAX_TASK_BYTES >> plane.block_shift),
                    .order = TURNSTILE_INITIALIZER};
    job.tasks = divide_up(blocks, job.blocks_per_task);
    packer_start(&job.packer, plane.width, values, seen);
    plane.blocks_offset = writer->header.file_size;
    run_tasks(writer->contents.jobs, job.tasks, write_run, &job);
    plane.directory_offset = writer->header.file_size;
    writer->header.file_size += blocks * sizeof(BlockEntry);
    staged_file_write(&writer->file, plane.directory_offset, job.directory,
                      blocks * sizeof(BlockEntry));
    free(job.directory);
    writer->planes[writer->planes_written++] = plane;
}

bool writer_commit(Writer *writer, Error *error)
{
    const Contents *contents = &writer->contents;
    const size_t size = header_size(&writer->header);
    FileHeader *header = allocated(malloc(size));
    *header = writer->header;
    uint64_t *counts =
        mempcpy(header + 1, writer->planes, header->plane_count * sizeof(PlaneEntry));
    for (size_t goal = 0; goal < header->goal_count; goal++)
        for (size_t depth = 0; depth < header->depth_count; depth++)
            *counts++ = contents->search->counts[depth * header->goal_count + goal];
    char *text = mempcpy(counts, contents->layout, header->layout_size);
    text = mempcpy(text, contents->definition->kept_moves, header->kept_moves_size);
    memcpy(text, contents->definition->text, header->definition_size);
    header->checksum = header_checksum(header);
    staged_file_write(&writer->file, 0, header, size);
    free(header);
    return staged_file_commit(&writer->file, error);
}
