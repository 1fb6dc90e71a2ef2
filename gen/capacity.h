/* Refuses a job that can't fit this machine, before any of it is done. */
#pragma once

#include "lib/base/error.h"
#include "lib/cli/cost.h"

bool fits_memory(const char *title, const Puzzle *puzzle, const Cost *cost, Error *error);
bool fits_disk(const char *title, const char *folder, const Cost *cost, Error *error);
