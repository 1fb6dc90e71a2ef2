#include "lib/definition/definition.h"

#include "lib/base/text.h"
#include "lib/definition/parser.h"

static bool read_name(Parser *parser)
{
    return parser->scanner.count > 1 || scanner_expect(&parser->scanner, "Name WORDS");
}

static bool read_one_way(Parser *parser)
{
    parser->puzzle->one_way = true;
    return scanner_expect(&parser->scanner, "OneWay");
}

static bool read_reach(Parser *parser)
{
    parser->puzzle->reach = true;
    parser->reach_line = parser->scanner.line;
    return scanner_expect(&parser->scanner, "Reach");
}

/* These blocks change no puzzle in ksolve+, which reads them word by word up to an End. */
static bool skip_block(Parser *parser)
{
    const Scanner *scanner = &parser->scanner;
    const uint32_t start = scanner->line;
    do {
        for (uint32_t word = 0; word < MIN(scanner->count, MAX_WORDS); word++)
            if (strcmp(scanner->words[word], "End") == 0)
                return true;
    } while (parser_next_in_block(parser, start));
    return false;
}

static bool refuse(Parser *parser)
{
    return REJECT(&parser->scanner, "%s is not supported", parser->scanner.words[0]);
}

static const struct {
    const char *word;
    bool (*read)(Parser *parser);
} keywords[] = {
    {"Name", read_name},
    {"Set", read_set},
    {"Solved", read_solved},
    {"StartState", read_solved},
    {"Move", read_move},
    {"MoveTransformation", read_move},
    {"MoveSequence", read_move_sequence},
    {"MoveAlias", read_move_sequence},
    {"Slide", read_slide},
    {"Links", read_links},
    {"Pattern", read_pattern},
    {"Draw", read_drawing},
    {"Faces", read_faces},
    {"Stickers", read_stickers},
    {"Fixed", read_fixed},
    {"Rotation", read_rotation},
    {"Shorthand", read_shorthand},
    {"OneWay", read_one_way},
    {"Reach", read_reach},
    {"Illegal", read_illegal},
    {"Block", read_block},
    {"Ignore", skip_block},
    {"ParallelMoves", skip_block},
    {"Multiplicators", skip_block},
    {"ForbiddenPairs", refuse},
    {"ForbiddenGroups", refuse},
    {"MoveLimits", refuse},
};

static bool read_statement(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    for (size_t i = 0; i < LENGTH(keywords); i++)
        if (scanner_at(scanner, keywords[i].word))
            return keywords[i].read(parser);
    Suggestion suggestion = {.typed = scanner->words[0]};
    for (size_t i = 0; i < LENGTH(keywords); i++)
        suggestion_consider(&suggestion, keywords[i].word);
    scanner_error(scanner, "'%.40s' is no keyword", scanner->words[0]);
    if (suggestion.best[0])
        error_append(scanner->error, "; did you mean %s?", suggestion.best);
    return false;
}

static bool read_statements(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    if (strncmp(scanner->next, UTF8_BOM, 3) == 0)
        scanner->next += 3;
    if (strncmp(scanner->next, "\xFF\xFE", 2) == 0 || strncmp(scanner->next, "\xFE\xFF", 2) == 0)
        return REJECT(scanner, "the file is in UTF-16; save it as UTF-8");
    while (scanner_next(scanner))
        if (!read_statement(parser))
            return false;
    return parser->puzzle->cells > 0 ||
           REJECT(scanner, "a definition needs Slide, or else Set and Move");
}

static bool settle_moves(Parser *parser)
{
    const Definition *definition = parser->definition;
    Puzzle *puzzle = parser->puzzle;
    Scanner *scanner = &parser->scanner;
    if (definition->multi_tile && !is_rectangle(puzzle))
        return FAIL(scanner->error, "%s: --multi-tile needs a rectangular sliding board",
                    scanner->file);
    if (parser->sliding) {
        if (puzzle->one_way || definition->quarter || *definition->kept_moves)
            return FAIL(scanner->error,
                        "%s: OneWay, --moves and --quarter do not apply to a sliding board",
                        scanner->file);
        return puzzle->move_count > 0 ||
               REJECT_AT(parser, parser->slide_line,
                         "expected 'Slide ROWS COLUMNS', or else Links after 'Slide CELLS'");
    }
    if (parser->spin_line > 0 && puzzle->block_count == 0)
        return REJECT_AT(parser, parser->spin_line,
                         "a twist in a set of one orientation means nothing without Block");
    const bool bandaged = puzzle->block_count > 0 || puzzle->illegal_count > 0;
    puzzle->rules = bandaged ? &bandaged_rules : &permutation_rules;
    return finish_sequences(parser) && find_rotations(parser) && keep_moves(parser);
}

/* A target is answered by way of the inverse state, which only such a puzzle has. */
static bool check_reach(Parser *parser)
{
    const Puzzle *puzzle = parser->puzzle;
    if (puzzle->reach && puzzle->rules == &bandaged_rules)
        return REJECT_AT(parser, parser->reach_line,
                         "Reach needs a puzzle without Block and Illegal");
    return !puzzle->reach ||
           check_goals(parser, (GoalNeed){"Reach", "remove it to solve towards the goal",
                                          parser->reach_line, true});
}

static bool parse(Parser *parser)
{
    /* Names point into this copy of the text. */
    const size_t size = parser->definition->size;
    char *text = parser_allocate(parser, size + 1, 1);
    if (!text)
        return false;
    parser->scanner.next = memcpy(text, parser->definition->text, size);
    parser->scanner.end = text + size;
    return read_statements(parser) && settle_moves(parser) &&
           (puzzle_finish(parser->puzzle) || OUT_OF_MEMORY(parser->scanner.error)) &&
           check_reach(parser) && check_drawing(parser) && check_patterns(parser) &&
           finish_stickers(parser);
}

Puzzle *definition_parse(const Definition *definition, const char *file, Error *error)
{
    char *words[MAX_WORDS];
    Parser parser = {.definition = definition,
                     .puzzle = puzzle_create(),
                     .scanner = {.file = file, .error = error, .words = words},
                     .first_piece = 1};
    if (parser.puzzle ? parse(&parser) : OUT_OF_MEMORY(error))
        return parser.puzzle;
    puzzle_free(parser.puzzle);
    return NULL;
}
