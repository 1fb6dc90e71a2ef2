/* The statements that say how a puzzle looks, and those for the moves that only scrambles have. */
#include <stdlib.h>

#include "lib/definition/parser.h"

static bool are_distinct_capitals(const char *word)
{
    for (const char *at = word; *at; at++)
        if (*at < 'A' || *at > 'Z' || strchr(at + 1, *at))
            return false;
    return true;
}

/* The face with this name, or MAX_FACES. */
static uint8_t find_face(const Stickers *stickers, char name)
{
    const char *found = memchr(stickers->names, name, stickers->face_count);
    return found ? (uint8_t)(found - stickers->names) : MAX_FACES;
}

/* The net's rows are parted by slashes, and a full stop is a gap. */
static bool read_net(Stickers *stickers, const char *net)
{
    uint32_t placed = 0;
    for (uint8_t row = 0, column = 0; *net; net++) {
        const uint8_t face = find_face(stickers, *net);
        if (face < MAX_FACES && row < MAX_FACES && column < MAX_FACES && !(placed >> face & 1)) {
            stickers->row[face] = row;
            stickers->column[face] = column;
            placed |= 1U << face;
        } else if ((*net != '.' && *net != '/') || row == MAX_FACES || column > MAX_FACES) {
            return false;
        }
        row = (uint8_t)(row + (*net == '/'));
        column = *net == '/' ? 0 : (uint8_t)(column + 1);
    }
    return placed + 1 == 1U << stickers->face_count;
}

bool read_faces(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    uint8_t side;
    if (parser->stickers || parser->puzzle->set_count == 0 || parser->implied_set ||
        parser->sliding)
        return REJECT(scanner, "Faces comes once, after Set");
    if (!scanner_expect(scanner, "Faces SIDE NAMES COLOURS NET") ||
        !scanner_byte(scanner, 1, 1, MAX_SIDE, &side))
        return false;
    const char *names = scanner->words[2];
    const char *colours = scanner->words[3];
    if (!are_distinct_capitals(names) || !are_distinct_capitals(colours) ||
        strlen(names) != strlen(colours) || colours[strspn(colours, COLOUR_LETTERS)])
        return REJECT(scanner, "each face needs a capital of its own, and a colour of its own "
                               "from " COLOUR_LETTERS);
    for (size_t face = 0; names[face]; face++)
        if (names[face] != colours[face] && strchr(colours, names[face]))
            return REJECT(scanner, "%c is one face's name and another's colour", names[face]);
    Stickers *stickers = parser->stickers = parser_allocate(parser, 1, sizeof *stickers);
    if (!stickers)
        return false;
    parser->faces_line = scanner->line;
    stickers->side = side;
    stickers->face_count = (uint32_t)strlen(names);
    memcpy(stickers->names, names, stickers->face_count);
    memcpy(stickers->colours, colours, stickers->face_count);
    stickers->holdings[stickers->holding_count++] = rotation_identity();
    return read_net(stickers, scanner->words[4]) ||
           REJECT(scanner,
                  "the net must place each face once, within %d rows and columns, as in "
                  ".U/LFRB/.D",
                  MAX_FACES);
}

/* Reads a word such as U9R1F3. */
static bool read_cubie(Parser *parser, const char *word)
{
    Stickers *stickers = parser->stickers;
    const uint32_t area = stickers->side * stickers->side;
    Cubie cubie = {.size = 0};
    for (const char *at = word; *at;) {
        const uint8_t face = find_face(stickers, *at++);
        const Text digits = {at, at + strspn(at, "0123456789")};
        const uint64_t number = text_number(digits);
        if (face == MAX_FACES || number == 0 || number > area || cubie.size == MAX_CUBIE_SIZE)
            return REJECT(&parser->scanner,
                          "'%.40s' is not up to %d stickers, each a face and a number from 1 to %u",
                          word, MAX_CUBIE_SIZE, area);
        cubie.stickers[cubie.size++] = (uint8_t)(number - 1 + (uint64_t)face * area);
        at = digits.end;
    }
    return stickers_add_cubie(stickers, cubie) ||
           REJECT(&parser->scanner, "%.40s repeats a sticker, a face, or another piece's faces",
                  word);
}

/* The first set that has no stickers yet, or NULL. */
static const Set *next_bare_set(const Parser *parser)
{
    const Puzzle *puzzle = parser->puzzle;
    return parser->stickered_sets < puzzle->set_count ? &puzzle->sets[parser->stickered_sets]
                                                      : NULL;
}

