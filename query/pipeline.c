/* A job is the memory for one batch and its answers. Each thread goes round this loop:
 *
 *   1. It takes an idle job. There are at most two for each thread, so it may have to wait.
 *   2. Under the lock `claiming`, it draws the next ticket and claims that batch from the feed.
 *   3. Alone, it fills the batch and answers it.
 *   4. It puts the job on the finished list. Then, for as long as the list has the job whose ticket
 *      is `written`, it takes that job off, writes it, raises `written` and makes the job idle.
 *
 * So a batch that is ready before its turn is left to the thread that writes the one before it, and
 * a fast thread need not keep pace with a slow one.
 *
 * Both lists and `written` change only under `lock`. Hence:
 *
 * - One job is written at a time, and in order: only the job with ticket `written` can be taken off
 *   the list, and `written` rises only once that job has been written.
 * - No finished job is forgotten. It joins the list either before `written` reaches its ticket, and
 *   then the thread that raises `written` finds it; or after, and then its own thread does.
 * - Nothing hangs. A thread has its job before it draws a ticket, and with a ticket it waits only
 *   for lower tickets: in the feed, or to write early when its output is large. So the lowest
 * ticket not yet written never waits, and its job becomes idle for a thread that waits in step 1.
 */
#include "query/pipeline.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "lib/cli/report.h"
#include "query/respond.h"

enum { MANY_BOARDS = 20, RECORDS_WORTH_THREADS = 2048, RECORDS_WORTH_PROGRESS = 256 };

typedef struct Job {
    struct Job *next; /* in its list */
    void *slot;       /* the feed's */
    Batch batch;
    Responder responder;
} Job;

typedef struct {
    Turnstile output; /* follows `written`, for jobs that must write before they are finished */
    Session *session;
    const Feed *feed;

    pthread_mutex_t claiming;
    uint64_t tickets;

    pthread_mutex_t lock;
    pthread_cond_t has_idle_job;
    Job *idle, *finished;
    uint32_t jobs_to_make;
    uint64_t written;

    /* Only the thread that is writing uses the rest. */
    Tally tally;
    uint64_t records, bad_records, messages;
    const char *explained_file; /* the last whose columns a message has listed */
    bool failed, shows_progress;
} Pipeline;

static void report_faults(Pipeline *pipeline, const Batch *batch)
{
    for (size_t i = 0; i < batch_fault_count(batch); i++) {
        const Fault *fault = &batch_faults(batch)[i];
        pipeline->failed |= fault->kind != FAULT_NOTE;
        pipeline->bad_records += spoils_record(fault);
        if (spoils_record(fault) &&
            (pipeline->messages == MAX_MESSAGES ||
             (fault->kind == FAULT_COLUMNS && pipeline->explained_file == batch->file)))
            continue;
        pipeline->messages += spoils_record(fault);
        if (fault->kind == FAULT_COLUMNS)
            pipeline->explained_file = batch->file;
        if (fault->line > 0)
            report("%s:%" PRIu64 ": %s", batch->file, fault->line, fault_cause(batch, fault));
        else
            report("%s: %s", batch->file, fault_cause(batch, fault));
    }
}

static void write_job(Pipeline *pipeline, Job *job)
{
    Responder *responder = &job->responder;
    report_faults(pipeline, &job->batch);
    pipeline->records += job->batch.count;
    tally_add(&pipeline->tally, &responder->tally);
    responder->tally = (Tally){0};
    /* A small batch means that we are waiting for input, not working. */
    if (pipeline->shows_progress && job->batch.count >= RECORDS_WORTH_PROGRESS)
        progress_show("%s records answered", count_text(pipeline->records).text);
    output_finish(&responder->output);
}

static Job *make_job(Pipeline *pipeline)
{
    Job *job = allocated(calloc(1, sizeof *job));
    job->slot = allocated(calloc(1, MAX(pipeline->feed->slot_size, 1)));
    job->responder.session = pipeline->session;
    job->responder.output.order = &pipeline->output;
    return job;
}

static void free_job(const Pipeline *pipeline, Job *job)
{
    pipeline->feed->release(job->slot);
    free(job->slot);
    batch_free(&job->batch);
    responder_free(&job->responder);
    free(job);
}

/* The caller holds the lock for these three. */
static void make_idle(Pipeline *pipeline, Job *job)
{
    job->next = pipeline->idle;
    pipeline->idle = job;
    pthread_cond_signal(&pipeline->has_idle_job);
}

static Job *take_idle(Pipeline *pipeline)
{
    while (!pipeline->idle && pipeline->jobs_to_make == 0)
        pthread_cond_wait(&pipeline->has_idle_job, &pipeline->lock);
    Job *job = pipeline->idle;
    if (!job) {
        pipeline->jobs_to_make--;
        return make_job(pipeline);
    }
    pipeline->idle = job->next;
    return job;
}

