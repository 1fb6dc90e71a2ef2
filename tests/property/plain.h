/* The plain solver: a hash table of positions, their successors, and distances by relaxation. */
#pragma once

#include "tests/property/model.h"

enum { MOST_POSITIONS = 200000, HASH_SLOTS = 1 << 19 };

typedef struct {
    const Model *model;
    int count;
    Position positions[MOST_POSITIONS];
    int distance[MOST_POSITIONS]; /* to the goal, or from the start */
    int parent[MOST_POSITIONS], parent_move[MOST_POSITIONS];
    int *next; /* by position and move; -1 off the board */
    int slots[HASH_SLOTS];
} Plain;

/* Finds all that can be reached from `start`, and the first shortest way there. */
void plain_from(Plain *plain, const Model *model, const Position *start);

/* Finds every position's distance to `goal`. */
void plain_to(Plain *plain, const Model *model, const Position *goal);

/* A position's number, or -1 if it is out of reach. */
int plain_find(const Plain *plain, const Position *position);

/* These write query's lines: after plain_from, and after plain_to the first solution or all. */
void plain_write_path(const Plain *plain, int number, FILE *file);
void plain_write_solutions(const Plain *plain, int number, bool all, FILE *file);

/* How many shortest solutions there are, counted up to about `limit`. */
int plain_count_solutions(const Plain *plain, int number, int limit);
