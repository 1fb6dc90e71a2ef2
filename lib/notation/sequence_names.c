/* The names that a sequence may use, and the words for one that fails. */
#include <stdio.h>
#include <strings.h>

#include "lib/notation/sequence_grammar.h"
#include "lib/puzzle/assembly.h"
#include "lib/puzzle/power.h"
#include "lib/puzzle/stickers.h"

uint32_t base_count(const Puzzle *puzzle)
{
    return puzzle->listed_count + shorthand_count(puzzle);
}

const char *move_name_at(const Puzzle *puzzle, uint32_t number)
{
    if (number >= base_count(puzzle))
        return puzzle->moves[number - base_count(puzzle)].name;
    return number < puzzle->listed_count
               ? puzzle->listed[number].name
               : puzzle->stickers->shorthands[number - puzzle->listed_count].name;
}

bool names_are_letters(const Puzzle *puzzle)
{
    char letters[MAX_MOVES + 1] = "";
    for (uint32_t move = 0; move < puzzle->move_count; move++) {
        const char *name = puzzle->moves[move].name;
        if (name[1] != '\0')
            return false;
        letters[move] = *name;
    }
    /* A listed move named AB could not be told from A and then B. */
    for (uint32_t i = 0; i < base_count(puzzle); i++) {
        const char *name = move_name_at(puzzle, i);
        if (name[1] != '\0' && name[strspn(name, letters)] == '\0')
            return false;
    }
    return !puzzle->has_blank || is_rectangle(puzzle);
}

bool names_differ_by_case(const Puzzle *puzzle)
{
    for (uint32_t i = 0; i < base_count(puzzle) + puzzle->move_count; i++)
        for (uint32_t j = 0; j < i; j++)
            if (strcasecmp(move_name_at(puzzle, i), move_name_at(puzzle, j)) == 0 &&
                strcmp(move_name_at(puzzle, i), move_name_at(puzzle, j)) != 0)
                return true;
    return false;
}

static void add_name(MoveNames *names, const char *text, uint32_t base, int32_t turns)
{
    uint16_t *first = &names->first[fold_case(*text)];
    if (!*text)
        return;
    names->names[++names->count] =
        (MoveName){text, turns, *first, (uint8_t)strlen(text), (uint8_t)base};
    *first = names->count;
}

void move_names_start(MoveNames *names, const Puzzle *puzzle, bool either_case)
{
    static const char *const directions[DIRECTIONS][2] = {
        [DOWN] = {"down", u8"\u2193"},
        [LEFT] = {"left", u8"\u2190"},
        [RIGHT] = {"right", u8"\u2192"},
        [UP] = {"up", u8"\u2191"},
    };
    names->puzzle = puzzle;
    names->letters = puzzle->move_count > 0 && names_are_letters(puzzle);
    names->either_case = (either_case || puzzle->has_blank) && !names_differ_by_case(puzzle);
    names->lists = puzzle->has_blank || puzzle->one_way;
    names->count = 0;
    memset(names->first, 0, sizeof names->first);
    for (uint32_t i = 0; i < base_count(puzzle); i++) {
        names->order[i] = i < puzzle->listed_count
                              ? permutation_order(puzzle, puzzle->listed[i].permutation)
                              : HUGE_ORDER;
        add_name(names, move_name_at(puzzle, i), i, 1);
    }
    for (uint32_t i = 0; i < puzzle->move_count; i++) {
        const Move *move = &puzzle->moves[i];
        if (puzzle->listed_count == 0)
            add_name(names, move->name, i, 1);
        else if (move->turns != 1)
            add_name(names, move->name, move->listed, move->turns);
    }
    for (uint32_t i = 0; is_rectangle(puzzle) && i < 2 * DIRECTIONS; i++)
        add_name(names, directions[i / 2][i % 2], i / 2, 1);
}

void move_names_use_tiles(MoveNames *names)
{
    const Puzzle *puzzle = names->puzzle;
    names->letters = false;
    names->count = 0;
    memset(names->first, 0, sizeof names->first);
    for (uint32_t tile = 1; tile <= MAX_PIECES; tile++)
        if (set_has_piece(puzzle, puzzle->sets, (uint8_t)tile)) {
            snprintf(names->numerals[tile], sizeof *names->numerals, "%u", tile);
            add_name(names, names->numerals[tile], tile, 1);
        }
}

const char *sequence_fault(ReplayEnd end)
{
    static const char *const faults[] = {
        [REPLAY_DONE] = "is fine",
        [REPLAY_UNKNOWN] = "is no move",
        [REPLAY_MISPLACED] = "means nothing there",
        [REPLAY_DASH] = ("must join two moves, with a space on both sides or on neither; a move "
                         "backwards takes a prime (')"),
        [REPLAY_SEPARATORS] = "has several kinds of separator; use one between all the moves",
        [REPLAY_OLD_ROTATION] = ("may be a move or a rotation; write the move with no brackets, or "
                                 "the rotation by its name"),
        [REPLAY_UNCLOSED] = "is never closed",
        [REPLAY_MIXED] = "mixes arrows with names; use one or the other",
        [REPLAY_TOO_LONG] = "makes more than 100,000 moves",
        [REPLAY_TOO_DEEP] = "opens more than 32 brackets at once",
        [REPLAY_NO_MEMORY] = "needs more memory than there is",
        [REPLAY_NOT_KEPT] = "is not one of this table's moves",
        [REPLAY_NO_INVERSE] = "can't be made backwards",
        [REPLAY_ILLEGAL] = "is not possible there",
        [REPLAY_REVERSED] = "is not possible there",
    };
    return faults[end];
}

void sequence_describe(ReplayEnd end, Text culprit, uint32_t made, Error *cause)
{
    if (end >= REPLAY_NOT_KEPT)
        error_append(cause, "move %u, %s, %s", made + 1, text_excerpt(culprit).text,
                     sequence_fault(end));
    else
        error_append(cause, "'%s' %s", text_excerpt(culprit).text, sequence_fault(end));
}
