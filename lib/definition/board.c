/* Our own statements about boards: their shape, goal, tile patterns and drawing. */
#include <string.h>

#include "lib/definition/draft.h"

static void find_neighbours(Puzzle *puzzle, uint8_t rows, uint8_t columns)
{
    for (uint8_t row = 0, cell = 0; row < rows; row++)
        for (uint8_t column = 0; column < columns; column++, cell++) {
            uint8_t *beside = puzzle->neighbour[cell];
            beside[DOWN] = (uint8_t)(row + 1 < rows ? cell + columns : cell);
            beside[LEFT] = (uint8_t)(cell - (column > 0));
            beside[RIGHT] = (uint8_t)(cell + (column + 1 < columns));
            beside[UP] = (uint8_t)(row > 0 ? cell - columns : cell);
        }
}

bool read_slide(Draft *draft)
{
    Scanner *scanner = &draft->scanner;
    Puzzle *puzzle = draft->puzzle;
    uint8_t rows;
    uint8_t columns;
    if (puzzle->cells > 0)
        return REJECT(scanner, "Slide can't follow Set or another Slide");
    if (!scanner_expect(scanner, "Slide ROWS COLUMNS") ||
        !scanner_number(scanner, 1, 2, MAX_CELLS, &rows) ||
        !scanner_number(scanner, 2, 2, MAX_CELLS, &columns))
        return false;
    if (rows * columns > MAX_CELLS)
        return REJECT(scanner, "a board of %d cells is far too large for a table", rows * columns);
    puzzle->sliding = puzzle->in_rows = true;
    puzzle->rows = rows;
    puzzle->columns = columns;
    puzzle->cells = puzzle->rows * puzzle->columns;
    puzzle->sets[puzzle->set_count++] = (Set){.pieces = (uint8_t)puzzle->cells, .orientations = 1};
    for (uint32_t cell = 0; cell < puzzle->cells; cell++) {
        puzzle->drawn[cell] = (uint8_t)cell;
        puzzle->solved[cell] = (uint8_t)((cell + 1) % puzzle->cells);
    }
    find_neighbours(puzzle, rows, columns);
    for (; puzzle->move_count < DIRECTIONS; puzzle->move_count++)
        puzzle->moves[puzzle->move_count].name[0] = "DLRU"[puzzle->move_count];
    memset(puzzle->pattern_of, MAX_PATTERNS, sizeof puzzle->pattern_of);
    return true;
}

/* Reads equal rows up to End that hold each number from `low` on, one for each cell. */
static bool read_grid(Draft *draft, uint32_t low, uint8_t *values, uint32_t *columns)
{
    Scanner *scanner = &draft->scanner;
    const uint32_t cells = draft->puzzle->cells;
    const uint32_t start = scanner->line;
    for (uint32_t count = 0; draft_next_in_block(draft, start); count += scanner->count) {
        if (scanner_at(scanner, "End"))
            return count == cells || REJECT(scanner, "expected %u cells, found %u", cells, count);
        if (count == 0)
            *columns = scanner->count;
        if (scanner->count != *columns || count + scanner->count > cells)
            return REJECT(scanner, "expected %u cells in equal rows, and then End", cells);
        if (!scanner_numbers(scanner, 0, low, low + cells - 1, values + count))
            return false;
        for (uint32_t i = count; i < count + scanner->count; i++)
            if (memchr(values, values[i], i))
                return REJECT(scanner, "%u appears twice", values[i]);
    }
    return false;
}

bool read_solved_board(Draft *draft)
{
    uint32_t columns;
    return read_grid(draft, 0, draft->puzzle->solved, &columns);
}

bool read_drawing(Draft *draft)
{
    Puzzle *puzzle = draft->puzzle;
    if (puzzle->sliding || !draft->has_solved || puzzle->rows > 0)
        return REJECT(&draft->scanner, "Draw comes once, after Solved, and not with Slide");
    if (!scanner_expect(&draft->scanner, "Draw") ||
        !read_grid(draft, 1, puzzle->drawn, &puzzle->columns))
        return false;
    puzzle->rows = puzzle->cells / puzzle->columns;
    puzzle->in_rows = true;
    for (uint32_t place = 0; place < puzzle->cells; place++)
        puzzle->in_rows &= --puzzle->drawn[place] == place;
    return true;
}

bool read_pattern(Draft *draft)
{
    Scanner *scanner = &draft->scanner;
    Puzzle *puzzle = draft->puzzle;
    uint8_t tiles[MAX_PATTERN_TILES];
    if (!puzzle->sliding || puzzle->cells > MAX_PATTERN_CELLS)
        return REJECT(scanner, "Pattern follows a Slide of at most %d cells", MAX_PATTERN_CELLS);
    if (puzzle->pattern_count == MAX_PATTERNS)
        return REJECT(scanner, "more than %d patterns", MAX_PATTERNS);
    if (scanner->count < 2 || scanner->count > 1 + MAX_PATTERN_TILES)
        return REJECT(scanner, "a pattern has 1 to %d tiles", MAX_PATTERN_TILES);
    if (!scanner_numbers(scanner, 1, 1, puzzle->cells - 1, tiles))
        return false;
    for (uint32_t i = 0; i + 1 < scanner->count; i++) {
        if (puzzle->pattern_of[tiles[i]] != MAX_PATTERNS)
            return REJECT(scanner, "tile %u is already in a pattern", tiles[i]);
        puzzle->pattern_of[tiles[i]] = (uint8_t)puzzle->pattern_count;
    }
    puzzle->pattern_count++;
    return true;
}

bool finish_board(Draft *draft)
{
    const Puzzle *puzzle = draft->puzzle;
    for (uint32_t tile = 1; puzzle->pattern_count > 0 && tile < puzzle->cells; tile++)
        if (puzzle->pattern_of[tile] == MAX_PATTERNS)
            return REJECT(&draft->scanner, "tile %u is in no pattern", tile);
    return true;
}
