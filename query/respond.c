#include "query/respond.h"

#include <inttypes.h>
#include <stdlib.h>

#include "lib/cli/report.h"
#include "lib/puzzle/rules.h"

enum { MAX_SOLUTION_WORDS = 1 << 16, RECORDS_PER_SEARCH = 1024 };

/* Records of a batch, one after the other, and their answers. */
typedef struct {
    Responder *responder;
    const Batch *batch;
    uint32_t first, count;
    size_t fault; /* the batch's first that has not been passed */
    Answers answers;
    int32_t *depths;  /* that each record needs searched; NULL if all need their distances */
    uint64_t printed; /* of the records, or under --all of the one record's solutions */
} Run;

void tally_add(Tally *sum, const Tally *more)
{
    sum->solvable += more->solvable;
    sum->unsolvable += more->unsolvable;
    sum->stopped += more->stopped;
    sum->failed += more->failed;
    for (size_t verdict = 0; verdict < VERDICTS; verdict++)
        sum->verdicts[verdict] += more->verdicts[verdict];
}

INLINE void count_answers_body(const int32_t *distances, uint32_t count, Tally *tally)
{
    uint32_t unsolvable = 0;
    uint32_t stopped = 0;
    for (size_t i = 0; i < count; i++) {
        unsolvable += distances[i] == UNSOLVABLE;
        stopped += distances[i] < UNSOLVABLE;
    }
    tally->unsolvable += unsolvable;
    tally->stopped += stopped;
    tally->solvable += count - unsolvable - stopped;
}
VECTORIZED(static, count_answers, (const int32_t *distances, uint32_t count, Tally *tally),
           (distances, count, tally))

static uint64_t record_number(const Run *run, uint32_t record)
{
    return run->batch->records_before + run->first + record + 1;
}

/* Makes the solution, and writes in its place the moves that lead back. */
static void invert_solution(const Puzzle *puzzle, const uint8_t *start, const Answers *answer)
{
    const uint32_t length = (uint32_t)MAX(*answer->distances, 0);
    uint64_t *solution = answer->solutions;
    uint8_t *backs = allocated(malloc(length + 1));
    State states[2];
    memcpy(states[0], start, row_size(puzzle));
    for (uint32_t i = 0; i < length; i++) {
        Step step = {.move = solution_move(answer->packing, solution, i)};
        puzzle->rules->expand(puzzle, states[i % 2], 0, &step, 1, states[!(i % 2)]);
        backs[length - 1 - i] = step.back;
    }
    memset(solution, 0, answer->packing.words * sizeof *solution);
    for (uint32_t i = 0; i < length; i++)
        solution_set_move(answer->packing, solution, i, backs[i]);
    free(backs);
}

INLINE void grade_record(const Run *run, uint32_t record, int32_t distance, Grade *grade)
{
    const Session *session = run->responder->session;
    const Batch *batch = run->batch;
    const uint8_t *states = batch_states(batch, run->first + record);
    const Submission submission = {printer_start_of(&session->printer, states),
                                   printer_goal_of(&session->printer, states), distance,
                                   batch_text(batch, &batch->answers, run->first + record)};
    grade_answer(&session->move_reader, &submission, session->options->check_mode, grade);
}

/* A depth of 0 takes no search, but still exposes the states that are known to be unsolvable. */
static int32_t depth_needed(const Run *run, uint32_t record)
{
    const Session *session = run->responder->session;
    Grade grade = {.needs_solvability = true};
    if (session->need == NEED_VERDICT)
        grade_record(run, record, BEYOND_SEARCH, &grade);
    return grade.needs_solvability &&
                   !solver_proves_solvable(session->solver, &session->question,
                                           batch_states(run->batch, run->first + record))
               ? NO_DEPTH_LIMIT
               : grade.needs_depth;
}

/* Whether the search has looked as deep as the record needs, and found nothing there. */
static bool is_beyond_need(const Run *run, uint32_t record, int32_t distance)
{
    return run->depths && distance != UNSOLVABLE &&
           (distance < 0 ? more_than(distance) + 1 : distance) > run->depths[record];
}

static void put_grade(const Run *run, uint32_t record, const Answers *answer)
{
    Responder *responder = run->responder;
    Grade grade;
    grade_record(run, record,
                 is_beyond_need(run, record, *answer->distances) ? BEYOND_SEARCH
                                                                 : *answer->distances,
                 &grade);
    responder->tally.failed += !grade.passes;
    responder->tally.verdicts[grade.verdict]++;
    print_graded(&responder->session->printer, run->batch, run->first + record, answer, &grade,
                 &responder->output);
}

