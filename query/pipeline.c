/* Each thread takes a ticket and with it the next chunk, and then passes three turnstiles: to read,
 * to frame, and to write. Between them it works alone.
 *
 * Framing needs what the chunk before left unfinished. Where a record is a line, that is nothing,
 * so a thread frames its chunk early on that guess, and again only if the guess proves wrong.
 *
 * A chunk that is ready before its turn is left for the thread that writes the one before it, so
 * that a fast processor need not keep pace with a slow one. */
#include "query/pipeline.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "lib/cli/report.h"
#include "query/input/operands.h"
#include "query/input/reader.h"
#include "query/respond.h"

enum { MAX_MESSAGES = 20, MANY_BOARDS = 20, BYTES_WORTH_THREADS = 32 << 10 };

typedef struct Worker Worker;

typedef struct {
    Session *session;
    _Atomic uint64_t tickets;
    Worker *_Atomic ready[2 * MAX_JOBS]; /* by ticket; a thread has at most two */
    atomic_bool records_are_lines;
    Turnstile reading, framing, writing;
    Source source;    /* guarded by `reading` */
    Framer framer;    /* guarded by `framing` */
    uint64_t records; /* guarded by `framing` */
    /* The rest is guarded by `writing`. */
    Tally tally;
    uint64_t faults;
    bool failed, shows_progress;
} Pipeline;

struct Worker {
    Pipeline *pipeline;
    Chunk chunk;
    Batch batch;
    Responder responder;
    Framer guess;
    Reader reader;
};

static Worker *worker_create(Pipeline *pipeline)
{
    Worker *worker = allocated(aligned_alloc(_Alignof(Worker), sizeof *worker));
    memset(worker, 0, offsetof(Worker, guess));
    worker->pipeline = pipeline;
    worker->responder =
        (Responder){.session = pipeline->session, .output.order = &pipeline->writing};
    reader_start(&worker->reader, &pipeline->session->grammar);
    return worker;
}

static void worker_free(Worker *worker)
{
    buffer_free(&worker->chunk.text);
    batch_free(&worker->batch);
    responder_free(&worker->responder);
    free(worker);
}

static bool take_chunk(Worker *worker)
{
    Pipeline *pipeline = worker->pipeline;
    worker->responder.output.ticket = pipeline->tickets++;
    turnstile_enter(&pipeline->reading, worker->responder.output.ticket);
    const bool taken = source_next(&pipeline->source, &worker->chunk);
    turnstile_leave(&pipeline->reading);
    return taken;
}

static void frame_chunk(Worker *worker)
{
    Pipeline *pipeline = worker->pipeline;
    const bool guessed = pipeline->records_are_lines && !worker->chunk.first && !worker->chunk.last;
    if (guessed) {
        framer_start(&worker->guess, false);
        reader_read(&worker->reader, &worker->guess, &worker->chunk, &worker->batch);
    }
    turnstile_enter(&pipeline->framing, worker->responder.output.ticket);
    if (guessed && framer_is_settled(&pipeline->framer))
        framer_adopt(&pipeline->framer, &worker->guess, &worker->batch);
    else
        reader_read(&worker->reader, &pipeline->framer, &worker->chunk, &worker->batch);
    worker->batch.records_before = pipeline->records;
    pipeline->records += worker->batch.count;
    pipeline->records_are_lines = !pipeline->framer.unfinished.several_lines;
    turnstile_leave(&pipeline->framing);
}

static void report_faults(Pipeline *pipeline, const Chunk *chunk, const Batch *batch)
{
    for (size_t i = 0; i < batch_fault_count(batch); i++) {
        const Fault *fault = &batch_faults(batch)[i];
        pipeline->failed |= fault->kind != NOTE_HEADER;
        if (spoils_record(fault) && ++pipeline->faults > MAX_MESSAGES)
            continue;
        Error cause;
        fault_describe(&pipeline->session->grammar, fault, &cause);
        report("%s:%" PRIu64 ": %s", chunk->name, fault->line, cause.text);
    }
    pipeline->failed |= chunk->failure != NULL;
    if (chunk->failure)
        report("%s: %s", chunk->name, chunk->failure);
}

