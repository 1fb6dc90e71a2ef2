#include "query/states.h"

#include "lib/cli/report.h"
#include "lib/solve/survey.h"

typedef struct {
    Turnstile numbering; /* guards `records` */
    uint64_t records;
    Session *session;
    Survey *survey;
} States;

static bool claim(void *context, void *slot, uint64_t ticket)
{
    (void)slot;
    return ticket < survey_parts(((const States *)context)->survey);
}

static void fill(void *context, void *slot, uint64_t ticket, Batch *batch)
{
    (void)slot;
    States *states = context;
    Error error;
    batch_clear(batch, states->session->puzzle, false);
    uint8_t *rows = buffer_room(&batch->states, (PART_SIZE + LANES) * batch->step);
    if (!survey_part(states->survey, ticket, rows, &batch->count, &error))
        session_fail(states->session, &error);
    batch->states.size = batch->count * batch->step;
    batch_pad(batch);
    if (!template_uses(&states->session->printer.solved, FIELD_NUMBER))
        return;
    turnstile_enter(&states->numbering, ticket);
    batch->records_before = states->records;
    states->records += batch->count;
    turnstile_leave(&states->numbering);
}

static void release(void *slot)
{
    (void)slot;
}

Feed states_feed(Session *session)
{
    static States states = {.numbering = TURNSTILE_INITIALIZER};
    Error error;
    states.session = session;
    states.survey =
        survey_open(session->solver, &session->question, &session->options->selection, &error);
    if (!states.survey)
        session_fail(session, &error);
    return (Feed){.context = &states, .claim = claim, .fill = fill, .release = release};
}
