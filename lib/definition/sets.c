/* The statements that ksolve and twsearch define: sets, the solved state and moves. */
#include <stdio.h>

#include "lib/base/bits.h"
#include "lib/definition/draft.h"

enum { MAX_ORIENTATIONS = 127 };

/* What a block says about each cell, before it is read as a state or as a move. */
typedef struct {
    bool is_move;
    uint8_t first_piece; /* 1, or 0 in twsearch's newer blocks */
    State values;
} Block;

static uint32_t find_set(const Draft *draft, const char *name)
{
    uint32_t set = 0;
    while (set < draft->puzzle->set_count && strcmp(draft->set_names[set], name) != 0)
        set++;
    return set;
}

bool read_set(Draft *draft)
{
    Scanner *scanner = &draft->scanner;
    Puzzle *puzzle = draft->puzzle;
    if (puzzle->sliding || draft->has_solved)
        return REJECT(scanner, "Set can't follow Slide or Solved");
    Set set = {.first = (uint8_t)puzzle->cells};
    if (!scanner_expect(scanner, "Set NAME PIECES ORIENTATIONS") ||
        !scanner_number(scanner, 2, 1, MAX_CELLS, &set.pieces) ||
        !scanner_number(scanner, 3, 1, MAX_ORIENTATIONS, &set.orientations))
        return false;
    if (find_set(draft, scanner->words[1]) < puzzle->set_count)
        return REJECT(scanner, "set %.40s is declared twice", scanner->words[1]);
    const uint32_t twists = set.orientations > 1 ? set.pieces : 0;
    puzzle->cells += set.pieces + twists;
    if (puzzle->cells > MAX_CELLS)
        return REJECT(scanner,
                      "too large: a state has at least %u pieces and twists, and the "
                      "limit is %d",
                      puzzle->cells, MAX_CELLS);
    memset(puzzle->modulus + set.first + set.pieces, set.orientations, twists);
    draft->set_names[puzzle->set_count] = scanner->words[1];
    set.name = strncpy(puzzle->set_names[puzzle->set_count], scanner->words[1], MAX_NAME);
    puzzle->sets[puzzle->set_count++] = set;
    return true;
}

static bool at_numbers(const Scanner *scanner)
{
    return strchr("0123456789?-", scanner->words[0][0]) != NULL;
}

static bool read_row(Scanner *scanner, const Set *set, uint32_t low, uint32_t high, uint8_t *values)
{
    if (scanner->count != set->pieces)
        return REJECT(scanner, "expected %u numbers, found %u", set->pieces, scanner->count);
    return scanner_numbers(scanner, 0, low, high, values);
}

static bool read_pieces(Scanner *scanner, const Set *set, Block *block)
{
    uint8_t *pieces = block->values + set->first;
    const uint32_t last = block->is_move ? block->first_piece + set->pieces - 1U : UINT8_MAX;
    if (!at_numbers(scanner))
        return REJECT(scanner, "expected the set's pieces, found '%.40s'", scanner->words[0]);
    if (!read_row(scanner, set, block->first_piece, last, pieces))
        return false;
    for (uint32_t i = 1; block->is_move && i < set->pieces; i++)
        if (memchr(pieces, pieces[i], i))
            return REJECT(scanner, "%u appears twice, so this is no permutation", pieces[i]);
    return true;
}

/* Reads a set's pieces and optional twists, and moves on to the line after them. */
static bool read_set_rows(Draft *draft, const Set *set, Block *block, uint32_t start)
{
    Scanner *scanner = &draft->scanner;
    if (!draft_next_in_block(draft, start) || !read_pieces(scanner, set, block) ||
        !draft_next_in_block(draft, start))
        return false;
    if (!at_numbers(scanner))
        return true;
    State unused;
    uint8_t *twists = set->orientations > 1 ? block->values + set->first + set->pieces : unused;
    return read_row(scanner, set, 0, set->orientations - 1U, twists) &&
           draft_next_in_block(draft, start);
}

static bool read_block(Draft *draft, Block *block)
{
    Scanner *scanner = &draft->scanner;
    const Puzzle *puzzle = draft->puzzle;
    for (const Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++)
        for (uint32_t i = 0; i < set->pieces; i++)
            block->values[set->first + i] = (uint8_t)(block->first_piece + i);
    bool given[MAX_CELLS] = {false};
    const uint32_t start = scanner->line;
    if (!draft_next_in_block(draft, start))
        return false;
    while (!scanner_at(scanner, "End")) {
        const uint32_t set = find_set(draft, scanner->words[0]);
        if (set == puzzle->set_count)
            return REJECT(scanner, "expected a set's name or End, found '%.40s'",
                          scanner->words[0]);
        if (given[set])
            return REJECT(scanner, "set %.40s is given twice", scanner->words[0]);
        given[set] = true;
        if (!scanner_expect(scanner, scanner->words[0]) ||
            !read_set_rows(draft, &puzzle->sets[set], block, start))
            return false;
    }
    return scanner_expect(scanner, "End");
}