static Job *take_due(Pipeline *pipeline)
{
    Job **link = &pipeline->finished;
    while (*link && (*link)->responder.output.ticket != pipeline->written)
        link = &(*link)->next;
    Job *job = *link;
    if (job)
        *link = job->next;
    return job;
}

/* Steps 2 and 3. False if the feed has ended. */
static bool answer_next(Pipeline *pipeline, Job *job)
{
    const Feed *feed = pipeline->feed;
    lock_eagerly(&pipeline->claiming);
    const uint64_t ticket = job->responder.output.ticket = pipeline->tickets;
    const bool claimed = feed->claim(feed->context, job->slot, ticket);
    pipeline->tickets += claimed;
    pthread_mutex_unlock(&pipeline->claiming);
    if (claimed) {
        feed->fill(feed->context, job->slot, ticket, &job->batch);
        respond(&job->responder, &job->batch);
    }
    return claimed;
}

/* Step 4. The caller holds the lock, which is released during each write. */
static void hand_in(Pipeline *pipeline, Job *job)
{
    job->next = pipeline->finished;
    pipeline->finished = job;
    while ((job = take_due(pipeline))) {
        pthread_mutex_unlock(&pipeline->lock);
        write_job(pipeline, job);
        lock_eagerly(&pipeline->lock);
        pipeline->written++;
        make_idle(pipeline, job);
    }
}

/* Goes round the loop until the feed ends, and returns false; or, if the thread works `alone`,
 * until the feed has proved worth more threads. */
static bool go_round(Pipeline *pipeline, bool alone)
{
    bool more = true;
    lock_eagerly(&pipeline->lock);
    while (more && !(alone && pipeline->records >= RECORDS_WORTH_THREADS)) {
        Job *job = take_idle(pipeline);
        pthread_mutex_unlock(&pipeline->lock);
        more = answer_next(pipeline, job);
        lock_eagerly(&pipeline->lock);
        if (more)
            hand_in(pipeline, job);
        else
            make_idle(pipeline, job);
    }
    pthread_mutex_unlock(&pipeline->lock);
    return more;
}

static void work(void *pipeline, uint64_t number)
{
    (void)number;
    go_round(pipeline, false);
}

static void report_verdicts(const Tally *tally, CheckMode mode, uint64_t errors)
{
    Error line = {.text = ""};
    for (Verdict verdict = 0; verdict < VERDICTS; verdict++)
        if (verdict != VERDICT_VALID || mode == CHECK_VALID)
            error_append(&line, "%" PRIu64 " %s, ", tally->verdicts[verdict],
                         verdict_names[verdict].text);
    report("%s%" PRIu64 " not graded", line.text, errors);
}

static int conclude(const Pipeline *pipeline)
{
    const Options *options = pipeline->session->options;
    const Tally *tally = &pipeline->tally;
    progress_clear();
    if (pipeline->bad_records > pipeline->messages)
        report("%" PRIu64 " more bad records, %" PRIu64 " in all",
               pipeline->bad_records - pipeline->messages, pipeline->bad_records);
    if (pipeline->session->schema.syntax.puzzle->has_blank && tally->unsolvable >= MANY_BOARDS &&
        !tally->solvable && !tally->stopped && !options->from_table)
        report("note: all %" PRIu64
               " boards are unsolvable; was another goal meant? --to sets it, as "
               "in --to blank-first",
               tally->unsolvable);
    if (options->check && !options->quiet && isatty(STDERR_FILENO))
        report_verdicts(tally, options->check_mode, pipeline->bad_records + tally->stopped);
    if (pipeline->failed || (tally->stopped && (options->quiet || options->check)))
        return EXIT_ERROR;
    return tally->stopped || (options->check ? tally->failed : options->quiet && tally->unsolvable)
               ? EXIT_NO
               : EXIT_SUCCESS;
}

int answer_feed(Session *session, const Feed *feed)
{
    const Options *options = session->options;
    /* A search spreads its boards over the threads itself. */
    const bool searches = solver_searches(session->solver) && session->need != NEED_NOTHING;
    const uint32_t threads = searches || options->svg ? 1 : options->jobs;
    Pipeline pipeline = {.output = TURNSTILE_INITIALIZER,
                         .session = session,
                         .feed = feed,
                         .claiming = PTHREAD_MUTEX_INITIALIZER,
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .has_idle_job = PTHREAD_COND_INITIALIZER,
                         .jobs_to_make = 2 * threads,
                         .shows_progress = !*options->states && session->need != NEED_NOTHING &&
                                           !isatty(STDOUT_FILENO)};
    if (pipeline.shows_progress || searches)
        progress_enable();
    if (go_round(&pipeline, true))
        run_tasks(threads, threads, work, &pipeline);
    for (Job *job; (job = pipeline.idle); free_job(&pipeline, job))
        pipeline.idle = job->next;
    if (options->svg)
        svg_finish(&session->svg);
    return conclude(&pipeline);
}
