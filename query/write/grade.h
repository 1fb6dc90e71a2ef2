/* --check: grades somebody's answer. */
#pragma once

#include "query/read/moves.h"
#include "query/write/output.h"

typedef struct {
    const uint8_t *start, *goal;
    int32_t distance;
    Text answer;
} Paper;

/* Prints the verdict, a tab and the detail, unless `output` is NULL. True if it is optimal. */
bool grade(const MoveReader *reader, const Paper *paper, Output *output);
