#include "lib/definition/definition.h"

#include <stdlib.h>

#include "lib/base/bits.h"
#include "lib/base/text.h"
#include "lib/definition/draft.h"

bool draft_next_in_block(Draft *draft, uint32_t start)
{
    return scanner_next(&draft->scanner) ||
           REJECT(&draft->scanner, "the block that starts on line %u has no End", start);
}

static bool read_name(Draft *draft)
{
    return draft->scanner.count > 1 || scanner_expect(&draft->scanner, "Name WORDS");
}

static bool read_solved(Draft *draft)
{
    if (draft->has_solved)
        return REJECT(&draft->scanner, "the solved state is given twice");
    if (draft->puzzle->cells == 0)
        return REJECT(&draft->scanner, "Set or Slide must come before Solved");
    draft->has_solved = true;
    return scanner_expect(&draft->scanner, "Solved") &&
           (draft->puzzle->sliding ? read_solved_board(draft) : read_solved_sets(draft));
}

static bool read_one_way(Draft *draft)
{
    draft->one_way = true;
    return scanner_expect(&draft->scanner, "OneWay");
}

static bool read_reach(Draft *draft)
{
    draft->puzzle->reach = true;
    draft->reach_line = draft->scanner.line;
    return scanner_expect(&draft->scanner, "Reach");
}

static bool refuse(Draft *draft)
{
    return REJECT(&draft->scanner, "%s is not supported", draft->scanner.words[0]);
}

static const struct {
    const char *word;
    bool (*read)(Draft *draft);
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
    {"Pattern", read_pattern},
    {"Draw", read_drawing},
    {"OneWay", read_one_way},
    {"Reach", read_reach},
    {"Illegal", refuse},
    {"Block", refuse},
    {"Ignore", refuse},
    {"ForbiddenPairs", refuse},
    {"ForbiddenGroups", refuse},
    {"ParallelMoves", refuse},
    {"MoveLimits", refuse},
};

static bool read_statement(Draft *draft)
{
    Scanner *scanner = &draft->scanner;
    for (size_t i = 0; i < LENGTH(keywords); i++)
        if (scanner_at(scanner, keywords[i].word))
            return keywords[i].read(draft);
    Suggestion suggestion = {.typed = scanner->words[0]};
    for (size_t i = 0; i < LENGTH(keywords); i++)
        suggestion_consider(&suggestion, keywords[i].word);
    scanner_error(scanner, "'%.40s' is no keyword", scanner->words[0]);
    if (suggestion.best[0])
        error_append(scanner->error, "; did you mean %s?", suggestion.best);
    return false;
}

static bool read_all(Draft *draft, const Definition *definition)
{
    Scanner *scanner = &draft->scanner;
    if (strncmp(scanner->next, UTF8_BOM, 3) == 0)
        scanner->next += 3;
    if (strncmp(scanner->next, "\xFF\xFE", 2) == 0 || strncmp(scanner->next, "\xFE\xFF", 2) == 0)
        return REJECT(scanner, "the file is in UTF-16; save it as UTF-8");
    while (scanner_next(scanner))
        if (!read_statement(draft))
            return false;
    if (draft->puzzle->sliding) {
        if (draft->one_way || definition->quarter || *definition->kept_moves)
            return FAIL(scanner->error,
                        "%s: OneWay, --moves and --quarter do not apply to a "
                        "sliding board",
                        scanner->file);
        return finish_board(draft);
    }
    if (!draft->has_solved)
        return REJECT(scanner, "a definition needs Slide, or else Set, Solved and Move");
    if (draft->puzzle->reach && !draft->puzzle->distinct) {
        scanner->line = draft->reach_line;
        return REJECT(scanner, "Reach needs distinct pieces");
    }
    return finish_sequences(draft) && expand_moves(draft, definition);
}

Puzzle *definition_parse(const Definition *definition, const char *file, Error *error)
{
    Puzzle *puzzle = calloc(1, sizeof *puzzle);
    Draft *draft = calloc(1, sizeof *draft);
    char *text = calloc(definition->size + 1, 1);
    bool read = false;
    if (puzzle && draft && text) {
        memcpy(text, definition->text, definition->size);
        draft->puzzle = puzzle;
        draft->scanner =
            (Scanner){.next = text, .end = text + definition->size, .file = file, .error = error};
        puzzle->distinct = true;
        read = read_all(draft, definition);
    } else {
        error_set(error, "out of memory");
    }
    free(text);
    free(draft);
    if (read)
        return puzzle;
    free(puzzle);
    return NULL;
}
