/* --check: grades somebody's answer. */
#pragma once

#include "lib/notation/sequence.h"

typedef enum {
    CHECK_SHORTEST, /* a shortest solution passes, and so does its length alone */
    CHECK_MOVES,    /* a bare distance fails */
    CHECK_VALID,    /* a longer solution passes too */
} CheckMode;

typedef enum {
    VERDICT_OPTIMAL,
    VERDICT_LONGER,
    VERDICT_WRONG,
    VERDICT_UNREADABLE,
    VERDICTS,
} Verdict;

/* A question with its true distance, and what somebody answered. */
typedef struct {
    const uint8_t *start, *goal;
    int32_t distance;
    Text answer;
} Submission;

typedef struct {
    Verdict verdict;
    bool passes;
    uint32_t detail_size;
    char detail[256]; /* plain text with no control characters, and no zero byte at its end */
} Grade;

void grade_answer(const MoveReader *reader, const Submission *submission, CheckMode mode,
                  Grade *grade);

const char *verdict_name(Verdict verdict);
