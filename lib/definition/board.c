/* Sliding boards, as rectangles or as any graph, and how a puzzle is drawn. */
#include <stdio.h>

#include "lib/definition/parser.h"

/* With --multi-tile, longer slides follow the single steps, shortest first. */
static bool add_directions(Parser *parser, uint32_t rows, uint32_t columns)
{
    Puzzle *puzzle = parser->puzzle;
    const uint32_t cells = rows * columns;
    const uint32_t longest = parser->definition->multi_tile ? MAX(rows, columns) - 1 : 1;
    uint8_t *beside = parser_allocate(parser, DIRECTIONS, cells);
    puzzle->moves = parser_allocate(parser, (size_t)DIRECTIONS * longest, sizeof *puzzle->moves);
    if (!beside || !puzzle->moves)
        return false;
    for (uint32_t row = 0, cell = 0; row < rows; row++)
        for (uint32_t column = 0; column < columns; column++, cell++) {
            beside[DOWN * cells + cell] = (uint8_t)(row + 1 < rows ? cell + columns : cell);
            beside[LEFT * cells + cell] = (uint8_t)(cell - (column > 0));
            beside[RIGHT * cells + cell] = (uint8_t)(cell + (column + 1 < columns));
            beside[UP * cells + cell] = (uint8_t)(row > 0 ? cell - columns : cell);
        }
    for (uint8_t steps = 1; steps <= longest; steps++)
        for (size_t way = 0; way < DIRECTIONS; way++) {
            if (steps >= (way == DOWN || way == UP ? rows : columns))
                continue;
            Move *move = &puzzle->moves[puzzle->move_count++];
            *move =
                (Move){.name = {"DLRU"[way]}, .neighbour = beside + way * cells, .steps = steps};
            if (steps > 1)
                snprintf(move->name + 1, sizeof move->name - 1, "%u", steps);
        }
    return true;
}

static bool add_rectangle(Parser *parser, uint32_t rows, uint32_t columns)
{
    Puzzle *puzzle = parser->puzzle;
    uint16_t *drawn = parser_allocate(parser, puzzle->cells, sizeof *drawn);
    for (uint32_t cell = 0; drawn && cell < puzzle->cells; cell++)
        drawn[cell] = (uint16_t)cell;
    puzzle->drawn = drawn;
    puzzle->rows = rows;
    puzzle->columns = columns;
    puzzle->in_rows = true;
    return drawn && add_directions(parser, rows, columns);
}

bool read_slide(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    Puzzle *puzzle = parser->puzzle;
    uint8_t sides[2] = {1, 1};
    if (puzzle->cells > 0)
        return REJECT(scanner, "Slide can't follow Set, a move or another Slide");
    if ((scanner->count != 2 && !scanner_expect(scanner, "Slide ROWS COLUMNS")) ||
        !scanner_bytes(scanner, 1, 2, MAX_PIECES, sides))
        return false;
    const uint32_t cells = (uint32_t)sides[0] * sides[1];
    if (cells > MAX_PIECES)
        return REJECT(scanner, "too large: a board may have %d cells, not %u", MAX_PIECES, cells);
    if (!add_set(parser, (Set){.name = "TILES", .pieces = (uint8_t)cells, .orientations = 1}))
        return false;
    puzzle->solved[cells - 1] = 0;
    puzzle->rules = &slide_rules;
    parser->sliding = true;
    parser->slide_line = scanner->line;
    return scanner->count == 2 || add_rectangle(parser, sides[0], sides[1]);
}

/* Move k takes the blank to cell k. Returns all the moves' neighbours, one move after another. */
static uint8_t *add_cell_moves(Parser *parser)
{
    Puzzle *puzzle = parser->puzzle;
    const size_t cells = puzzle->cells;
    uint8_t *neighbours = parser_allocate(parser, cells, cells);
    puzzle->moves = parser_allocate(parser, cells, sizeof *puzzle->moves);
    if (!neighbours || !puzzle->moves)
        return NULL;
    for (size_t i = 0; i < cells * cells; i++)
        neighbours[i] = (uint8_t)(i % cells);
    for (; puzzle->move_count < cells; puzzle->move_count++) {
        Move *move = &puzzle->moves[puzzle->move_count];
        *move = (Move){.neighbour = neighbours + puzzle->move_count * cells, .steps = 1};
        snprintf(move->name, sizeof move->name, "%u", puzzle->move_count + 1);
    }
    return neighbours;
}

