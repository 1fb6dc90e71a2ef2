/* A random file of records, with what each record should be read as. */
#pragma once

#include "query/buffer.h"
#include "query/input/schema.h"

enum { MOST_ROWS = 80, MOST_CELLS = 12, MOST_COLUMNS = PARTS + 2, NOTE = PARTS };

typedef enum { TOGETHER, CELL_A_FIELD, DECIMALS, LIST, SPACED, SPELLINGS } Spelling;

typedef enum {
    NO_MISTAKE,
    TWIN,
    TYPO,
    SHORT,
    MISSING,
    WORDS,
    SURPLUS,
    OPEN_QUOTE,
    OTHER_DELIMITER,
    LOST_GOAL,
    MISTAKES
} Mistake;

typedef struct {
    State states[2];
    char scramble[40];
    const char *answer, *note;
    char label[40];
    Mistake mistake;
    uint32_t victim; /* the cell that the mistake is in */
    bool spoils_goal;
    const char *line_below; /* that is no record; or NULL */
} Row;

typedef struct {
    Schema schema;
    MoveReader moves;
    char delimiter;
    const char *line_end;
    Spelling spelling;
    bool has_mark, has_title, has_header, has_hash, has_ruler, has_footer;
    bool quotes_all, ends_in_delimiter, has_outer_bars, is_padded;
    bool goal_below;      /* a pair has two lines, and an empty one after them */
    bool cells_backwards; /* as the header's names say */
    uint32_t name_style;
    uint32_t column_count, row_count;
    uint32_t columns[MOST_COLUMNS]; /* each a Part, or NOTE */
    Row rows[MOST_ROWS];
} Sheet;

void seed_with(uint64_t number);
uint32_t below(uint32_t limit);

#define ANY(array) ((array)[below(LENGTH(array))])

/* Chooses a dialect and options, and rows with no mistake. */
void sheet_invent(Sheet *sheet, const Puzzle *puzzle);

/* Gives the row a mistake that is one in this dialect. */
void sheet_spoil(Sheet *sheet, uint32_t row);

/* Puts the columns in another order, as far as their names tell the reader so. */
void sheet_reorder_columns(Sheet *sheet);

/* The name of a column, and how many fields it has. */
char *column_name(const Sheet *sheet, uint32_t column);
uint32_t column_width(const Sheet *sheet, uint32_t column);

Buffer sheet_write(const Sheet *sheet);
