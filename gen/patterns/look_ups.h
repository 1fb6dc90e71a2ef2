/* Chooses the look-ups that a search makes. Every symmetry of the puzzle, and the inverse, offers
 * one for each pattern. They are tried on a sample of states, and those that prune the most are
 * kept. */
#pragma once

#include "gen/search/search.h"
#include "lib/plan/plan.h"
#include "lib/solve/patterns.h"

typedef struct Audition Audition;

/* The set comes with a plain look-up for each pattern, in order. */
Audition *audition_create(const Plan *plan, PatternSet *set);

/* Tries the look-ups of a pattern that has been searched and has its levels. */
void audition_pattern(Audition *audition, uint32_t number, const Search *search);

/* Gives the set the best look-ups, the strongest first, and frees the audition. */
void audition_finish(Audition *audition);

/* How many ways to look at a state there are, up to a few. */
uint32_t count_viewpoints(const Puzzle *puzzle);

/* The average count of moves that a search tries after a move. */
double branching_factor(const Puzzle *puzzle);
