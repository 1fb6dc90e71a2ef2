/* From a batch of records to their lines of output. */
#pragma once

#include "query/session.h"

typedef struct {
    uint64_t solvable, unsolvable, not_optimal;
} Tally;

typedef struct {
    Session *session;
    Output output;
    Tally tally;
    Buffer distances, solutions;
} Responder;

void respond(Responder *responder, const Batch *batch);
void responder_free(Responder *responder);
