/* The distance that somebody's answer states, with or without moves after it. */
#pragma once

#include "lib/notation/text.h"

typedef struct {
    Text text;        /* `start` is NULL if the answer states none */
    int64_t distance; /* -1 for unsolvable, and lower for any other negative number */
    Text rest;
} Claim;

Claim claim_read(Text answer);
