/* The rules of a kind of puzzle: which moves are legal, and what they give. A move that is not
 * legal changes nothing, so to a search it is a step that leads nowhere and needs no special case.
 */
#pragma once

#include "lib/puzzle/pack.h"

/* A move from one of several rows. */
typedef struct {
    uint16_t parent;
    uint8_t move;
    uint8_t back; /* `expand` sets this to the move that undoes it, or NO_MOVE */
} Step;

/* What a search may assume about a move that follows another. */
typedef enum {
    PAIR_NEEDED,
    PAIR_REORDERS, /* a pair that comes earlier in move order does the same */
    PAIR_MERGES,   /* one move, or none, does the same */
} Pair;

struct Rules {
    /* The rules that are left when nothing is forbidden: these, or simpler ones. */
    const Rules *relaxed;

    /* Sets the puzzle's orbits and properties, and its moves' inverses. False if out of memory. */
    bool (*finish)(Puzzle *puzzle);

    /* Makes moves on one state, and returns how many it made before one that was not legal. */
    size_t (*play)(const Puzzle *puzzle, const uint8_t *moves, size_t count, uint8_t *state);

    /* Writes the row that each step leads to, and returns how many steps were legal. It closes up
     * `steps` and `children` over those that were not. Rows lie `pitch` bytes apart. */
    uint32_t (*expand)(const Puzzle *puzzle, const uint8_t *parents, size_t pitch, Step *steps,
                       uint32_t count, uint8_t *children);

    /* Makes each lane's own move; NO_MOVE changes nothing. */
    void (*move)(const Puzzle *puzzle, const Pack *before, const Lanes moves, Pack *after);

    /* Makes the same move in every lane. */
    void (*move_all)(const Puzzle *puzzle, const Pack *before, uint32_t move, Pack *after);

    /* Goes back one step. As `way` runs through the moves' numbers, `before` runs through all the
     * predecessors, and `moves` says which move leads from each; NO_MOVE where there is none. */
    void (*undo)(const Puzzle *puzzle, const Pack *after, uint32_t way, Pack *before, Lanes moves);

    /* Fills in pairs[first * move_count + second], which start as PAIR_NEEDED. False when out of
     * memory. */
    bool (*find_pairs)(const Puzzle *puzzle, uint8_t *pairs);
};

/* Permutations that can always be made. */
extern const Rules permutation_rules;

/* Permutations that the puzzle's blocks and illegal placements may forbid. */
extern const Rules bandaged_rules;

/* Tiles that slide into one blank, on a rectangle or any other graph. */
extern const Rules slide_rules;

/* A board whose moves are named by direction, as opposed to one whose moves are named by cell. */
INLINE bool is_rectangle(const Puzzle *puzzle)
{
    return puzzle->rules == &slide_rules && puzzle->move_count >= DIRECTIONS &&
           puzzle->moves[DOWN].name[0] == 'D';
}

/* A state to be moved must have room for `row_size` bytes, as a State has. */
INLINE size_t state_play(const Puzzle *puzzle, const uint8_t *moves, size_t count, uint8_t *state)
{
    return puzzle->rules->play(puzzle, moves, count, state);
}

/* Returns false, and changes nothing, if the move is not legal. */
INLINE bool state_move(const Puzzle *puzzle, uint32_t move, uint8_t *state)
{
    return state_play(puzzle, &(uint8_t){(uint8_t)move}, 1, state) == 1;
}

/* Whether the blocks and illegal placements allow a permutation, kept or not, between two states.
 */
bool move_is_allowed(const Puzzle *puzzle, const Move *move, const uint8_t *before,
                     const uint8_t *after);

/* False if a board's parity proves the state unsolvable. */
bool slides_may_solve(const Puzzle *puzzle, const uint8_t *state);

/* Whether every other state is solvable. On 2x2 the tiles only go round, identical ones too. */
INLINE bool parity_decides(const Puzzle *puzzle)
{
    return is_rectangle(puzzle) && (puzzle->distinct || puzzle->cells > 4);
}

/* For each cell of a board, how many steps it lies from home, or UINT8_MAX if it is cut off, and
 * the next cell on the way there. */
void slides_find_ways_home(const Puzzle *puzzle, uint8_t home, uint8_t *steps, uint8_t *next);

/* One step of a random walk away from the goal. Half of the lanes, chosen at random, take one and
 * the same step back, so the lanes soon differ and their walks have no parity. `spare` is one pack.
 */
void pack_wander(const Puzzle *puzzle, Pack *states, uint64_t *seed, Pack *spare);
