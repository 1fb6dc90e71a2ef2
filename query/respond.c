#include "query/respond.h"

#include "lib/cli/report.h"
#include "query/output/grade.h"
#include "query/solve/every.h"

enum { MAX_SOLUTION_WORDS = 1 << 16, BOARDS_PER_SEARCH = 1024 };

/* A stretch of a batch, and its answers. */
typedef struct {
    Responder *responder;
    const Batch *batch;
    uint32_t first, end;
    Answers answers;
    const Fault *fault, *faults_end; /* those not yet passed */
} Stretch;

/* The next bad record, or the stretch's end. */
static uint32_t next_bad(Stretch *stretch)
{
    while (stretch->fault < stretch->faults_end && !spoils_record(stretch->fault))
        stretch->fault++;
    return stretch->fault < stretch->faults_end ? MIN(stretch->fault->record, stretch->end)
                                                : stretch->end;
}

static void put_bad(Stretch *stretch)
{
    const Session *session = stretch->responder->session;
    print_bad_record(&session->printer, stretch->batch, stretch->fault->record,
                     fault_cause(stretch->batch, stretch->fault), &stretch->responder->output);
    stretch->fault++;
}

static void put_one(const Stretch *stretch, uint32_t record, const Answers *answer)
{
    Responder *responder = stretch->responder;
    const Session *session = responder->session;
    const uint8_t *states = batch_states(stretch->batch, record);
    print_answers(&session->printer, stretch->batch, record, 1, answer, &responder->output);
    if (session->options->show)
        show_solution(&session->printer, &session->screen, states, answer, &responder->output);
    if (!session->options->check)
        return;
    const Paper paper = {frame_start_of(&session->frame, states),
                         frame_goal_of(&session->frame, states), *answer->distances,
                         batch_text(stretch->batch, &stretch->batch->answers, record)};
    responder->tally.not_optimal +=
        !grade(&session->move_reader, &paper, session->options->quiet ? NULL : &responder->output);
}

static void put_solution(void *context, uint32_t number, const Answers *answer)
{
    const Stretch *run = context;
    put_one(run, run->first + number, answer);
}

INLINE void count_solvable_body(const int32_t *distances, uint32_t count, Tally *tally)
{
    uint32_t unsolvable = 0;
    for (size_t i = 0; i < count; i++)
        unsolvable += distances[i] == UNSOLVABLE;
    tally->unsolvable += unsolvable;
    tally->solvable += count - unsolvable;
}
VECTORIZED(static, count_solvable, (const int32_t *distances, uint32_t count, Tally *tally),
           (distances, count, tally))

/* Prints the good records from `first` up to `end`. */
static void put_run(const Stretch *stretch, uint32_t first, uint32_t end)
{
    Responder *responder = stretch->responder;
    const Session *session = responder->session;
    const Options *options = session->options;
    Stretch run = {responder,
                   stretch->batch,
                   first,
                   end,
                   answers_from(&stretch->answers, first - stretch->first),
                   NULL,
                   NULL};
    count_solvable(run.answers.distances, end - first, &responder->tally);
    if (options->all) {
        visit_every_solution(&session->solver, batch_states(run.batch, first), run.batch->step,
                             end - first, put_solution, &run);
        session_check_table(session, &responder->output);
    } else if (options->show || options->check) {
        for (uint32_t number = 0; number < end - first; number++) {
            const Answers answer = answers_from(&run.answers, number);
            put_solution(&run, number, &answer);
        }
    } else if (!options->quiet) {
        print_answers(&session->printer, run.batch, first, end - first, &run.answers,
                      &responder->output);
    }
}

static void respond_to_stretch(Stretch *stretch)
{
    Session *session = stretch->responder->session;
    solver_solve(&session->solver, batch_states(stretch->batch, stretch->first),
                 stretch->batch->step, stretch->end - stretch->first, &stretch->answers);
    session_check_table(session, &stretch->responder->output);
    for (uint32_t record = stretch->first; record < stretch->end; record++) {
        const uint32_t bad = next_bad(stretch);
        if (bad > record)
            put_run(stretch, record, bad);
        if (bad < stretch->end)
            put_bad(stretch);
        record = bad;
    }
}

void respond(Responder *responder, const Batch *batch)
{
    const Session *session = responder->session;
    const Packing packing = session->solver.packing;
    const bool searches = !table_is_full(&session->file.table);
    const uint32_t most = searches ? BOARDS_PER_SEARCH
                                   : (uint32_t)round_up(MAX_SOLUTION_WORDS / packing.words, LANES);
    const size_t room = MIN(round_up(batch->count, LANES), most);
    Stretch stretch = {.responder = responder, .batch = batch, .answers = {.packing = packing}};
    stretch.answers.distances = buffer_room(&responder->distances, room * sizeof(int32_t));
    if ((printer_needs_moves(&session->printer) || session->options->show) &&
        !session->options->all)
        stretch.answers.solutions =
            buffer_room(&responder->solutions, room * packing.words * sizeof(uint64_t));
    if (batch->faults.size > 0) {
        stretch.fault = batch_faults(batch);
        stretch.faults_end = stretch.fault + batch_fault_count(batch);
    }
    for (; stretch.first < batch->count; stretch.first = stretch.end) {
        stretch.end = MIN(stretch.first + most, batch->count);
        respond_to_stretch(&stretch);
        if (searches) {
            progress_clear();
            output_flush(&responder->output);
        }
    }
}

void responder_free(Responder *responder)
{
    buffer_free(&responder->output.text);
    buffer_free(&responder->distances);
    buffer_free(&responder->solutions);
}
