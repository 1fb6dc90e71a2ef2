/* Sets of pieces, and the form that goals and moves share: each set's name, and then its rows. */
#include "lib/definition/parser.h"

const Set *find_set(const Puzzle *puzzle, const char *name)
{
    for (uint32_t i = 0; i < puzzle->set_count; i++)
        if (strcmp(puzzle->sets[i].name, name) == 0)
            return &puzzle->sets[i];
    return NULL;
}

bool add_set(Parser *parser, Set set)
{
    Puzzle *puzzle = parser->puzzle;
    const uint32_t first = puzzle->cells;
    if (puzzle->set_count == MAX_SETS)
        return REJECT(&parser->scanner, "more than %d sets", MAX_SETS);
    puzzle->sets = parser_grow(parser, puzzle->sets, puzzle->set_count, sizeof set);
    if (!puzzle->sets)
        return false;
    if (!puzzle_append_set(puzzle, set))
        return REJECT(&parser->scanner, "too large: a state may have %d pieces and twists",
                      MAX_CELLS);
    for (uint32_t slot = 0; slot < set.pieces; slot++)
        puzzle->solved[first + slot] = (uint8_t)(slot + 1);
    return true;
}

bool read_set(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    const Puzzle *puzzle = parser->puzzle;
    if (parser->sliding || puzzle->goal_count > 0 || puzzle->listed_count > 0 ||
        parser->names_pieces || parser->draw_line > 0 || parser->stickers)
        return REJECT(scanner, "Set comes before all that uses the sets, and not with Slide");
    Set set = {0};
    if (!scanner_expect(scanner, "Set NAME PIECES ORIENTATIONS") ||
        !scanner_byte(scanner, 2, 1, MAX_PIECES, &set.pieces) ||
        !scanner_byte(scanner, 3, 1, MAX_ORIENTATIONS, &set.orientations))
        return false;
    set.name = scanner->words[1];
    if (find_set(puzzle, set.name))
        return REJECT(scanner, "set %.40s is declared twice", set.name);
    return add_set(parser, set);
}

bool expect_row(Parser *parser, const Set *set)
{
    Scanner *scanner = &parser->scanner;
    return scanner->count == set->pieces ||
           REJECT(scanner, "expected %u numbers, found %u", set->pieces, scanner->count);
}

static bool at_numbers(const Scanner *scanner)
{
    return strchr("0123456789?-", scanner->words[0][0]) != NULL;
}

/* Reads a set's pieces and optional twists, and moves on to the line after them. */
static bool read_rows(Parser *parser, const Set *set, uint32_t start, RowReader *read_row,
                      void *context)
{
    Scanner *scanner = &parser->scanner;
    if (!parser_next_in_block(parser, start))
        return false;
    if (scanner->count == 1 && !at_numbers(scanner) && scanner->words[0][1] != '\0')
        return REJECT(scanner, "expected the set's pieces, found '%.40s'", scanner->words[0]);
    if (!read_row(parser, set, false, context) || !parser_next_in_block(parser, start))
        return false;
    return !at_numbers(scanner) ||
           (read_row(parser, set, true, context) && parser_next_in_block(parser, start));
}

bool read_set_rows(Parser *parser, RowReader *read_row, void *context)
{
    Scanner *scanner = &parser->scanner;
    const Puzzle *puzzle = parser->puzzle;
    bool given[MAX_SETS] = {false};
    const uint32_t start = scanner->line;
    if (puzzle->set_count == 0 || parser->implied_set)
        return REJECT(scanner, "Set or Slide must come before %s", scanner->words[0]);
    if (!parser_next_in_block(parser, start))
        return false;
    while (!scanner_at(scanner, "End")) {
        const Set *set = find_set(puzzle, scanner->words[0]);
        if (!set)
            return REJECT(scanner, "expected a set's name or End, found '%.40s'",
                          scanner->words[0]);
        if (given[set - puzzle->sets])
            return REJECT(scanner, "set %.40s is given twice", set->name);
        given[set - puzzle->sets] = true;
        if (!scanner_expect(scanner, set->name) ||
            !read_rows(parser, set, start, read_row, context))
            return false;
    }
    return scanner_expect(scanner, "End");
}
