/* The statements that list a move: by rows, by cycles, or as a sequence of others. */
#include "lib/definition/parser.h"

bool check_move_name(Parser *parser, const char *name)
{
    Scanner *scanner = &parser->scanner;
    if (strlen(name) > MAX_NAME)
        return REJECT(scanner, "a move's name may have %d bytes", MAX_NAME);
    if (strpbrk(name, ",;\""))
        return REJECT(scanner, "a move's name can't hold a comma, semicolon or double quote");
    for (uint32_t i = 0; i < parser->puzzle->listed_count; i++)
        if (strcmp(parser->listed[i].name, name) == 0)
            return REJECT(scanner, "move %s is already defined on line %u", name,
                          parser->sources[i].line);
    return true;
}

/* Lists the move that this line names, as one that changes nothing yet. */
static MoveSource *begin_move(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    Puzzle *puzzle = parser->puzzle;
    const uint32_t count = puzzle->listed_count;
    if (parser->sliding || count == MAX_MOVES) {
        if (parser->sliding)
            scanner_error(scanner, "a sliding board has its own moves");
        else
            scanner_error(scanner, "more than %d moves", MAX_MOVES);
        return NULL;
    }
    /* A set that the cycles imply may still grow. */
    const uint32_t room = puzzle->cells == 0 || parser->implied_set ? MAX_PIECES : puzzle->cells;
    if (!check_move_name(parser, scanner->words[1]))
        return NULL;
    Image *permutation = parser_allocate(parser, room, sizeof *permutation);
    uint8_t *spun = parser_allocate(parser, room, 1);
    puzzle->listed = parser->listed =
        parser_grow(parser, parser->listed, count, sizeof(ListedMove));
    parser->sources = parser_grow(parser, parser->sources, count, sizeof(MoveSource));
    if (!permutation || !spun || !parser->listed || !parser->sources)
        return NULL;
    for (uint32_t cell = 0; cell < room; cell++)
        permutation[cell].source = (uint16_t)cell;
    const ListedKind kind = scanner_at(scanner, "MoveAlias") ? LISTED_ALIAS : LISTED_MOVE;
    parser->listed[count] = (ListedMove){scanner->words[1], permutation, spun, kind};
    parser->sources[count] =
        (MoveSource){.permutation = permutation, .spun = spun, .line = scanner->line};
    return &parser->sources[puzzle->listed_count++];
}

/* The piece in one slot of a set goes to another, and takes its twist along. */
static void carry(const Set *set, Image *permutation, uint32_t from, uint32_t to)
{
    permutation[set->first + to].source = (uint16_t)(set->first + from);
    if (set->orientations > 1)
        permutation[set->first + set->pieces + to].source =
            (uint16_t)(set->first + set->pieces + from);
}

typedef struct {
    MoveSource *move;
    bool classic; /* slots count from 1, and twists go by the slot that a piece comes from */
} MoveRows;

static bool read_move_row(Parser *parser, const Set *set, bool twists, void *context)
{
    Scanner *scanner = &parser->scanner;
    const MoveRows *rows = context;
    Image *images = rows->move->permutation + set->first;
    const uint32_t low = twists ? 0 : rows->classic;
    /* ksolve+ marks a plain piece that turns on the spot by a twist, though it has none. */
    const uint32_t count = twists ? MAX(set->orientations, 2U) : set->pieces;
    uint8_t row[MAX_PIECES];
    if (!expect_row(parser, set) || !scanner_bytes(scanner, 0, low, low + count - 1, row))
        return false;
    for (uint32_t slot = 0; slot < set->pieces; slot++) {
        if (!twists) {
            if (memchr(row, row[slot], slot))
                return REJECT(scanner, "%u appears twice, so this is no permutation", row[slot]);
            carry(set, rows->move->permutation, row[slot] - low, slot);
            continue;
        }
        const uint8_t twist =
            row[rows->classic ? (uint32_t)(images[slot].source - set->first) : slot];
        if (set->orientations > 1)
            images[set->pieces + slot].twist = twist;
        else if (twist > 0)
            mark_spun(rows->move, set->first + slot);
        if (set->orientations == 1 && twist > 0 && parser->spin_line == 0)
            parser->spin_line = scanner->line;
    }
    return true;
}

