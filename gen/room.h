/* Refuses a job that can't fit this machine, before any of it is done. */
#pragma once

#include "lib/base/error.h"
#include "lib/cli/cost.h"

bool fits_memory(const char *title, const Puzzle *puzzle, const Cost *cost, Error *error);
bool fits_disk(const char *title, const char *folder, const Cost *cost, Error *error);

/* Picks the folder to write to, and creates it if need be. `chosen` is the one from -d, or NULL. */
bool prepare_folder(const char *chosen, char *folder, Error *error);