static void write_chunk(Worker *worker)
{
    Pipeline *pipeline = worker->pipeline;
    Responder *responder = &worker->responder;
    turnstile_enter(&pipeline->writing, responder->output.ticket);
    report_faults(pipeline, &worker->chunk, &worker->batch);
    pipeline->tally.solvable += responder->tally.solvable;
    pipeline->tally.unsolvable += responder->tally.unsolvable;
    pipeline->tally.not_optimal += responder->tally.not_optimal;
    responder->tally = (Tally){0};
    /* A small chunk means that we are waiting for input, not working. */
    if (pipeline->shows_progress && worker->chunk.text.size >= MAX_LINE)
        progress_show("%s records answered",
                      count_text(worker->batch.records_before + worker->batch.count).text);
    output_finish(&responder->output);
}

static void process_chunk(Worker *worker)
{
    Pipeline *pipeline = worker->pipeline;
    frame_chunk(worker);
    respond(&worker->responder, &worker->batch);
    uint64_t ticket = worker->responder.output.ticket;
    pipeline->ready[ticket % LENGTH(pipeline->ready)] = worker;
    while (pipeline->writing.serving == ticket &&
           (worker = atomic_exchange(&pipeline->ready[ticket++ % LENGTH(pipeline->ready)], NULL)))
        write_chunk(worker);
}

typedef struct {
    Pipeline *pipeline;
    Worker *first; /* holds a chunk already */
} Team;

static void work(void *context, uint64_t number)
{
    const Team *team = context;
    Turnstile *writing = &team->pipeline->writing;
    Worker *own[2] = {number == 0 ? team->first : worker_create(team->pipeline),
                      worker_create(team->pipeline)};
    uint64_t free_from[2] = {0, 0}; /* the ticket after the one that each has left to be written */
    if (number == 0)
        process_chunk(own[0]); /* no chunk is before it, so it is written at once */
    for (size_t turn = 0; take_chunk(own[turn]); turnstile_enter(writing, free_from[turn])) {
        free_from[turn] = own[turn]->responder.output.ticket + 1;
        process_chunk(own[turn]);
        turn ^= writing->serving < free_from[turn];
    }
    turnstile_enter(writing, MAX(free_from[0], free_from[1]));
    if (number > 0)
        worker_free(own[0]);
    worker_free(own[1]);
}

/* Threads start only once the input proves large. A search spreads its boards over them itself. */
static void process_files(Pipeline *pipeline, Worker *worker)
{
    const Session *session = pipeline->session;
    const uint32_t jobs = table_is_full(&session->file.table) ? session->options->jobs : 1;
    pipeline->source.paths = session->options->inputs;
    while (take_chunk(worker)) {
        if (pipeline->source.bytes_read >= BYTES_WORTH_THREADS) {
            run_tasks(jobs, jobs, work, &(Team){pipeline, worker});
            return;
        }
        process_chunk(worker);
    }
}

static int conclude(const Pipeline *pipeline)
{
    const Options *options = pipeline->session->options;
    const Tally *tally = &pipeline->tally;
    progress_clear();
    if (pipeline->faults > MAX_MESSAGES)
        report("%" PRIu64 " more bad records, %" PRIu64 " in all", pipeline->faults - MAX_MESSAGES,
               pipeline->faults);
    if (pipeline->session->frame.puzzle->sliding && tally->unsolvable >= MANY_BOARDS &&
        !tally->solvable)
        report("note: all %" PRIu64
               " boards are unsolvable; was another goal meant? --to sets it, as "
               "in --to blank-first",
               tally->unsolvable);
    if (pipeline->failed)
        return EXIT_ERROR;
    return (options->check ? tally->not_optimal : options->quiet && tally->unsolvable)
               ? EXIT_NO
               : EXIT_SUCCESS;
}

int answer_input(Session *session)
{
    const Options *options = session->options;
    static Pipeline pipeline = {.reading = TURNSTILE_INITIALIZER,
                                .framing = TURNSTILE_INITIALIZER,
                                .writing = TURNSTILE_INITIALIZER};
    pipeline.session = session;
    pipeline.shows_progress = !*options->states && !isatty(STDOUT_FILENO);
    if (pipeline.shows_progress || !table_is_full(&session->file.table))
        progress_enable();
    Worker *worker = worker_create(&pipeline);
    if (*options->states) {
        operands_to_chunk(&session->grammar, options->states, &worker->chunk);
        process_chunk(worker);
    } else {
        process_files(&pipeline, worker);
    }
    worker_free(worker);
    return conclude(&pipeline);
}
