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
    VERDICT_VALID, /* a solution that is not known to be shortest, nor to be longer */
    VERDICT_LONGER,
    VERDICT_WRONG,
    VERDICT_UNREADABLE,
    VERDICTS,
} Verdict;

/* A search looks only as deep as a verdict needs. To learn that depth, grade the answer with this
 * in place of the distance. The grade holds if the search then finds nothing. */
enum { BEYOND_SEARCH = INT32_MIN };

/* A question with its true distance, or BEYOND_SEARCH, and what somebody answered. */
typedef struct {
    const uint8_t *start, *goal;
    int32_t distance;
    Text answer;
} Submission;

typedef struct {
    Verdict verdict;
    bool passes;
    bool needs_solvability; /* BEYOND_SEARCH was taken to mean that there is a solution */
    int32_t needs_depth;    /* and that none has this many moves or fewer */
    uint32_t detail_size;
    char detail[256]; /* plain text with no control characters, and no zero byte at its end */
} Grade;

void grade_answer(const MoveReader *reader, const Submission *submission, CheckMode mode,
                  Grade *grade);

typedef struct {
    char text[VECTOR_SIZE];
    size_t size;
} VerdictName;

extern const VerdictName verdict_names[VERDICTS];
