/* A definition while it is being read. definition.c reads the keywords and hands each to the file
 * that knows it: sets.c for pieces and moves, board.c for boards, powers.c at the end. */
#pragma once

#include "lib/definition/definition.h"
#include "lib/definition/scanner.h"

typedef struct {
    Move move;
    uint32_t line;
    uint32_t parts_pending; /* the names in a sequence that is not yet worked out */
    bool left_out;          /* a rotation or an alias: a move only if asked for by name */
} Listed;

typedef struct {
    Scanner scanner;
    Puzzle *puzzle;
    bool has_solved, one_way;
    uint32_t reach_line;
    uint32_t listed_count;
    const char *set_names[MAX_CELLS];
    Listed listed[MAX_MOVES];
    const char *parts[MAX_MOVES][MAX_CELLS];
} Draft;

/* Moves to the next line of the block that began on line `start`, which may be its End. */
bool draft_next_in_block(Draft *draft, uint32_t start);

bool read_set(Draft *draft);
bool read_solved_sets(Draft *draft);
bool read_move(Draft *draft);
bool read_move_sequence(Draft *draft);
bool finish_sequences(Draft *draft);

bool read_slide(Draft *draft);
bool read_solved_board(Draft *draft);
bool read_pattern(Draft *draft);
bool read_drawing(Draft *draft);
bool finish_board(Draft *draft);

void move_set_identity(const Puzzle *puzzle, Move *move);

/* Makes `move` do what it did and then `next`. */
void move_extend(const Puzzle *puzzle, Move *move, const Move *next);

/* Finds the power that has this name, and the number of the listed move that it belongs to. */
bool find_power(const Draft *draft, const char *name, Move *power, uint32_t *owner);

/* Turns the listed moves into the puzzle's moves. */
bool expand_moves(Draft *draft, const Definition *definition);
