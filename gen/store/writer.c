#include "gen/store/writer.h"

#include <stdlib.h>

#include "lib/base/pages.h"
#include "lib/base/threads.h"
#include "lib/cli/report.h"
#include "lib/table/stored_puzzle.h"

enum { MIN_TASKS = 16, MAX_TASK_BYTES = 4 << 20, DEFLATE_MEMORY_LEVEL = 7 };

typedef struct {
    Turnstile order;
    Writer *writer;
    const PlaneEntry *plane;
    const Packer *packer;
    BlockEntry *directory;
    uint64_t blocks_per_task, tasks;
    uint8_t *held; /* the last bytes so far, which are not written yet */
    size_t held_size;
} PlaneJob;

bool writer_open(Writer *writer, const char *path, const char *title, uint32_t plane_count,
                 uint32_t jobs, Error *error)
{
    *writer = (Writer){.title = title, .jobs = jobs};
    writer->header = (FileHeader){.signature.version = USUAL_VERSION, .plane_count = plane_count};
    memcpy(writer->header.signature.magic, TABLE_MAGIC, sizeof writer->header.signature.magic);
    writer->size = header_size(&writer->header);
    return staged_file_open(&writer->file, path, error);
}

/* Returns the end of the block, which it writes at `out`. */
static uint8_t *encode_block(const PlaneJob *job, z_stream *stream, uint64_t block, uint8_t *out)
{
    const uint64_t offset = block << job->plane->block_shift;
    const size_t size = MIN(1U << job->plane->block_shift, plane_size(job->plane) - offset);
    uint8_t entries[(1 << MAX_BLOCK_SHIFT) + 2 * sizeof(uint64_t)];
    packer_fill(job->packer, offset, size, entries);
    if (job->plane->codec == CODEC_STORED)
        return (uint8_t *)memcpy(out, entries, size) + size;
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
    uint8_t *room =
        allocated(malloc(HUGE_PAGE + (job->blocks_per_task * 2 << job->plane->block_shift)));
    uint8_t *bytes = room + HUGE_PAGE;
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

    /* Only whole huge pages are written, and the rest is held for the next task. The system then
     * caches the file in such pages, which makes look-ups all over it twice as fast. */
    turnstile_enter(&job->order, task);
    const uint64_t offset = writer->size;
    const size_t taken = job->held_size;
    const size_t left = MIN((offset + size) % HUGE_PAGE, taken + size);
    memcpy(bytes - taken, job->held, taken);
    memcpy(job->held, bytes + size - left, left);
    job->held_size = left;
    writer->size += size;
    turnstile_leave(&job->order);

    for (uint64_t block = first; block < end; block++)
        job->directory[block].end += offset;
    staged_file_write(&writer->file, offset - taken, bytes - taken, taken + size - left);
    free(room);
    progress_show("%s: writing plane %u of %u, %u%%", writer->title, writer->planes_written + 1,
                  writer->header.plane_count, (uint32_t)(100 * task / job->tasks));
}

void writer_add_plane(Writer *writer, PlaneEntry plane, Packer packer)
{
    packer.width = plane.width;
    packer.entries = plane.entries;
    packer_start(&packer);
    const uint64_t blocks = plane_block_count(&plane);
    PlaneJob job = {.writer = writer,
                    .plane = &plane,
                    .packer = &packer,
                    .directory = allocated(calloc(blocks, sizeof(BlockEntry))),
                    .blocks_per_task = MIN(divide_up(blocks, MIN_TASKS),
                                           (uint64_t)MAX_TASK_BYTES >> plane.block_shift),
                    .order = TURNSTILE_INITIALIZER,
                    .held = allocated(malloc(HUGE_PAGE))};
    job.tasks = divide_up(blocks, job.blocks_per_task);
    plane.blocks_offset = writer->size;
    run_tasks(writer->jobs, job.tasks, write_run, &job);
    staged_file_write(&writer->file, writer->size - job.held_size, job.held, job.held_size);
    free(job.held);
    plane.directory_offset = writer->size;
    writer->size += blocks * sizeof(BlockEntry);
    staged_file_write(&writer->file, plane.directory_offset, job.directory,
                      blocks * sizeof(BlockEntry));
    free(job.directory);
    writer->planes[writer->planes_written++] = plane;
}

void writer_describe(Writer *writer, const Description *description)
{
    const Definition *variant = description->variant;
    const double states = (double)description->census.states;
    size_t size;
    uint8_t *puzzle = allocated(puzzle_encode(description->puzzle, &size));
    Encoder bytes = {.failed = description->method_bytes->failed};
    encode_number(&bytes, description->method, 1);
    encode_number(
        &bytes,
        (variant->quarter ? FLAG_QUARTER : 0U) | (variant->multi_tile ? FLAG_MULTI_TILE : 0U), 1);
    encode_number(&bytes, description->census.certainty, 1);
    encode_bytes(&bytes, &states, sizeof states);
    encode_section(&bytes, variant->kept_moves, strlen(variant->kept_moves) + 1);
    encode_section(&bytes, puzzle, size);
    encode_bytes(&bytes, description->method_bytes->bytes, description->method_bytes->size);
    free(puzzle);

    z_stream stream = {.next_in = bytes.bytes, .avail_in = (uInt)bytes.size};
    if (bytes.failed || deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, -MAX_WBITS,
                                     DEFLATE_MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK)
        die("out of memory");
    stream.avail_out = (uInt)deflateBound(&stream, bytes.size);
    uint8_t *stored = stream.next_out = allocated(malloc(stream.avail_out));
    if (deflate(&stream, Z_FINISH) != Z_STREAM_END)
        die("zlib could not compress the description");
    writer->header.description_size = (uint32_t)bytes.size;
    writer->header.stored_size = (uint32_t)stream.total_out;
    writer->header.stored_checksum = (uint32_t)crc32_z(0, stored, stream.total_out);
    staged_file_write(&writer->file, writer->size, stored, stream.total_out);
    writer->size += stream.total_out;
    deflateEnd(&stream);
    free(stored);
    free(bytes.bytes);
}

bool writer_commit(Writer *writer, Error *error)
{
    const size_t size = header_size(&writer->header);
    FileHeader *header = allocated(malloc(size));
    *header = writer->header;
    header->signature.file_size = writer->size;
    memcpy(header + 1, writer->planes, header->plane_count * sizeof(PlaneEntry));
    header->signature.checksum = header_checksum(&header->signature, size);
    staged_file_write(&writer->file, 0, header, size);
    free(header);
    return staged_file_commit(&writer->file, error);
}
