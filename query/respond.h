/* From a batch of records to their lines of output. */
#pragma once

#include "query/session.h"

typedef struct {
    uint64_t solvable, unsolvable;
    uint64_t stopped; /* by a limit */
    uint64_t failed;  /* answers that did not pass */
    uint64_t verdicts[VERDICTS];
} Tally;

typedef struct {
    Session *session;
    Output output;
    Tally tally;
    Buffer distances, solutions, best_moves, efforts, depths;
} Responder;

void respond(Responder *responder, const Batch *batch);
void responder_free(Responder *responder);

void tally_add(Tally *sum, const Tally *more);
