/* Makes models, most of them at random. */
#pragma once

#include "tests/property/model.h"

/* A model with at most so many valid positions is small: the plain solver lists them all. */
enum { SMALL = 50000 };

void seed_random(uint64_t seed);
int random_below(int limit);

/* Any valid position, solvable or not. */
Position draw_position(const Model *model);

void model_magic(Model *model);
void model_board(Model *model, int rows, int columns, bool multi_tile);

/* Draws a model of the family with this name, and returns false if there is no such family. The
 * model has about `room` positions at most. */
bool draw_model(Model *model, const char *family, double room);

/* Adds Pattern lines, if the model may have them. */
void draw_patterns(Model *model);
