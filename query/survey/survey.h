/* Work on a table as a whole, with no input: --random and --stats. */
#pragma once

#include "query/session.h"

void print_random_states(Session *session);
void print_statistics(Session *session);

/* The states around the session's goal, numbered from 0, reachable or not. */
uint64_t survey_size(const Session *session);

/* Lists, as uint64_t and in order, the numbers of the first `most` states at these depths. */
Buffer survey_find(Session *session, uint32_t min_depth, uint32_t max_depth, uint64_t most);

/* The depths of LANES states by number. */
void survey_depths(Session *session, const uint64_t *numbers, uint16_t *depths);

/* Prints up to LANES states by number, as a user would give them. */
void survey_print(const Session *session, const uint64_t *numbers, uint32_t count, Output *output);

void print_state(const Puzzle *puzzle, const uint8_t *state, Output *output);