bool read_stickers(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    Stickers *stickers = parser->stickers;
    const Set *set = next_bare_set(parser);
    if (!stickers || !set || scanner->count < 2 || strcmp(scanner->words[1], set->name) != 0)
        return REJECT(scanner, "after Faces, each set in turn needs 'Stickers SET SLOTS...'");
    if (scanner->count - 2 != set->pieces)
        return REJECT(scanner, "expected %u slots, found %u", set->pieces, scanner->count - 2);
    for (uint32_t word = 2; word < scanner->count; word++) {
        if (!read_cubie(parser, scanner->words[word]))
            return false;
        if (stickers->cubies[stickers->slot_count++].size != set->orientations)
            return REJECT(scanner, "%.40s needs a sticker for each of the set's %u orientations",
                          scanner->words[word], set->orientations);
    }
    parser->stickered_sets++;
    return true;
}

static bool expect_all_stickers(Parser *parser)
{
    return (parser->stickers && !next_bare_set(parser)) ||
           REJECT(&parser->scanner, "%s comes after Faces, and Stickers for every set",
                  parser->scanner.words[0]);
}

bool read_fixed(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    if (!expect_all_stickers(parser))
        return false;
    /* No more cubies than there are sets of faces can be good, so this stays within the words. */
    for (uint32_t word = 1; word < scanner->count; word++)
        if (!read_cubie(parser, scanner->words[word]))
            return false;
    return scanner->count > 1 || scanner_expect(scanner, "Fixed PIECES...");
}

/* Adds the shorthand that this line names. Its parts are read once all the moves are known. */
static Shorthand *add_shorthand(Parser *parser, Text sequence)
{
    Stickers *stickers = parser->stickers;
    const uint32_t count = stickers->shorthand_count;
    if (count == MAX_MOVES) {
        scanner_error(&parser->scanner, "more than %d moves", MAX_MOVES);
        return NULL;
    }
    stickers->shorthands = parser_grow(parser, stickers->shorthands, count, sizeof(Shorthand));
    parser->shorthands = parser_grow(parser, parser->shorthands, count, sizeof(MoveSource));
    if (!stickers->shorthands || !parser->shorthands)
        return NULL;
    parser->shorthands[count] = (MoveSource){.sequence = sequence, .line = parser->scanner.line};
    stickers->shorthands[count] =
        (Shorthand){.name = parser->scanner.words[1], .rotation = rotation_identity()};
    return &stickers->shorthands[stickers->shorthand_count++];
}

bool read_rotation(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    if (!expect_all_stickers(parser) || !scanner_expect(scanner, "Rotation NAME FACES"))
        return false;
    const char *cycle = scanner->words[2];
    if (!are_distinct_capitals(cycle) || !cycle[1] || cycle[strspn(cycle, parser->stickers->names)])
        return REJECT(scanner, "'%.40s' is no cycle of faces", cycle);
    Shorthand *shorthand = add_shorthand(parser, (Text){NULL, NULL});
    for (const char *at = cycle; shorthand && *at; at++)
        shorthand->rotation.to[find_face(parser->stickers, *at)] =
            find_face(parser->stickers, *(at[1] ? at + 1 : cycle));
    return shorthand != NULL;
}

bool read_shorthand(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    return expect_all_stickers(parser) &&
           (scanner->count > 2 || scanner_expect(scanner, "Shorthand NAME MOVES...")) &&
           add_shorthand(parser, scanner_rest(scanner, 2));
}

static bool moves_fixed_cubie(const Stickers *stickers, Rotation rotation)
{
    bool moves = false;
    for (uint32_t fixed = stickers->slot_count; fixed < stickers->cubie_count; fixed++)
        for (uint32_t i = 0; i < stickers->cubies[fixed].size; i++) {
            const uint8_t face = stickers->cubies[fixed].faces[i];
            moves |= rotation.to[face] != face;
        }
    return moves;
}

