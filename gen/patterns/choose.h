/* Chooses a puzzle's patterns within the plan's size. */
#pragma once

#include "lib/plan/plan.h"
#include "lib/solve/patterns.h"

/* Gives each pattern its quotient, numbering and width, and one plain look-up. Returns their cost.
 */
Cost choose_patterns(const Plan *plan, PatternSet *set);
