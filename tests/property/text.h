/* Models and positions as gen and query read and write them. */
#pragma once

#include <stdio.h>

#include "tests/property/model.h"

void model_write(const Model *model, FILE *file);
void position_write(const Model *model, const Position *position, const char *between, FILE *file);

/* A set that no move permutes may be given as its twists alone. */
bool position_read(const Model *model, Position *position, FILE *file);

/* Writes the moves' names as query does. */
void moves_write(const Model *model, const int *moves, int length, FILE *file);