/* Closes the holdings under all the rotations. */
static bool list_holdings(Parser *parser)
{
    Stickers *stickers = parser->stickers;
    for (uint32_t way = 0; way < stickers->holding_count; way++)
        for (uint32_t i = 0; i < stickers->shorthand_count; i++) {
            const Rotation next =
                rotation_multiply(stickers->holdings[way], stickers->shorthands[i].rotation);
            bool known = false;
            for (uint32_t other = 0; other < stickers->holding_count; other++)
                known |= memcmp(&stickers->holdings[other], &next, sizeof next) == 0;
            if (known)
                continue;
            parser->scanner.line = parser->shorthands[i].line;
            if (stickers->holding_count == MAX_HOLDINGS)
                return REJECT(&parser->scanner,
                              "the rotations give more than %d ways to hold the "
                              "puzzle",
                              MAX_HOLDINGS);
            if (!moves_fixed_cubie(stickers, next))
                return REJECT(&parser->scanner, "the pieces under Fixed must tell all the ways to "
                                                "hold the puzzle apart");
            stickers->holdings[stickers->holding_count++] = next;
        }
    return true;
}

static bool check_rotation(Parser *parser, Rotation rotation)
{
    const uint8_t colours[MAX_STICKERS] = {0};
    uint8_t rotated[MAX_STICKERS];
    if (!parser->puzzle->is_group)
        return REJECT(&parser->scanner, "Rotation needs a puzzle without Block and Illegal");
    return stickers_rotate(parser->stickers, rotation, colours, rotated) ||
           REJECT(&parser->scanner, "this rotation does not take each piece to another; are all "
                                    "the corners' stickers in clockwise order?");
}

static bool read_parts(Parser *parser, const MoveNames *names, Text text, Shorthand *shorthand)
{
    const uint32_t listed = parser->puzzle->listed_count;
    Parts parts = {.turns = NULL};
    if (!parse_parts(parser, names, text, &parts))
        return false;
    if (parts.count == 0 || parts.count > MAX_SHORTHAND_TURNS)
        return REJECT(&parser->scanner, "a shorthand has 1 to %d moves", MAX_SHORTHAND_TURNS);
    for (const Turn *turn = parts.turns; turn < parts.turns + parts.count; turn++) {
        if (turn->base >= listed && parser->shorthands[turn->base - listed].sequence.start)
            return REJECT(&parser->scanner, "a shorthand is made of moves and rotations, and not "
                                            "of other shorthands");
        if (abs(turn->turns) > INT8_MAX)
            return REJECT(&parser->scanner, "a count here may be up to %d", INT8_MAX);
        shorthand->parts[shorthand->count].base = turn->base;
        shorthand->parts[shorthand->count++].turns = (int8_t)turn->turns;
    }
    return true;
}

static bool check_shorthand_names(Parser *parser)
{
    const Stickers *stickers = parser->stickers;
    for (uint32_t i = 0; i < stickers->shorthand_count; i++) {
        const char *name = stickers->shorthands[i].name;
        int32_t turns;
        parser->scanner.line = parser->shorthands[i].line;
        if (!check_move_name(parser, name))
            return false;
        bool taken = find_power(parser->puzzle, text_of(name), &turns) != NO_MOVE;
        for (uint32_t j = 0; j < i; j++)
            taken |= strcmp(stickers->shorthands[j].name, name) == 0;
        if (taken)
            return REJECT(&parser->scanner, "%s already names a move", name);
        if (parser->puzzle->listed_count + i >= MAX_MOVES)
            return REJECT(&parser->scanner, "more than %d moves", MAX_MOVES);
    }
    return true;
}

bool finish_stickers(Parser *parser)
{
    Stickers *stickers = parser->stickers;
    if (!stickers)
        return true;
    if (next_bare_set(parser))
        return REJECT_AT(parser, parser->faces_line, "set %.40s has no Stickers",
                         next_bare_set(parser)->name);
    const char *remedy = "write ? for the pieces that don't matter, or remove Faces, Stickers, "
                         "Fixed, Rotation and Shorthand";
    if (!check_goals(parser, (GoalNeed){"Faces", remedy, parser->faces_line, false}))
        return false;
    MoveNames *names = parser_allocate(parser, 1, sizeof *names);
    if (!names || !check_shorthand_names(parser))
        return false;
    parser->puzzle->stickers = stickers;
    move_names_start(names, parser->puzzle, false);
    for (uint32_t i = 0; i < stickers->shorthand_count; i++) {
        const Text sequence = parser->shorthands[i].sequence;
        parser->scanner.line = parser->shorthands[i].line;
        if (!(sequence.start ? read_parts(parser, names, sequence, &stickers->shorthands[i])
                             : check_rotation(parser, stickers->shorthands[i].rotation)))
            return false;
    }
    return list_holdings(parser);
}
