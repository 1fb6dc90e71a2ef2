/* The statements that name pieces: blocks, illegal placements and patterns. */
#include "lib/definition/parser.h"

enum { MAX_PATTERN_TILES = 8, MAX_PATTERN_CELLS = 25 };

typedef struct {
    Piece *items;
    uint32_t count;
} Pieces;

/* The piece that a word names, as states write it; or -1. */
static int32_t piece_named(const Puzzle *puzzle, const Set *set, const char *word)
{
    if (set->letters) {
        const char *found = word[1] == '\0' ? strchr(set->letters, *word) : NULL;
        return found ? (int32_t)(found - set->letters) + 1 : -1;
    }
    const Text digits = text_of(word);
    const uint64_t number = text_is_number(digits) ? text_number(digits) : UINT64_MAX;
    return number <= UINT8_MAX && set_has_piece(puzzle, set, (uint8_t)number) ? (int32_t)number
                                                                              : -1;
}

static bool add_piece(Parser *parser, Pieces *pieces, const Set *set, const char *word)
{
    const int32_t number = piece_named(parser->puzzle, set, word);
    if (number < 0)
        return REJECT(&parser->scanner,
                      "set %.40s has no piece '%.40s'; name pieces as the goal does, and not by "
                      "their slots",
                      set->name, word);
    const Piece piece = {(uint8_t)(set - parser->puzzle->sets), (uint8_t)number};
    for (uint32_t i = 0; i < pieces->count; i++)
        if (pieces->items[i].set == piece.set && pieces->items[i].piece == piece.piece)
            return REJECT(&parser->scanner, "piece %.40s of %.40s is named twice", word, set->name);
    pieces->items = parser_grow(parser, pieces->items, pieces->count, sizeof piece);
    if (pieces->items)
        pieces->items[pieces->count++] = piece;
    parser->names_pieces = true;
    return pieces->items != NULL;
}

static bool expect_set(Parser *parser, uint32_t word, const Set **set)
{
    *set = find_set(parser->puzzle, parser->scanner.words[word]);
    return *set || REJECT(&parser->scanner, "expected a set's name, found '%.40s'",
                          parser->scanner.words[word]);
}

static bool refuse_on_board(Parser *parser)
{
    return !parser->sliding || REJECT(&parser->scanner, "%s does not apply to a sliding board",
                                      parser->scanner.words[0]);
}

/* Each set's name has a line, and its pieces the next. */
bool read_block(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    Puzzle *puzzle = parser->puzzle;
    const uint32_t start = scanner->line;
    Pieces pieces = {0};
    if (!refuse_on_board(parser) || !scanner_expect(scanner, "Block") ||
        !parser_next_in_block(parser, start))
        return false;
    do {
        const Set *set;
        if (!expect_set(parser, 0, &set) || !scanner_expect(scanner, set->name) ||
            !parser_next_in_block(parser, start))
            return false;
        for (uint32_t word = 0; word < scanner->count; word++)
            if (!add_piece(parser, &pieces, set, scanner->words[word]))
                return false;
        if (!parser_next_in_block(parser, start))
            return false;
    } while (!scanner_at(scanner, "End"));
    puzzle->blocks = parser->blocks =
        parser_grow(parser, parser->blocks, puzzle->block_count, sizeof(Block));
    if (parser->blocks)
        parser->blocks[puzzle->block_count++] = (Block){pieces.items, pieces.count};
    return parser->blocks && scanner_expect(scanner, "End");
}

/* twsearch counts a set's kinds of piece from 1, even under StartState and across gaps. */
static bool read_illegal_piece(Parser *parser, const Set *set, uint32_t word, uint8_t *piece)
{
    Scanner *scanner = &parser->scanner;
    const int32_t lettered =
        set->letters ? piece_named(parser->puzzle, set, scanner->words[word]) : 0;
    *piece = (uint8_t)MAX(lettered, 0);
    if (!set->letters) {
        if (!scanner_byte(scanner, word, 1, UINT8_MAX, piece))
            return false;
        *piece = (uint8_t)(*piece - 1 + parser->first_piece);
    }
    if (!set_has_piece(parser->puzzle, set, *piece))
        return REJECT(scanner, "set %.40s has no piece '%.40s'", set->name, scanner->words[word]);
    for (uint8_t lower = set->letters ? 1 : parser->first_piece; lower < *piece; lower++)
        if (!set_has_piece(parser->puzzle, set, lower))
            return REJECT(scanner,
                          "set %.40s has no piece %u, so twsearch would read %s as "
                          "another piece; number the pieces without gaps",
                          set->name, lower, scanner->words[word]);
    return true;
}