/* Such a record has no answer to give, as `>D` is no verdict and no scramble. */
static void put_stopped(const Run *run, uint32_t record, int32_t distance)
{
    Responder *responder = run->responder;
    const Session *session = responder->session;
    Error cause;
    error_set(&cause, "the search stopped at its limit; no solution has %d moves or fewer",
              more_than(distance));
    if (session->options->from_table) {
        output_flush(&responder->output);
        die("a state has no scramble: %s", cause.text);
    }
    report("record %" PRIu64 ": %s", record_number(run, record), cause.text);
    print_bad_record(&session->printer, run->batch, run->first + record, cause.text,
                     &responder->output);
}

static bool must_not_stop(const Options *options)
{
    return options->quiet || options->check || (options->from_table && options->scramble);
}

/* For the options that need more than a template. */
static void put_one(const Run *run, uint32_t record, const Answers *answer)
{
    Responder *responder = run->responder;
    Session *session = responder->session;
    const Options *options = session->options;
    const uint8_t *states = batch_states(run->batch, run->first + record);
    if (session->inverts && answer->solutions)
        invert_solution(session->puzzle, states, answer);
    if (*answer->distances < UNSOLVABLE && must_not_stop(options)) {
        put_stopped(run, record, *answer->distances);
    } else if (options->check) {
        put_grade(run, record, answer);
    } else if (options->svg) {
        svg_add_solution(&session->svg, &session->printer, run->batch, run->first + record, answer);
    } else {
        print_answers(&session->printer, run->batch, run->first + record, 1, answer,
                      &responder->output);
        if (options->show)
            show_solution(&session->printer, &session->screen, states, answer, &responder->output);
    }
}

/* Prints the answers that have not been printed yet, up to `end`. */
static void put_answers(Run *run, uint32_t end)
{
    Responder *responder = run->responder;
    const Session *session = responder->session;
    const Options *options = session->options;
    if (options->all || run->printed >= end)
        return;
    const uint32_t done = (uint32_t)run->printed;
    const Answers answers = answers_from(&run->answers, done);
    const uint64_t stopped = responder->tally.stopped;
    /* These met no limit. Nothing prints their distances, so any beyond the need will do. */
    for (uint32_t record = done; run->depths && record < end; record++)
        if (is_beyond_need(run, record, run->answers.distances[record]))
            run->answers.distances[record] = run->depths[record] + 1;
    if (session->need != NEED_NOTHING)
        count_answers(answers.distances, end - done, &responder->tally);
    if (options->show || options->svg || options->check || session->inverts ||
        (must_not_stop(options) && responder->tally.stopped > stopped))
        for (uint32_t record = done; record < end; record++) {
            Answers answer = answers_from(&run->answers, options->one_state ? 0 : record);
            answer.distances = &run->answers.distances[record];
            put_one(run, record, &answer);
        }
    else if (!options->quiet)
        print_answers(&session->printer, run->batch, run->first + done, end - done, &answers,
                      &responder->output);
    run->printed = end;
}

static void flush_at_once(Responder *responder)
{
    progress_clear();
    output_flush(&responder->output);
}

static void answered(void *context, uint32_t count)
{
    Run *run = context;
    put_answers(run, count);
    flush_at_once(run->responder);
}

static void searching(void *context, uint32_t record, uint32_t bound)
{
    progress_show("record %" PRIu64 " needs at least %u moves; searching",
                  record_number(context, record), bound);
}

static bool put_solution(void *context, const Answers *answer)
{
    Run *run = context;
    Responder *responder = run->responder;
    if (run->printed == 0 || *answer->distances < 0)
        count_answers(answer->distances, 1, &responder->tally);
    if (run->printed > 0 && *answer->distances < 0)
        report("record %" PRIu64 ": out of time; solutions of more than %d moves may be missing",
               record_number(run, 0), more_than(*answer->distances));
    else
        put_one(run, 0, answer);
    if (solver_searches(responder->session->solver))
        flush_at_once(responder);
    return ++run->printed < responder->session->options->limit;
}