bool read_solved_sets(Draft *draft)
{
    Puzzle *puzzle = draft->puzzle;
    Block block = {.first_piece = scanner_at(&draft->scanner, "Solved")};
    if (!read_block(draft, &block))
        return false;
    memcpy(puzzle->solved, block.values, puzzle->cells);
    for (const Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++) {
        const uint8_t *pieces = puzzle->solved + set->first;
        for (uint32_t i = 1; i < set->pieces; i++)
            puzzle->distinct &= !memchr(pieces, pieces[i], i);
    }
    return true;
}

static bool is_rotation(const char *name)
{
    if (strchr("xyz", name[0]))
        return !name[1] || (strchr("2'", name[1]) && !name[2]);
    const size_t capitals = strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_");
    return capitals > 0 && strcmp(name + capitals, "v") == 0;
}

/* Starts the move that this line names. It counts once listed_count is raised. */
static bool begin_move(Draft *draft)
{
    Scanner *scanner = &draft->scanner;
    const char *name = scanner->words[1];
    if (draft->puzzle->sliding)
        return REJECT(scanner, "a sliding board has its own moves");
    if (!draft->has_solved)
        return REJECT(scanner, "Solved must come before the moves");
    if (draft->listed_count == MAX_MOVES)
        return REJECT(scanner, "more than %d moves", MAX_MOVES);
    if (strlen(name) > MAX_NAME)
        return REJECT(scanner, "a move's name may have %d bytes", MAX_NAME);
    if (strpbrk(name, ",;\""))
        return REJECT(scanner, "a move's name can't hold a comma, semicolon or double quote");
    for (uint32_t i = 0; i < draft->listed_count; i++)
        if (strcmp(draft->listed[i].move.name, name) == 0)
            return REJECT(scanner, "move %s is already defined on line %u", name,
                          draft->listed[i].line);
    Listed *listed = &draft->listed[draft->listed_count];
    listed->line = scanner->line;
    listed->left_out = is_rotation(name) || scanner_at(scanner, "MoveAlias");
    snprintf(listed->move.name, sizeof listed->move.name, "%s", name);
    move_set_identity(draft->puzzle, &listed->move);
    return true;
}

bool read_move(Draft *draft)
{
    const Puzzle *puzzle = draft->puzzle;
    const bool classic = scanner_at(&draft->scanner, "Move");
    Block block = {.is_move = true, .first_piece = classic};
    if (!scanner_expect(&draft->scanner, "Move NAME") || !begin_move(draft) ||
        !read_block(draft, &block))
        return false;
    Move *move = &draft->listed[draft->listed_count++].move;
    for (const Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++) {
        const uint32_t pieces = set->pieces;
        for (uint32_t cell = set->first; cell < set->first + pieces; cell++) {
            const uint32_t source = (uint32_t)(set->first + block.values[cell] - block.first_piece);
            move->source[cell] = (uint8_t)source;
            if (set->orientations == 1)
                continue;
            move->source[cell + pieces] = (uint8_t)(source + pieces);
            move->twist[cell + pieces] = block.values[(classic ? source : cell) + pieces];
        }
    }
    return true;
}

bool read_move_sequence(Draft *draft)
{
    Scanner *scanner = &draft->scanner;
    if (scanner->count < 3 || scanner->count > LENGTH(scanner->words))
        return REJECT(scanner, "expected a name and 1 to %d moves", MAX_CELLS);
    if (!begin_move(draft))
        return false;
    draft->listed[draft->listed_count].parts_pending = scanner->count - 2;
    memcpy(draft->parts[draft->listed_count++], scanner->words + 2,
           (scanner->count - 2) * sizeof *scanner->words);
    return true;
}

/* Leaves the sequence pending while one of its parts is. */
static bool work_out_sequence(Draft *draft, uint32_t number)
{
    Listed *listed = &draft->listed[number];
    Move whole = listed->move;
    draft->scanner.line = listed->line;
    for (uint32_t i = 0; i < listed->parts_pending; i++) {
        Move part;
        uint32_t owner;
        if (!find_power(draft, draft->parts[number][i], &part, &owner))
            return REJECT(&draft->scanner, "no move is named '%.40s'", draft->parts[number][i]);
        if (draft->listed[owner].parts_pending > 0)
            return true;
        move_extend(draft->puzzle, &whole, &part);
    }
    listed->move = whole;
    listed->parts_pending = 0;
    return true;
}

/* A sequence may name moves and sequences that come later in the file. */
bool finish_sequences(Draft *draft)
{
    for (uint32_t before = UINT32_MAX, pending = 0; before > 0; before = pending, pending = 0) {
        uint32_t stuck = 0;
        for (uint32_t i = 0; i < draft->listed_count; i++) {
            if (draft->listed[i].parts_pending > 0 && !work_out_sequence(draft, i))
                return false;
            if (draft->listed[i].parts_pending > 0 && pending++ == 0)
                stuck = i;
        }
        if (pending == before) {
            draft->scanner.line = draft->listed[stuck].line;
            return REJECT(&draft->scanner, "the sequences in %s go round in a circle",
                          draft->listed[stuck].move.name);
        }
    }
    return true;
}
