/* Puzzles as the tests see them. Nothing here or in plain.c shares code with the product. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { MOST_SETS = 3, MOST_SLOTS = 24, MOST_MOVES = 256 };

typedef struct {
    uint8_t piece[MOST_SLOTS], twist[MOST_SLOTS];
} Position;

/* As a definition writes it: the slot that each piece comes from, and twists by that slot. */
typedef struct {
    char name[16];
    Position effect;
} Turn;

typedef struct {
    int rows, columns; /* of a sliding board; else 0 */
    const char *patterns;
    bool one_way, reach, quarter, distinct;
    int slots, set_count;
    struct {
        int first, size, orientations;
    } sets[MOST_SETS];
    Position solved;
    int listed_count, move_count;
    Turn listed[MOST_MOVES], moves[MOST_MOVES];
} Model;

void seed_random(uint64_t seed);
int random_below(int limit);

void model_magic(Model *model);
void model_board(Model *model, int rows, int columns);
void model_random(Model *model);

/* False if the blank would leave the board. */
bool model_move(const Model *model, int move, Position *position);

/* Any valid position, solvable or not. */
Position model_shuffle(const Model *model);

void model_write(const Model *model, FILE *file);
void position_write(const Model *model, const Position *position, const char *between, FILE *file);
bool position_read(const Model *model, Position *position, FILE *file);
