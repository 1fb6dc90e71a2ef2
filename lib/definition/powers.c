/* From the moves that a definition lists to the moves that count as one step. */
#include <stdlib.h>

#include "lib/definition/parser.h"

/* Few enough that the names of 255 multiples of such a count fit. */
enum { MAX_COUNT_DIGITS = 4 };

/* How many turns of the listed move `name` stands for; 0 if it is not one of its powers. */
static int32_t turns_named(const char *stem, Text name)
{
    if (text_size(name) < strlen(stem) || memcmp(name.start, stem, strlen(stem)) != 0)
        return 0;
    Text digits = {name.start + strlen(stem), name.end};
    const bool backwards = text_size(digits) > 0 && digits.end[-1] == '\'';
    digits.end -= backwards;
    if (text_size(digits) > 0 && (text_size(digits) > MAX_COUNT_DIGITS || !text_is_number(digits)))
        return 0;
    const int32_t turns = text_size(digits) > 0 ? (int32_t)text_number(digits) : 1;
    return backwards ? -turns : turns;
}

uint32_t find_power(const Puzzle *puzzle, Text name, int32_t *turns)
{
    uint32_t found = NO_MOVE;
    for (uint32_t i = 0; i < puzzle->listed_count; i++) {
        const char *stem = puzzle->listed[i].name;
        if (turns_named(stem, name) != 0 &&
            (found == NO_MOVE || strlen(stem) > strlen(puzzle->listed[found].name))) {
            found = i;
            *turns = turns_named(stem, name);
        }
    }
    return found;
}

static bool keep_power(Parser *parser, uint32_t listed, int32_t turns)
{
    Puzzle *puzzle = parser->puzzle;
    Move move;
    if (!move_allocate_power(puzzle, listed, turns, &move))
        return OUT_OF_MEMORY(parser->scanner.error);
    for (uint32_t other = 0; other < puzzle->move_count; other++)
        if (strcmp(puzzle->moves[other].name, move.name) == 0)
            return move_same_effect(puzzle, &puzzle->moves[other], &move) ||
                   REJECT(&parser->scanner,
                          "%s would name two moves, one of them a power; rename one", move.name);
    if (puzzle->move_count == MAX_MOVES)
        return REJECT(&parser->scanner,
                      "with their powers there are more than %d moves; OneWay, --quarter or "
                      "--moves keeps fewer",
                      MAX_MOVES);
    puzzle->moves = parser_grow(parser, puzzle->moves, puzzle->move_count, sizeof move);
    if (puzzle->moves)
        puzzle->moves[puzzle->move_count++] = move;
    return puzzle->moves != NULL;
}

/* Keeps the powers that `step` turns of a listed move generate, each the short way round. */
static bool keep_powers(Parser *parser, uint32_t listed, int32_t step)
{
    enum { VERSION_1_MAX_ORDER = 510 }; /* release 1.0.0 took any larger order for this */
    const Puzzle *puzzle = parser->puzzle;
    parser->scanner.line = parser->sources[listed].line;
    if (puzzle->one_way)
        return keep_power(parser, listed, 1);
    /* A move that does nothing is still kept, once. */
    int32_t order = MAX(permutation_order(puzzle, puzzle->listed[listed].permutation), 2);
    if (parser->definition->version_1)
        order = MIN(order, VERSION_1_MAX_ORDER);
    if (parser->definition->quarter) {
        const int32_t turns = MIN(step % order, order - step % order);
        return turns == 0 || (keep_power(parser, listed, turns) &&
                              (2 * turns == order || keep_power(parser, listed, -turns)));
    }
    /* With HUGE_ORDER the powers are too many, whatever the true order is. */
    const int32_t unit = (int32_t)common_divisor((uint64_t)order, (uint64_t)step);
    for (int32_t turns = unit; turns < order; turns += unit)
        if (!keep_power(parser, listed, turns > order / 2 ? turns - order : turns))
            return false;
    return true;
}

/* Finds for each listed move the turns that are asked for, or 0 if none are. */
static bool choose_steps(Parser *parser, int32_t *steps)
{
    const Puzzle *puzzle = parser->puzzle;
    const char *names = parser->definition->kept_moves;
    for (uint32_t i = 0; i < puzzle->listed_count; i++)
        steps[i] = !*names && puzzle->listed[i].kind == LISTED_MOVE;
    for (names += strspn(names, ", "); *names; names += strspn(names, ", ")) {
        const Text name = {names, names + strcspn(names, ", ")};
        int32_t turns = 0;
        const uint32_t listed = find_power(puzzle, name, &turns);
        if (listed == NO_MOVE || (puzzle->one_way && turns != 1))
            return FAIL(parser->scanner.error, "%s: --moves: no move is named '%.*s'",
                        parser->scanner.file, (int)MIN(text_size(name), 40), name.start);
        steps[listed] = (int32_t)common_divisor((uint64_t)abs(turns), (uint64_t)steps[listed]);
        names = name.end;
    }
    return true;
}

bool keep_moves(Parser *parser)
{
    int32_t steps[MAX_MOVES] = {0};
    if (!choose_steps(parser, steps))
        return false;
    for (uint32_t i = 0; i < parser->puzzle->listed_count; i++)
        if (steps[i] > 0 && !keep_powers(parser, i, steps[i]))
            return false;
    return parser->puzzle->move_count > 0 || REJECT(&parser->scanner, "the puzzle has no moves");
}
