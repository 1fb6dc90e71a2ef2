/* Chooses a puzzle's patterns within the plan's size. */
#pragma once

#include "lib/plan/plan.h"
#include "lib/solve/patterns.h"

/* Gives each pattern its quotient, numbering and width, and one plain look-up, and gives the plan
 * their cost. The definition's own may cost more than the plan allows. False if there would be no
 * bound, or one of those gives none. */
bool choose_patterns(Plan *plan, PatternSet *set, Error *error);
