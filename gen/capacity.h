/* Refuses a job that can't fit this machine, before any of it is done. */
#pragma once

#include "lib/base/error.h"
#include "lib/plan/plan.h"

bool fits_disk(const char *title, const char *folder, const Cost *cost, Error *error);
