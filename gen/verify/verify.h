/* Proves a table right from the puzzle's moves alone.
 *
 * Distances are right if the goals alone have 0, and every other state has one more than the least
 * of its successors. That test shares no code with the search. A pattern keeps too little of its
 * distances for it, so the search is run again as an untrusted witness: its distances are tested,
 * and then compared with the table's. */
#pragma once

#include "gen/search/search.h"
#include "lib/solve/method.h"

/* Checks every checksum and then every entry. The error gives only the cause. */
bool verify_table(Table *table, const char *title, uint32_t jobs, Error *error);

/* Each method's own part. */
bool verify_full(Solver *solver, const char *title, uint32_t jobs, Error *error);
bool verify_additive(Solver *solver, const char *title, uint32_t jobs, Error *error);
bool verify_patterns(Solver *solver, const char *title, uint32_t jobs, Error *error);

#define WRONG(error, ...) FAIL_WITH(error, ERROR_DAMAGED, "the table is wrong: " __VA_ARGS__)