static void solve_run(Run *run)
{
    Session *session = run->responder->session;
    const Listener listener = {run, session->options->one_state ? NULL : answered, searching};
    /* Where all the records have one state, it is solved once. */
    const Records records = {batch_states(run->batch, run->first), run->batch->step,
                             session->options->one_state ? 1 : run->count};
    Question question = session->question;
    int32_t deepest = 0;
    for (uint32_t record = 0; run->depths && record < run->count; record++) {
        run->depths[record] = depth_needed(run, record);
        deepest = MAX(deepest, run->depths[record]);
    }
    question.max_depths = run->depths && session->options->one_state ? &deepest : run->depths;
    Error error;
    bool solved = true;
    if (session->options->all)
        solved = solver_list(session->solver, &session->question, records.rows, put_solution,
                             &listener, &error);
    else if (session->need != NEED_NOTHING)
        solved =
            solver_solve(session->solver, &question, records, &run->answers, &listener, &error);
    else
        memset(run->answers.distances, 0, round_up(run->count, LANES) * sizeof(int32_t));
    if (!solved) {
        output_flush(&run->responder->output);
        session_fail(session, &error);
    }
    for (uint32_t record = records.count; record < run->count; record++)
        run->answers.distances[record] = *run->answers.distances;
}

static void put_bad_record(const Run *run, const Fault *fault)
{
    Responder *responder = run->responder;
    Session *session = responder->session;
    if (session->options->svg)
        svg_add_bad_record(&session->svg, run->batch, fault->record);
    else
        print_bad_record(&session->printer, run->batch, fault->record,
                         fault_cause(run->batch, fault), &responder->output);
}

/* Moves on to the next fault that is a bad record, and returns that record; or else their count. */
static uint32_t find_bad_record(const Batch *batch, size_t *fault)
{
    while (*fault < batch_fault_count(batch) && !spoils_record(&batch_faults(batch)[*fault]))
        ++*fault;
    return *fault < batch_fault_count(batch) ? batch_faults(batch)[*fault].record : batch->count;
}

static Answers room_for_answers(Responder *responder, size_t count)
{
    const Session *session = responder->session;
    const Printer *printer = &session->printer;
    Answers answers = {.packing = printer->packing};
    answers.distances = buffer_room(&responder->distances, count * sizeof(int32_t));
    if (session->need == NEED_MOVES)
        answers.solutions =
            buffer_room(&responder->solutions, count * answers.packing.words * sizeof(uint64_t));
    if (template_uses(&printer->solved, FIELD_BEST_MOVES))
        answers.best_moves = buffer_room(&responder->best_moves, count * sizeof(MoveSet));
    if (template_uses(&printer->solved, FIELD_NODES) ||
        template_uses(&printer->solved, FIELD_SECONDS))
        answers.efforts = buffer_room(&responder->efforts, count * sizeof(Effort));
    return answers;
}

void respond(Responder *responder, const Batch *batch)
{
    Session *session = responder->session;
    const uint32_t most = session->options->all ? 1
                          : solver_searches(session->solver)
                              ? RECORDS_PER_SEARCH
                              : MAX_SOLUTION_WORDS / session->printer.packing.words;
    Run run = {.responder = responder,
               .batch = batch,
               .answers = room_for_answers(responder, round_up(MIN(batch->count, most), LANES))};
    if (solver_searches(session->solver) &&
        (session->need == NEED_SOLVABILITY || session->need == NEED_VERDICT))
        run.depths = buffer_room(&responder->depths, most * sizeof *run.depths);
    /* A bad record holds a stand-in. Unless that needs a search, it is solved with the others, so
     * that bad records do not cut the packs short. */
    const bool stops_at_faults =
        solver_searches(session->solver) || session->options->all || session->options->one_state;
    for (uint32_t bad = find_bad_record(batch, &run.fault); run.first < batch->count;) {
        run.count = MIN((stops_at_faults ? bad : batch->count) - run.first, most);
        run.printed = 0;
        if (run.count > 0)
            solve_run(&run);
        /* Where a run stops at a bad record, that is printed with it. */
        const uint32_t end =
            run.first + run.count + (bad == run.first + run.count && bad < batch->count);
        for (; bad < end; bad = find_bad_record(batch, &run.fault)) {
            put_answers(&run, bad - run.first);
            put_bad_record(&run, &batch_faults(batch)[run.fault++]);
            run.printed++;
        }
        put_answers(&run, run.count);
        run.first = end;
    }
}

void responder_free(Responder *responder)
{
    buffer_free(&responder->output.text);
    buffer_free(&responder->distances);
    buffer_free(&responder->solutions);
    buffer_free(&responder->best_moves);
    buffer_free(&responder->efforts);
    buffer_free(&responder->depths);
}