/* Finds a slot by its number, which counts on through the sets. */
static bool find_slot(Parser *parser, Text digits, const Set **set, uint32_t *slot)
{
    Puzzle *puzzle = parser->puzzle;
    uint64_t number = text_number(digits);
    if (parser->implied_set && number <= MAX_PIECES)
        for (; puzzle->cells < number; puzzle->sets->pieces++, puzzle->cells++)
            puzzle->solved[puzzle->cells] = (uint8_t)(puzzle->cells + 1);
    uint32_t slots = 0;
    for (*set = puzzle->sets; *set < puzzle->sets + puzzle->set_count; ++*set) {
        if (number > slots && number <= slots + (*set)->pieces) {
            *slot = (uint32_t)number - slots - 1;
            return true;
        }
        slots += (*set)->pieces;
    }
    return REJECT(&parser->scanner, "%.*s is out of range: expected 1 to %u",
                  (int)MIN(text_size(digits), 40), digits.start,
                  parser->implied_set ? MAX_PIECES : slots);
}

/* Reads from just after an opening bracket to just after its partner. */
static bool read_cycle(Parser *parser, const char **at, Image *permutation, bool *used)
{
    Scanner *scanner = &parser->scanner;
    const Set *first_set = NULL;
    uint32_t first = 0;
    uint32_t last = 0;
    for (*at += strspn(*at, " "); **at != ')'; *at += strspn(*at, " ,")) {
        const Text digits = {*at, *at + strspn(*at, "0123456789")};
        const Set *set;
        uint32_t slot;
        if (text_size(digits) == 0)
            return REJECT(scanner, "expected a slot's number or ')', found '%.20s'", *at);
        if (!find_slot(parser, digits, &set, &slot))
            return false;
        if (used[set->first + slot])
            return REJECT(scanner, "slot %u appears twice; a move's cycles share no slot",
                          (uint32_t)text_number(digits));
        if (first_set && set != first_set)
            return REJECT(scanner, "a cycle can't lead from set %.40s into set %.40s",
                          first_set->name, set->name);
        used[set->first + slot] = true;
        first = first_set ? first : slot;
        carry(set, permutation, first_set ? last : slot, slot);
        carry(set, permutation, slot, first);
        first_set = set;
        last = slot;
        *at = digits.end;
    }
    ++*at;
    return true;
}

static bool read_cycles(Parser *parser)
{
    bool used[MAX_CELLS] = {false};
    if (parser->puzzle->cells == 0) {
        parser->implied_set = true;
        if (!add_set(parser, (Set){.name = "PIECES", .pieces = 1, .orientations = 1}))
            return false;
    }
    const MoveSource *move = begin_move(parser);
    if (!move)
        return false;
    for (const char *at = scanner_rest(&parser->scanner, 2).start; *at; at += strspn(at, " ")) {
        if (*at++ != '(')
            return REJECT(&parser->scanner, "expected a cycle such as (1 2 3), found '%.20s'",
                          at - 1);
        if (!read_cycle(parser, &at, move->permutation, used))
            return false;
    }
    return true;
}

bool read_move(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    MoveRows rows = {.classic = scanner_at(scanner, "Move")};
    if (rows.classic && scanner->count > 2 && scanner->words[2][0] == '(')
        return read_cycles(parser);
    if (!scanner_expect(scanner, "Move NAME"))
        return false;
    rows.move = begin_move(parser);
    return rows.move && read_set_rows(parser, read_move_row, &rows);
}

bool read_move_sequence(Parser *parser)
{
    if (parser->scanner.count < 3)
        return REJECT(&parser->scanner, "expected a name and then moves");
    if (parser->puzzle->cells == 0)
        return REJECT(&parser->scanner, "Set or a move must come before a sequence");
    MoveSource *move = begin_move(parser);
    if (move)
        move->sequence = scanner_rest(&parser->scanner, 2);
    return move != NULL;
}

void mark_spun(const MoveSource *move, uint32_t cell)
{
    for (; !move->spun[cell]; cell = move->permutation[cell].source)
        move->spun[cell] = 1;
}
