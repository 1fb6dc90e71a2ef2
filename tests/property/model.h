/* Puzzles as the tests see them. Nothing in this folder shares code with the product. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { MOST_SETS = 3, MOST_SLOTS = 24, MOST_MOVES = 64, MOST_GOALS = 3, MOST_RULES = 3 };

/* What a goal has where its definition has a question mark. */
enum { ANY = 255 };

typedef struct {
    uint8_t piece[MOST_SLOTS], twist[MOST_SLOTS];
} Position;

/* A permutation is held as a definition writes it: the slot that each piece comes from, and twists
 * by that slot. A slide on a rectangle goes so far down and right. */
typedef struct {
    char name[16];
    Position effect;
    int down, right;
} Turn;

typedef struct {
    int first, size, orientations;
} Set;

/* A piece is known by its set and its number there. */
typedef struct {
    int set, piece;
} Piece;

typedef enum { PERMUTATIONS, RECTANGLE, GRAPH } Kind;

typedef struct {
    Kind kind;
    int rows, columns;
    bool linked[MOST_SLOTS][MOST_SLOTS];
    bool one_way, reach, quarter, multi_tile;
    bool letters, cycles, drawn; /* how the definition is written */
    int slots, set_count;
    Set sets[MOST_SETS];
    int pattern_of[MOST_SLOTS]; /* the Pattern line, from 1, of the piece that is solved there */
    Position solved;
    int goal_count, illegal_count, block_count;
    Position goals[MOST_GOALS];
    struct {
        int slot;
        Piece piece;
    } illegals[MOST_RULES];
    Piece blocks[MOST_RULES][2];
    int listed_count, move_count;
    Turn listed[MOST_MOVES], moves[MOST_MOVES];
} Model;

Position identity(void);
bool position_equal(const Position *one, const Position *other);
int position_blank(const Position *position);

/* Adds the moves that a listed one brings with it, as far as there is room. */
void model_add_powers(Model *model, const Turn *listed);

/* Makes a move whatever blocks and illegal placements say. False if the blank can't go there. */
bool model_force(const Model *model, int move, Position *position);

/* False, with nothing changed, if the move is not legal. */
bool model_move(const Model *model, int move, Position *position);

/* Whether one move, or none, does what these two do, whatever the rules allow. */
bool model_merges(const Model *model, int first, int second);

bool model_is_goal(const Model *model, const Position *position);

/* The one position that stands for all that differ from it only in what no goal names. */
Position model_standard(const Model *model, const Position *position);

int model_set_of(const Model *model, int slot);
bool model_permutes(const Model *model, int set);
bool model_is_distinct(const Model *model);
bool model_has_exact_goal(const Model *model);
bool model_has_open_cells(const Model *model);
bool model_has_rules(const Model *model);

/* Whether the table serves any start and goal. */
bool model_serves_any_goal(const Model *model);

/* How many valid positions there are. */
double model_arrangements(const Model *model);
