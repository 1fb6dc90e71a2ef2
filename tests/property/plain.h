/* The plain solver: a hash table of positions, their successors, and distances by relaxation. */
#pragma once

#include "tests/property/text.h"

enum { MOST_POSITIONS = 200000, HASH_SLOTS = 1 << 19 };

typedef struct {
    const Model *model;
    bool from_start; /* the distances are from a start, not to a goal */
    int count, deepest;
    Position positions[MOST_POSITIONS];
    int distance[MOST_POSITIONS]; /* -1 if there is no way */
    int standard[MOST_POSITIONS]; /* the number of the position that stands for this one */
    int parent[MOST_POSITIONS], parent_move[MOST_POSITIONS];
    int *next; /* by position and move; -1 if the move is not legal */
    bool merges[MOST_MOVES][MOST_MOVES];
    int slots[HASH_SLOTS];
} Plain;

/* Finds all that can be reached from `first`, and the first shortest way there. */
void plain_from(Plain *plain, const Model *model, const Position *first);

/* Finds every position's distance to `goal`, or to the model's own goals if that is NULL. Then it
 * also lists every position of a small model, solvable or not. */
void plain_to(Plain *plain, const Model *model, const Position *goal);

/* A position's number, or -1 if it is not listed, and so out of reach. */
int plain_find(const Plain *plain, const Position *position);
int plain_distance(const Plain *plain, const Position *position);

/* Writes query's lines for a position that is within reach: up to `limit` solutions, which are at
 * most `longest` moves long. After plain_from, it writes only the first. */
void plain_write_solutions(const Plain *plain, int number, int longest, int limit, FILE *file);

/* Writes the moves that begin a shortest solution. */
void plain_write_best_moves(const Plain *plain, int number, FILE *file);

/* The first of those, for a position that is within reach and no goal. */
int plain_first_move(const Plain *plain, const Position *position);
