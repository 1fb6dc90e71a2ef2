/* A definition while it is being read. definition.c reads the keywords, and hands each statement to
 * the file that knows it. Every function here that returns false or NULL has set the error. */
#pragma once

#include "lib/definition/definition.h"
#include "lib/definition/scanner.h"
#include "lib/notation/sequence_grammar.h"
#include "lib/puzzle/assembly.h"
#include "lib/puzzle/power.h"
#include "lib/puzzle/stickers.h"

/* How a listed move was written. The arrays are those of its ListedMove. */
typedef struct {
    Image *permutation;
    uint8_t *spun;
    Text sequence; /* its `start` is NULL unless this is a sequence that is not yet worked out */
    uint32_t line;
} MoveSource;

/* The puzzle points to these arrays too, but as constants. */
typedef struct {
    const Definition *definition;
    Puzzle *puzzle;
    Scanner scanner;
    Goal *goals;
    Block *blocks;
    Illegal *illegals;
    ListedMove *listed;
    MoveSource *sources;
    Stickers *stickers; /* the puzzle gets them last, so that no listed move can use a shorthand */
    MoveSource *shorthands;
    uint32_t stickered_sets;
    bool sliding;
    bool implied_set;    /* there is no Set, so the cycles decide how many pieces there are */
    bool names_pieces;   /* a statement has named pieces, so the first goal can no longer change */
    uint8_t first_piece; /* of the first goal: 1, or 0 under StartState */
    uint32_t patterned;  /* a bit for each tile that is in a pattern */
    /* The lines of statements that can be judged only at the end, or 0. */
    uint32_t goal_line, slide_line, reach_line, draw_line, pattern_line, spin_line, faces_line;
} Parser;

/* Returns zeroed items that live as long as the puzzle. */
void *parser_allocate(Parser *parser, size_t count, size_t size);

/* Returns the array, moved if need be, with room for one more item. */
void *parser_grow(Parser *parser, void *items, size_t count, size_t size);

/* Moves to the next line of the block that began on line `start`, which may be its End. */
bool parser_next_in_block(Parser *parser, uint32_t start);

#define REJECT_AT(parser, number, ...)                                                             \
    ((parser)->scanner.line = (number), REJECT(&(parser)->scanner, __VA_ARGS__))

/* sets.c: the sets, and the blocks that have rows for each. */

/* Reads one set's row of pieces, or of twists, from the current line. */
typedef bool RowReader(Parser *parser, const Set *set, bool twists, void *context);

bool add_set(Parser *parser, Set set);
bool read_set(Parser *parser);
const Set *find_set(const Puzzle *puzzle, const char *name); /* NULL is no error */
bool read_set_rows(Parser *parser, RowReader *read_row, void *context);
bool expect_row(Parser *parser, const Set *set);

/* goals.c */
bool read_solved(Parser *parser);

/* A statement that needs distinct pieces, and what to do if the goals rule it out. */
typedef struct {
    const char *statement, *remedy;
    uint32_t line;
    bool exact_goal; /* it also needs one goal, with no ? */
} GoalNeed;

bool check_goals(Parser *parser, GoalNeed need);

/* moves.c: the listed moves. */
bool check_move_name(Parser *parser, const char *name);
bool read_move(Parser *parser);
bool read_move_sequence(Parser *parser);

/* Marks a piece as one that the move spins, with all others on its cycle. */
void mark_spun(const MoveSource *move, uint32_t cell);

/* sequences.c */
typedef struct {
    Turn *turns;
    uint32_t count;
} Parts;

bool parse_parts(Parser *parser, const MoveNames *names, Text text, Parts *parts);
bool finish_sequences(Parser *parser);

/* rotations.c */
bool find_rotations(Parser *parser);

/* powers.c: from the listed moves to those that are kept. */

/* The number of the listed move that `name` is a power of, or NO_MOVE, which is no error. */
uint32_t find_power(const Puzzle *puzzle, Text name, int32_t *turns);
bool keep_moves(Parser *parser);

/* pieces.c: the statements that name pieces. */
bool read_block(Parser *parser);
bool read_illegal(Parser *parser);
bool read_pattern(Parser *parser);
bool check_patterns(Parser *parser);

/* board.c: sliding boards, and drawings. */
bool read_slide(Parser *parser);
bool read_links(Parser *parser);
bool read_drawing(Parser *parser);
bool check_drawing(Parser *parser);

/* stickers.c: how the puzzle looks, and the moves that only scrambles have. */
bool read_faces(Parser *parser);
bool read_stickers(Parser *parser);
bool read_fixed(Parser *parser);
bool read_rotation(Parser *parser);
bool read_shorthand(Parser *parser);
bool finish_stickers(Parser *parser);
