/* Solved blocks. The first one also settles which pieces the puzzle has. */
#include "lib/definition/parser.h"

/* A piece as written is its number, or LETTER plus its letter, or ANY for a question mark. */
enum { LETTER = 0x100, ANY = 0x200, KINDS = UINT8_MAX + 1 };

typedef struct {
    uint8_t *cells, *mask;
    uint8_t first_piece;
    bool is_first;
    bool given[MAX_SETS];
} GoalReader;

static bool read_piece(Parser *parser, uint32_t word, uint32_t low, uint32_t high, uint16_t *piece)
{
    const char *text = parser->scanner.words[word];
    if (text[1] == '\0' && parser->sliding && strchr("xXb_", *text))
        return REJECT(&parser->scanner,
                      "states use %s for the blank; write the blank as 0 here, "
                      "and give tiles other letters",
                      text);
    if (text[1] != '\0' || (*text != '?' && !is_letter(*text)))
        return scanner_number(&parser->scanner, word, low, high, piece);
    *piece = *text == '?' ? ANY : (uint16_t)(LETTER + *text);
    return true;
}

/* Pieces that have letters are numbered in the order of those. */
static bool collect_letters(Parser *parser, Set *set, const uint16_t *written)
{
    bool used['z' + 1] = {false};
    size_t count = 0;
    for (uint32_t slot = 0; slot < set->pieces; slot++)
        if (written[slot] & LETTER) {
            count += !used[written[slot] - LETTER];
            used[written[slot] - LETTER] = true;
        }
    if (count == 0)
        return true;
    char *letters = parser_allocate(parser, count + 1, 1);
    set->letters = letters;
    for (size_t letter = 0; letters && letter < sizeof used; letter++)
        if (used[letter])
            *letters++ = (char)letter;
    return letters != NULL;
}

static bool number_pieces(Parser *parser, const Set *set, const uint16_t *written, GoalReader *goal)
{
    Scanner *scanner = &parser->scanner;
    for (uint32_t slot = 0; slot < set->pieces; slot++) {
        const uint16_t piece = written[slot];
        const char letter = (char)(piece - LETTER);
        const char *found = set->letters && piece & LETTER ? strchr(set->letters, letter) : NULL;
        if (piece & LETTER && !found)
            return REJECT(scanner, "the first goal has no piece %c", letter);
        if (set->letters && piece == ANY && goal->is_first)
            return REJECT(scanner, "with letters, the first goal must name every piece");
        if (set->letters && piece < LETTER && !(piece == 0 && parser->sliding))
            return REJECT(scanner, "the pieces of %.40s are letters, but this has a number",
                          set->name);
        goal->cells[set->first + slot] = (uint8_t)(found ? found - set->letters + 1 : piece);
        goal->mask[set->first + slot] = piece == ANY ? 0 : UINT8_MAX;
    }
    return true;
}

/* The first goal's unnamed pieces are the blank, if that is one, and the lowest numbers left. */
static bool choose_unnamed(Parser *parser, const Set *set, const GoalReader *goal, uint8_t *unnamed)
{
    uint8_t named[KINDS] = {0};
    uint32_t left = 0;
    for (uint32_t cell = set->first; cell < set->first + set->pieces; cell++) {
        named[goal->cells[cell]] += goal->mask[cell] & 1;
        left += goal->mask[cell] == 0;
    }
    if (parser->sliding && (named[0] > 1 || named[0] + left == 0))
        return REJECT(&parser->scanner, "a board has exactly one blank, written 0");
    unnamed[0] = parser->sliding && named[0] == 0;
    left -= unnamed[0];
    for (uint32_t piece = parser->sliding ? 1 : goal->first_piece; left > 0; piece++)
        left -= unnamed[piece] = named[piece] == 0;
    return true;
}

/* A later goal's unnamed pieces are those of the first goal that it leaves over. */
static bool find_unnamed(Parser *parser, const Set *set, const GoalReader *goal, uint8_t *unnamed)
{
    for (uint32_t cell = set->first; cell < set->first + set->pieces; cell++)
        unnamed[parser->puzzle->solved[cell]]++;
    for (uint32_t cell = set->first; cell < set->first + set->pieces; cell++)
        if (goal->mask[cell] && unnamed[goal->cells[cell]]-- == 0)
            return REJECT(&parser->scanner,
                          "every goal needs the same pieces, and those of %.40s "
                          "differ from the first goal's",
                          set->name);
    return true;
}

/* Open slots are filled in ascending order, with the blank last. */
static bool settle_pieces(Parser *parser, uint32_t number, const uint16_t *written,
                          GoalReader *goal)
{
    Set *set = &parser->puzzle->sets[number];
    uint8_t unnamed[KINDS] = {0};
    goal->given[number] = true;
    if ((goal->is_first && !collect_letters(parser, set, written)) ||
        !number_pieces(parser, set, written, goal) ||
        !(goal->is_first ? choose_unnamed : find_unnamed)(parser, set, goal, unnamed))
        return false;
    uint8_t piece = parser->sliding;
    for (uint32_t cell = set->first; cell < set->first + set->pieces; cell++) {
        if (goal->mask[cell])
            continue;
        while (unnamed[piece] == 0)
            piece++;
        unnamed[piece]--;
        goal->cells[cell] = piece;
    }
    /* Unless a row of twists follows, named pieces are untwisted and the others are free. */
    if (set->orientations > 1)
        memcpy(goal->mask + set->first + set->pieces, goal->mask + set->first, set->pieces);
    return true;
}

