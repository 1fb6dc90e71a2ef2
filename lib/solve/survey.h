/* A table's states themselves, with no input: counted by depth, listed, or drawn at random. The
 * states are those that a record would give for the question, which has a fixed end. */
#pragma once

#include "lib/solve/population.h"

typedef struct Survey Survey;

/* How many states lie at each depth; `*depths` says how many depths there are. NULL on failure. */
const uint64_t *survey_depth_counts(const Solver *solver, const Question *question,
                                    uint32_t *depths, Error *error);

/* Returns NULL on failure. The question must outlive the survey. */
Survey *survey_open(Solver *solver, const Question *question, const Selection *selection,
                    Error *error);
void survey_close(Survey *survey);

uint64_t survey_parts(const Survey *survey);

/* Writes a part's states as rows, for which it needs room for PART_SIZE + LANES. The states depend
 * on the seed alone. Threads may take parts at the same time, but must start them in order, from 0,
 * and skip none, since a part may wait for those before it. */
bool survey_part(Survey *survey, uint64_t part, uint8_t *rows, uint32_t *count, Error *error);
