#include "query/respond.h"

#include "lib/cli/report.h"
#include "query/solve/every.h"
#include "query/write/grade.h"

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
    Error cause;
    if (session->options->json)
        fault_describe(&session->grammar, stretch->fault, &cause);
    print_bad_record(&session->printer, stretch->batch, stretch->fault->record, cause.text,
                     &stretch->responder->output);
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
    Stretch *stretch = context;
    if (stretch->first + number == next_bad(stretch))
        put_bad(stretch);
    else if (stretch->fault == batch_faults(stretch->batch) || !spoils_record(stretch->fault - 1) ||
             stretch->fault[-1].record != stretch->first + number)
        put_one(stretch, stretch->first + number, answer);
}

/* Prints the good records from `first` up to `end`. */
static void put_run(const Stretch *stretch, uint32_t first, uint32_t end)
{
    Responder *responder = stretch->responder;
    const Options *options = responder->session->options;
    const Answers answers = answers_from(&stretch->answers, first - stretch->first);
    uint32_t unsolvable = 0;
    for (uint32_t i = 0; i < end - first; i++)
        unsolvable += answers.distances[i] == UNSOLVABLE;
    responder->tally.unsolvable += unsolvable;
    responder->tally.solvable += end - first - unsolvable;
    if (options->show || options->check)
        for (uint32_t record = first; record < end && !options->all; record++) {
            const Answers answer = answers_from(&answers, record - first);
            put_one(stretch, record, &answer);
        }
    else if (!options->all && !options->quiet)
        print_answers(&responder->session->printer, stretch->batch, first, end - first, &answers,
                      &responder->output);
}

static void respond_to_stretch(Stretch *stretch)
{
    Responder *responder = stretch->responder;
    Session *session = responder->session;
    const uint8_t *records = batch_states(stretch->batch, stretch->first);
    const uint32_t count = stretch->end - stretch->first;
    solver_solve(&session->solver, records, stretch->batch->step, count, &stretch->answers);
    session_check_table(session, &responder->output);
    Stretch listing = *stretch;
    for (uint32_t record = stretch->first; record < stretch->end; record++) {
        const uint32_t bad = next_bad(stretch);
        put_run(stretch, record, bad);
        record = bad;
        if (bad < stretch->end && session->options->all)
            stretch->fault++;
        else if (bad < stretch->end)
            put_bad(stretch);
    }
    if (session->options->all)
        visit_every_solution(&session->solver, records, stretch->batch->step, count, put_solution,
                             &listing);
    session_check_table(session, &responder->output);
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