bool read_illegal(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    Puzzle *puzzle = parser->puzzle;
    const Set *set;
    uint8_t slot;
    if (scanner->count < 4 || scanner->count > 3 + MAX_PIECES)
        return REJECT(scanner, "expected 'Illegal SET SLOT PIECES...'");
    if (!refuse_on_board(parser) || !expect_set(parser, 1, &set) ||
        !scanner_byte(scanner, 2, 1, set->pieces, &slot))
        return false;
    parser->names_pieces = true;
    for (uint32_t word = 3; word < scanner->count; word++) {
        Illegal illegal = {.cell = (uint16_t)(set->first + slot - 1)};
        if (!read_illegal_piece(parser, set, word, &illegal.piece))
            return false;
        if (puzzle->solved[illegal.cell] == illegal.piece)
            return REJECT(scanner, "this makes the solved state illegal");
        puzzle->illegals = parser->illegals =
            parser_grow(parser, parser->illegals, puzzle->illegal_count, sizeof illegal);
        if (!parser->illegals)
            return false;
        parser->illegals[puzzle->illegal_count++] = illegal;
    }
    return true;
}

static bool check_board_goals(Parser *parser)
{
    return check_goals(parser, (GoalNeed){"a board's Pattern",
                                          "remove the Pattern lines, and gen will choose the table",
                                          parser->pattern_line, true});
}

/* A rectangle's patterns are added up, so they share no tile. */
static bool read_pattern_tiles(Parser *parser, Pieces *pieces)
{
    Scanner *scanner = &parser->scanner;
    if (!check_board_goals(parser))
        return false;
    if (parser->puzzle->cells > MAX_PATTERN_CELLS)
        return REJECT(scanner, "Pattern follows a Slide of at most %d cells", MAX_PATTERN_CELLS);
    if (scanner->count < 2 || scanner->count > 1 + MAX_PATTERN_TILES)
        return REJECT(scanner, "a pattern has 1 to %d tiles", MAX_PATTERN_TILES);
    pieces->items = parser_allocate(parser, MAX_PATTERN_TILES, sizeof(Piece));
    if (!pieces->items)
        return false;
    for (uint32_t word = 1; word < scanner->count; word++) {
        const int32_t named =
            piece_named(parser->puzzle, parser->puzzle->sets, scanner->words[word]);
        uint8_t tile = (uint8_t)named;
        if (named <= 0 && !scanner_byte(scanner, word, 1, parser->puzzle->cells - 1, &tile))
            return false;
        pieces->items[pieces->count++].piece = tile;
        if (parser->patterned >> tile & 1)
            return REJECT(scanner, "tile %.40s is already in a pattern", scanner->words[word]);
        parser->patterned |= 1U << tile;
    }
    return true;
}

static bool read_pattern_sets(Parser *parser, Pieces *pieces)
{
    Scanner *scanner = &parser->scanner;
    const Puzzle *puzzle = parser->puzzle;
    const Set *set = NULL;
    for (uint32_t word = 1; word < scanner->count; word++) {
        const char *text = scanner->words[word];
        const Set *named = find_set(puzzle, text);
        const bool is_piece = set && piece_named(puzzle, set, text) >= 0;
        if (is_piece && named && named != set)
            return REJECT(scanner, "%.40s names both a set and a piece; rename the set", text);
        if (!is_piece && (named || !set)) {
            if (!expect_set(parser, word, &set))
                return false;
            if (++word == scanner->count)
                break;
        }
        if (!add_piece(parser, pieces, set, scanner->words[word]))
            return false;
        if (word + 1 == scanner->count)
            return true;
    }
    return REJECT(scanner, "expected 'Pattern SET PIECES...'");
}

bool read_pattern(Parser *parser)
{
    Puzzle *puzzle = parser->puzzle;
    Pieces pieces = {0};
    if (puzzle->pattern_count == MAX_PATTERNS)
        return REJECT(&parser->scanner, "more than %d patterns", MAX_PATTERNS);
    parser->pattern_line = parser->scanner.line;
    if (!(is_rectangle(puzzle) ? read_pattern_tiles : read_pattern_sets)(parser, &pieces))
        return false;
    puzzle->patterns[puzzle->pattern_count].pieces = pieces.items;
    puzzle->patterns[puzzle->pattern_count++].count = pieces.count;
    return true;
}

bool check_patterns(Parser *parser)
{
    const Puzzle *puzzle = parser->puzzle;
    if (parser->patterned == 0)
        return true;
    /* The goals may come after the patterns. */
    if (!check_board_goals(parser))
        return false;
    for (uint32_t tile = 1; tile < puzzle->cells; tile++)
        if (!(parser->patterned >> tile & 1))
            return REJECT_AT(parser, parser->pattern_line, "tile %u is in no pattern", tile);
    return true;
}
