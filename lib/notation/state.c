#include "lib/notation/state.h"

#include <stdio.h>

#include "lib/notation/facelets.h"

enum { NO_PIECE = -1 };

typedef struct {
    char text[4];
} PieceName;

static PieceName name_of(const Set *set, uint8_t piece)
{
    PieceName name = {""};
    if (set->letters && piece > 0 && piece <= strlen(set->letters))
        name.text[0] = set->letters[piece - 1];
    else
        snprintf(name.text, sizeof name.text, "%u", piece);
    return name;
}

static uint32_t occurrences(const uint8_t *pieces, uint32_t count, uint8_t piece)
{
    uint32_t found = 0;
    for (uint32_t i = 0; i < count; i++)
        found += pieces[i] == piece;
    return found;
}

/* The first of `these` that they have more often than `those` do, or NO_PIECE. */
static int32_t first_surplus(const uint8_t *these, uint32_t count, const uint8_t *those,
                             uint32_t their_count)
{
    uint8_t allowed[256] = {0};
    for (uint32_t i = 0; i < their_count; i++)
        allowed[those[i]]++;
    for (uint32_t i = 0; i < count; i++)
        if (allowed[these[i]]-- == 0)
            return these[i];
    return NO_PIECE;
}

static bool check_pieces(const Puzzle *puzzle, const Set *set, const uint8_t *pieces, Error *error)
{
    const uint8_t *solved = puzzle->solved + set->first;
    const int32_t surplus = first_surplus(pieces, set->pieces, solved, set->pieces);
    if (surplus == NO_PIECE)
        return true;
    const uint8_t missing = (uint8_t)first_surplus(solved, set->pieces, pieces, set->pieces);
    const uint32_t found = occurrences(pieces, set->pieces, (uint8_t)surplus);
    const PieceName name = name_of(set, (uint8_t)surplus);
    if (!memchr(solved, surplus, set->pieces))
        error_set(error, "there is no %s %s,", piece_noun(puzzle), name.text);
    else if (found == 2)
        error_set(error, "%s %s appears twice", piece_noun(puzzle), name.text);
    else
        error_set(error, "%s %s appears %u times", piece_noun(puzzle), name.text, found);
    error_append(error, " and %s is missing", name_of(set, missing).text);
    if (puzzle->has_blank && missing == 0 && surplus == set->pieces)
        error_append(error,
                     "; if %d is the blank, write 0 for it, but if tiles are counted from 1 "
                     "and 1 is the blank, take 1 from each",
                     surplus);
    else if (surplus == 0 && missing == set->largest && !memchr(solved, 0, set->pieces))
        error_append(error, "; the %ss count from 1, so if yours count from 0, add 1 to each",
                     piece_noun(puzzle));
    return false;
}

bool state_check(const Puzzle *puzzle, const uint8_t *state, Error *error)
{
    if (state_is_valid(puzzle, state))
        return true;
    for (const Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++)
        if (!check_pieces(puzzle, set, state + set->first, error))
            return false;
    for (uint32_t cell = 0; cell < puzzle->cells; cell++)
        if (puzzle->modulus[cell] && state[cell] >= puzzle->modulus[cell])
            return FAIL(error, "there is no twist %u: twists run from 0 to %d", state[cell],
                        puzzle->modulus[cell] - 1);
    return FAIL(error, "this is no state of the puzzle");
}

/* Turns cells as written into values. A letter must be one of `letters`, which may be NULL. */
static bool copy_cells(const uint16_t *cells, uint32_t count, const char *letters, uint8_t *values,
                       Error *error)
{
    for (uint32_t i = 0; i < count; i++) {
        values[i] = (uint8_t)cells[i];
        if (cells[i] < LETTER)
            continue;
        const char *named = letters ? strchr(letters, values[i]) : NULL;
        if (!named)
            return FAIL(error, "'%c' names a piece that can't be in its place", values[i]);
        values[i] = (uint8_t)(named - letters + 1);
    }
    return true;
}

