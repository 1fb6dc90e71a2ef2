/* Proves a table right from the puzzle's moves alone, with none of the search's code. */
#pragma once

#include "lib/table/table.h"

/* Checks every checksum and then every entry. The error gives only the cause. */
bool verify_table(Table *table, const char *title, uint32_t jobs, Error *error);

bool verify_states(Table *table, const char *title, uint32_t jobs, Error *error);
bool verify_pattern(Table *table, uint32_t number, const char *title, uint32_t jobs, Error *error);
