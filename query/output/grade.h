/* --check: grades somebody's answer. */
#pragma once

#include "lib/notation/sequence.h"
#include "query/output/output.h"

typedef struct {
    const uint8_t *start, *goal;
    int32_t distance;
    Text answer;
} Paper;

/* Prints the verdict, a tab and the detail, unless `output` is NULL. True if it is optimal. */
bool grade(const MoveReader *reader, const Paper *paper, Output *output);
