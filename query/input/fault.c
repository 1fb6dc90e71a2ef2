#include "query/input/fault.h"

#include <inttypes.h>

#include "lib/base/text.h"
#include "query/input/source.h"

Fault fault_quoting(FaultKind kind, Text text)
{
    Fault fault = {.kind = (uint8_t)kind};
    size_t size = text_size(text);
    if (size >= QUOTE_SIZE) {
        for (size = QUOTE_SIZE - 4; size > 0 && (text.start[size] & 0xC0) == 0x80;)
            size--;
        memcpy(fault.quote + size, "...", 4);
    }
    memcpy(fault.quote, text.start, size);
    return fault;
}

static uint32_t occurrences(const uint8_t *cells, uint32_t count, uint8_t piece)
{
    uint32_t found = 0;
    for (uint32_t i = 0; i < count; i++)
        found += cells[i] == piece;
    return found;
}

/* The first of `these` that they have more often than `those` do. */
static int16_t first_surplus(const uint8_t *these, uint32_t count, const uint8_t *those,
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

Fault fault_in_state(const Puzzle *puzzle, const uint8_t *state)
{
    if (state_is_valid(puzzle, state))
        return (Fault){.kind = FAULT_NONE};
    for (const Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++) {
        const uint8_t *pieces = state + set->first;
        const uint8_t *solved = puzzle->solved + set->first;
        const int16_t piece = first_surplus(pieces, set->pieces, solved, set->pieces);
        if (piece != NO_PIECE)
            return (Fault){.kind = FAULT_PIECES,
                           .piece = (uint8_t)piece,
                           .found = memchr(solved, piece, set->pieces)
                                        ? occurrences(pieces, set->pieces, (uint8_t)piece)
                                        : 0,
                           .missing = first_surplus(solved, set->pieces, pieces, set->pieces)};
    }
    uint32_t cell = 0;
    while (!puzzle->modulus[cell] || state[cell] < puzzle->modulus[cell])
        cell++;
    return (Fault){.kind = FAULT_TWIST, .piece = state[cell], .found = puzzle->modulus[cell]};
}

Fault fault_in_count(const Puzzle *puzzle, const uint8_t *cells, uint32_t count)
{
    Fault fault = {.kind = FAULT_COUNT, .found = count, .missing = NO_PIECE};
    if (count + 1 == puzzle->cells && puzzle->sets[0].pieces == puzzle->cells &&
        first_surplus(cells, count, puzzle->solved, puzzle->cells) == NO_PIECE)
        fault.missing = first_surplus(puzzle->solved, puzzle->cells, cells, count);
    return fault;
}

static const char *piece_word(const Puzzle *puzzle)
{
    return puzzle->rows > 0 ? "tile" : "piece";
}

static void describe_count(const Grammar *grammar, const Fault *fault, Error *cause)
{
    const Puzzle *puzzle = grammar->puzzle;
    error_set(cause, "expected %u cells", puzzle->cells);
    if (grammar->pairs && fault->found > puzzle->cells)
        error_append(cause, " or a pair's %u", 2 * puzzle->cells);
    error_append(cause, ", found %" PRIu64, fault->found);
    if (fault->kind == FAULT_EXTRA_COLUMN)
        error_append(cause, "; an extra column in front needs --id, which takes it as a label");
    else if (fault->missing != NO_PIECE)
        error_append(cause, ": %s %d%s is missing", piece_word(puzzle), fault->missing,
                     puzzle->sliding && fault->missing == 0 ? ", the blank," : "");
    else if (fault->found == 2ULL * puzzle->cells && !grammar->pairs)
        error_append(cause, "; a start and a goal need --pairs");
    else if (fault->found == 1 && !grammar->single_digits)
        error_append(cause, "; this puzzle's cells need spaces or commas between them");
}

static void describe_pieces(const Puzzle *puzzle, const Fault *fault, Error *cause)
{
    if (fault->found == 0)
        error_set(cause, "there is no %s %u,", piece_word(puzzle), fault->piece);
    else if (fault->found == 2)
        error_set(cause, "%s %u appears twice", piece_word(puzzle), fault->piece);
    else
        error_set(cause, "%s %u appears %" PRIu64 " times", piece_word(puzzle), fault->piece,
                  fault->found);
    error_append(cause, " and %d is missing", fault->missing);
}

static void describe_unknown_move(const Grammar *grammar, const Fault *fault, Error *cause)
{
    enum { MOST_LISTED = 20 };
    const Puzzle *puzzle = grammar->puzzle;
    error_set(cause, "'%s' is no move; the moves are", fault->quote);
    if (grammar->moves->notation == NOTATION_NUMBER) {
        error_append(cause, " the tiles' numbers");
        return;
    }
    for (uint32_t move = 0; move < puzzle->move_count && move <= MOST_LISTED; move++)
        error_append(cause, " %s", move < MOST_LISTED ? puzzle->moves[move].name : "...");
}

void fault_describe(const Grammar *grammar, const Fault *fault, Error *cause)
{
    const Puzzle *puzzle = grammar->puzzle;
    const uint64_t found = fault->found;
    switch ((FaultKind)fault->kind) {
    case FAULT_NONE:
        error_set(cause, "no fault");
        break;
    case FAULT_LONG_LINE:
        error_set(cause, "the line is longer than %d bytes", MAX_LINE);
        break;
    case FAULT_CHARACTER:
        if (fault->quote[0])
            error_set(cause, "'%s' is no digit", fault->quote);
        else
            error_set(cause, "a zero byte is no digit; save the file as UTF-8 text");
        break;
    case FAULT_RANGE:
        error_set(cause, "there is no %s %s", piece_word(puzzle), fault->quote);
        break;
    case FAULT_COUNT:
    case FAULT_EXTRA_COLUMN:
        describe_count(grammar, fault, cause);
        break;
    case FAULT_TRAILING:
        error_set(cause,
                  "'%s' follows the state; remove the extra column, or grade it with --check",
                  fault->quote);
        break;
    case FAULT_NO_LABEL:
        error_set(cause, "the line is a state with no label before it, which --id expects, or a "
                         "cell is missing");
        break;
    case FAULT_PIECES:
        describe_pieces(puzzle, fault, cause);
        break;
    case FAULT_TWIST:
        error_set(cause, "there is no twist %u: twists run from 0 to %" PRIu64, fault->piece,
                  found - 1);
        break;
    case FAULT_UNEVEN_ROWS:
        error_set(cause, "the cells are not grouped as %u rows of %u", puzzle->rows,
                  puzzle->columns);
        break;
    case FAULT_ROWS_AMBIGUOUS:
        error_set(cause,
                  "%u rows of %u could be as drawn or in the order of the cells (clockwise, "
                  "for magic); write all %u cells in their order on one line",
                  puzzle->rows, puzzle->columns, puzzle->cells);
        break;
    case FAULT_ROW:
        error_set(cause, "expected a row of %u cells, found %" PRIu64, puzzle->columns, found);
        break;
    case FAULT_LEFT_OVER:
        error_set(cause, "the board ends after %" PRIu64 " of its %u rows", found, puzzle->rows);
        break;
    case FAULT_SPOILED:
        error_set(cause, "after a bad board, the rows may be out of step; an empty line between "
                         "boards keeps them apart");
        break;
    case FAULT_NO_GOAL:
        error_set(cause, "this start has no goal%s",
                  grammar->labelled ? " under the same label" : "");
        break;
    case FAULT_OUT_OF_REACH:
        frame_explain_reach(grammar->frame, cause);
        break;
    case FAULT_UNKNOWN_MOVE:
        describe_unknown_move(grammar, fault, cause);
        break;
    case FAULT_ILLEGAL_MOVE:
        error_set(cause, "move %" PRIu64 ", %s, is not possible there", found + 1, fault->quote);
        break;
    case FAULT_RECORD_COUNT:
        error_set(cause,
                  "the lone number %s was read as the count of records, but the file has %" PRIu64,
                  fault->quote, found);
        break;
    case FAULT_NO_STATE:
        error_set(cause, "there is text but no state; a state is %u cells", puzzle->cells);
        break;
    case NOTE_HEADER:
        error_set(cause, "note: skipped the header '%s'", fault->quote);
        break;
    }
}