bool read_links(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    const uint32_t cells = parser->puzzle->cells;
    const uint32_t start = scanner->line;
    if (!parser->sliding || parser->puzzle->move_count > 0)
        return REJECT(scanner, "Links comes once, after 'Slide CELLS'");
    uint8_t *neighbours = add_cell_moves(parser);
    if (!neighbours || !scanner_expect(scanner, "Links"))
        return false;
    for (bool any = false; parser_next_in_block(parser, start); any = true) {
        uint8_t ends[MAX_WORDS];
        if (scanner_at(scanner, "End"))
            return any ? scanner_expect(scanner, "End") : REJECT(scanner, "there are no links");
        if (scanner->count % 2 != 0)
            return REJECT(scanner, "expected pairs of cells, but this line has %u", scanner->count);
        if (!scanner_bytes(scanner, 0, 1, cells, ends))
            return false;
        for (uint32_t i = 0; i < scanner->count; i++) {
            const uint32_t to = ends[i] - 1U;
            const uint32_t from = ends[i ^ 1] - 1U;
            if (from == to)
                return REJECT(scanner, "cell %u is linked to itself", ends[i]);
            neighbours[to * cells + from] = (uint8_t)to;
        }
    }
    return false;
}

static bool read_drawn_row(Parser *parser, uint16_t *drawn, bool *seen)
{
    Scanner *scanner = &parser->scanner;
    for (uint32_t word = 0; word < scanner->count; word++) {
        uint16_t number;
        if (!scanner_number(scanner, word, 1, parser->puzzle->cells, &number))
            return false;
        if (seen[number - 1])
            return REJECT(scanner, "%u appears twice", number);
        seen[number - 1] = true;
        drawn[word] = (uint16_t)(number - 1);
    }
    return true;
}

bool read_drawing(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    Puzzle *puzzle = parser->puzzle;
    if (puzzle->cells == 0 || puzzle->rows > 0)
        return REJECT(scanner, "Draw comes once, after the sets, and not with a rectangular Slide");
    parser->draw_line = scanner->line;
    bool seen[MAX_CELLS] = {false};
    uint16_t *drawn = parser_allocate(parser, puzzle->cells, sizeof *drawn);
    puzzle->drawn = drawn;
    if (!drawn || !scanner_expect(scanner, "Draw"))
        return false;
    for (; parser_next_in_block(parser, parser->draw_line); puzzle->rows++) {
        if (scanner_at(scanner, "End"))
            return puzzle->rows > 0 || REJECT(scanner, "expected rows of cells");
        if (puzzle->rows > 0 && scanner->count != puzzle->columns)
            return REJECT(scanner, "expected %u cells, as in the first row", puzzle->columns);
        puzzle->columns = scanner->count;
        if (!read_drawn_row(parser, drawn + (size_t)puzzle->rows * puzzle->columns, seen))
            return false;
    }
    return false;
}

bool check_drawing(Parser *parser)
{
    Puzzle *puzzle = parser->puzzle;
    if (parser->draw_line == 0)
        return true;
    const uint32_t places = puzzle->rows * puzzle->columns;
    const Set *set = puzzle_set_of(puzzle, puzzle->drawn[0]);
    bool twists_alone = set->fixed && places == set->pieces;
    bool in_order = true;
    for (uint32_t place = 0; place < places; place++) {
        const uint32_t cell = puzzle->drawn[place];
        twists_alone &= puzzle->modulus[cell] > 0 && puzzle_set_of(puzzle, cell) == set;
        in_order &= cell == puzzle->cells - places + place;
    }
    puzzle->in_rows = in_order && (places == puzzle->cells || puzzle->set_count == 1);
    return places == puzzle->cells || twists_alone ||
           REJECT_AT(parser, parser->draw_line,
                     "Draw needs all %u cells, or the cells that hold the twists of one set that "
                     "no move permutes",
                     puzzle->cells);
}