/* Says what is wrong with the count of cells. `scratch` has room for a state. */
static bool refuse_count(const StateSyntax *syntax, const uint16_t *cells, uint32_t count,
                         uint8_t *scratch, Error *error)
{
    const Puzzle *puzzle = syntax->puzzle;
    const Set *set = puzzle->sets;
    const bool lacks_one = count + 1 == puzzle->cells && set->pieces == puzzle->cells &&
                           copy_cells(cells, count, set->letters, scratch, error) &&
                           first_surplus(scratch, count, puzzle->solved, set->pieces) == NO_PIECE;
    error_set(error, "expected %u cells", puzzle->cells);
    if (syntax->short_count < puzzle->cells)
        error_append(error, ", or %u without the pieces that never move", syntax->short_count);
    if (syntax->sticker_count > 0)
        error_append(error, " or the letters of %u stickers", syntax->sticker_count);
    error_append(error, ", found %u", count);
    if (lacks_one) {
        const uint8_t missing = (uint8_t)first_surplus(puzzle->solved, set->pieces, scratch, count);
        error_append(error, ": %s %s%s is missing", piece_noun(puzzle), name_of(set, missing).text,
                     puzzle->has_blank && missing == 0 ? ", the blank," : "");
    } else if (count == 1 && !syntax->single_digits) {
        error_append(error, "; this puzzle's cells need spaces or commas between them");
    } else if (count > 1 && syntax->short_count % count == 0 && puzzle->rows == 0) {
        error_append(error,
                     "; write a state on one line, since a grid needs Draw in the definition");
    }
    return false;
}

/* Each set's pieces and then its twists; in the short form, a fixed set's twists alone. */
static bool from_sets(const Puzzle *puzzle, const uint16_t *cells, bool is_short, uint8_t *state,
                      Error *error)
{
    for (const Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++) {
        const uint32_t pieces = is_short && has_short_form(set) ? 0 : set->pieces;
        const uint32_t twists = set->orientations > 1 ? set->pieces : 0;
        uint8_t *values = state + set->first;
        if (pieces == 0)
            memcpy(values, puzzle->solved + set->first, set->pieces);
        if (!copy_cells(cells, pieces, set->letters, values, error) ||
            !copy_cells(cells + pieces, twists, NULL, values + set->pieces, error))
            return false;
        cells += pieces + twists;
    }
    return true;
}

/* Among the spellings in pieces and twists, the count of cells tells which one this is. */
bool state_from_cells(const StateSyntax *syntax, const uint16_t *cells, uint32_t count,
                      uint8_t *state, Error *error)
{
    const Puzzle *puzzle = syntax->puzzle;
    if (are_facelets(cells, count))
        return state_from_facelets(puzzle, cells, count, state, error);
    if (count != puzzle->cells && count != syntax->short_count)
        return refuse_count(syntax, cells, count, state, error);
    return from_sets(puzzle, cells, count < puzzle->cells, state, error) &&
           state_check(puzzle, state, error);
}

bool state_read(const StateSyntax *syntax, Text text, uint8_t *state, Error *error)
{
    Cells cells;
    return cells_read(syntax, text, &cells, error) &&
           state_from_cells(syntax, cells.values, cells.count, state, error);
}

bool state_parse(const Puzzle *puzzle, const char *text, uint8_t *state, Error *error)
{
    StateSyntax syntax;
    state_syntax_start(&syntax, puzzle);
    return state_read(&syntax, text_of(text), state, error);
}

/* Lays the tiles clockwise from the top left, turning at an edge or a tile. */
static void lay_spiral(const Puzzle *puzzle, uint8_t *state)
{
    int32_t row = 0;
    int32_t column = 0;
    int32_t down = 0;
    int32_t right = 1;
    const int32_t columns = (int32_t)puzzle->columns;
    memset(state, 0, puzzle->cells);
    for (uint32_t tile = 1; tile < puzzle->cells; tile++, row += down, column += right) {
        state[row * columns + column] = (uint8_t)tile;
        if ((uint32_t)(row + down) >= puzzle->rows ||
            (uint32_t)(column + right) >= puzzle->columns ||
            state[(row + down) * columns + column + right] != 0) {
            const int32_t was_down = down;
            down = right;
            right = -was_down;
        }
    }
}

bool state_parse_or_name(const Puzzle *puzzle, const char *text, uint8_t *state, Error *error)
{
    const bool is_snail = strcmp(text, "snail") == 0;
    if (!is_snail && strcmp(text, "blank-first") != 0)
        return state_parse(puzzle, text, state, error);
    if (!puzzle->has_blank)
        return FAIL(error, "this puzzle has no blank");
    if (is_snail && puzzle->rows == 0)
        return FAIL(error, "this board is no rectangle");
    for (uint32_t cell = 0; cell < puzzle->cells; cell++)
        state[cell] = (uint8_t)cell;
    if (is_snail)
        lay_spiral(puzzle, state);
    return state_check(puzzle, state, error);
}