static bool read_twists(Parser *parser, const Set *set, GoalReader *goal)
{
    for (uint32_t slot = 0; slot < set->pieces; slot++) {
        const bool any = strcmp(parser->scanner.words[slot], "?") == 0;
        uint8_t twist = 0;
        if (!any && !scanner_byte(&parser->scanner, slot, 0, set->orientations - 1U, &twist))
            return false;
        if (set->orientations > 1) {
            goal->cells[set->first + set->pieces + slot] = twist;
            goal->mask[set->first + set->pieces + slot] = any ? 0 : UINT8_MAX;
        }
    }
    return true;
}

static bool read_goal_row(Parser *parser, const Set *set, bool twists, void *context)
{
    GoalReader *goal = context;
    uint16_t written[MAX_PIECES] = {0};
    if (!expect_row(parser, set))
        return false;
    if (twists)
        return read_twists(parser, set, goal);
    for (uint32_t slot = 0; slot < set->pieces; slot++)
        if (!read_piece(parser, slot, goal->first_piece, UINT8_MAX, &written[slot]))
            return false;
    return settle_pieces(parser, (uint32_t)(set - parser->puzzle->sets), written, goal);
}

/* A set that is left out has its pieces in order. */
static bool read_sets(Parser *parser, GoalReader *goal)
{
    if (!read_set_rows(parser, read_goal_row, goal))
        return false;
    uint16_t in_order[MAX_PIECES];
    for (uint32_t slot = 0; slot < MAX_PIECES; slot++)
        in_order[slot] = (uint16_t)(goal->first_piece + slot);
    for (uint32_t set = 0; set < parser->puzzle->set_count; set++)
        if (!goal->given[set] && !settle_pieces(parser, set, in_order, goal))
            return false;
    return true;
}

static bool read_tiles(Parser *parser, GoalReader *goal)
{
    Scanner *scanner = &parser->scanner;
    const Puzzle *puzzle = parser->puzzle;
    const uint32_t cells = puzzle->cells;
    /* Rows of another length would suggest that the board's sides were swapped. */
    const bool any_rows = !is_rectangle(puzzle) || parser->definition->version_1;
    const uint32_t start = scanner->line;
    uint16_t written[MAX_PIECES] = {0};
    for (uint32_t count = 0; parser_next_in_block(parser, start); count += scanner->count) {
        if (scanner_at(scanner, "End"))
            return count == cells ? settle_pieces(parser, 0, written, goal)
                                  : REJECT(scanner, "expected %u cells, found %u", cells, count);
        if (count + scanner->count > cells)
            return REJECT(scanner, "expected %u cells, and then End", cells);
        if (!any_rows && scanner->count != puzzle->columns && scanner->count != cells)
            return REJECT(scanner, "expected %u rows of %u cells, but this row has %u",
                          puzzle->rows, puzzle->columns, scanner->count);
        for (uint32_t word = 0; word < scanner->count; word++)
            if (!read_piece(parser, word, 0, cells - 1, &written[count + word]))
                return false;
    }
    return false;
}

bool read_solved(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    Puzzle *puzzle = parser->puzzle;
    GoalReader goal = {.first_piece = scanner_at(scanner, "Solved"),
                       .is_first = puzzle->goal_count == 0};
    if (goal.is_first && parser->names_pieces)
        return REJECT(scanner, "Solved must come before Block, Illegal and Pattern");
    if (goal.is_first)
        parser->goal_line = scanner->line;
    if (puzzle->goal_count == MAX_GOALS)
        return REJECT(scanner, "more than %d goals", MAX_GOALS);
    goal.cells = parser_allocate(parser, puzzle->cells, 1);
    goal.mask = parser_allocate(parser, puzzle->cells, 1);
    puzzle->goals = parser->goals =
        parser_grow(parser, parser->goals, puzzle->goal_count, sizeof(Goal));
    if (!goal.cells || !goal.mask || !parser->goals || !scanner_expect(scanner, "Solved") ||
        !(parser->sliding ? read_tiles : read_sets)(parser, &goal))
        return false;
    parser->goals[puzzle->goal_count++] = (Goal){goal.cells, goal.mask};
    if (goal.is_first) {
        memcpy(puzzle->solved, goal.cells, puzzle->cells);
        parser->first_piece = goal.first_piece;
    }
    return true;
}

bool check_goals(Parser *parser, GoalNeed need)
{
    const Puzzle *puzzle = parser->puzzle;
    for (const Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++)
        for (uint32_t slot = 0; slot < set->pieces; slot++)
            if (memchr(puzzle->solved + set->first, puzzle->solved[set->first + slot], slot))
                return REJECT_AT(parser, need.line,
                                 "%s needs distinct pieces, but the goal on line %u repeats a "
                                 "piece of %.40s; %s",
                                 need.statement, parser->goal_line, set->name, need.remedy);
    if (!need.exact_goal || puzzle->goal_count == 0 ||
        (puzzle->goal_count == 1 && !memchr(puzzle->goals->mask, 0, puzzle->cells)))
        return true;
    return REJECT_AT(parser, need.line,
                     "%s needs one goal with no ?, but the goal on line %u %s; %s", need.statement,
                     parser->goal_line, puzzle->goal_count > 1 ? "is one of several" : "has a ?",
                     need.remedy);
}
