/* A solution as a run of pictures, which --show and --svg each draw in their own way. */
#pragma once

#include "query/output/printer.h"

enum { MAX_CAPTION = 64 };

typedef enum {
    LOOK_NOTHING, /* a gap in a net */
    LOOK_BLANK,
    LOOK_AWAY,
    LOOK_HOME,  /* as the goal has it */
    LOOK_MOVED, /* by the last move */
    LOOK_STICKER,
} Look;

/* What is drawn at one place. */
typedef struct {
    char text[4];
    uint8_t look;
    uint8_t value; /* a cell's; or a sticker's place in COLOUR_LETTERS, or NO_COLOUR */
} Spot;

typedef struct {
    char caption[MAX_CAPTION];
    Spot spots[MAX_CELLS]; /* row by row */
} Picture;

/* The places of every picture of a puzzle. One with no drawing has its cells in one row. */
typedef struct {
    uint32_t rows, columns;
    uint32_t side;       /* of a net's faces; 0 if this is no net */
    uint32_t text_width; /* of the widest spot */
} Grid;

typedef struct {
    const Printer *printer;
    const Answers *answer;
    const uint8_t *goal;
    Grid grid;
    uint32_t length, step;
    State state, before;
} Storyboard;

Grid grid_of(const Puzzle *puzzle);

/* The cell drawn at a place, unless the puzzle is drawn as a net. */
INLINE uint32_t cell_at(const Puzzle *puzzle, uint32_t place)
{
    return puzzle->rows ? puzzle->drawn[place] : place;
}

/* `answer` holds the record's distance and solution first. */
void storyboard_start(Storyboard *story, const Printer *printer, const uint8_t *states,
                      const Answers *answer);

/* Gives the start, and then the state after each move. False once all have been given. */
bool storyboard_next(Storyboard *story, Picture *picture);

/* No caption is longer than this. */
uint32_t storyboard_caption_width(const Storyboard *story);
