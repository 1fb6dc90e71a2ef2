/* Reads a stored puzzle, and trusts none of it. */
#include "lib/notation/text.h"
#include "lib/puzzle/assembly.h"
#include "lib/puzzle/power.h"
#include "lib/puzzle/stickers.h"
#include "lib/table/stored_format.h"
#include "lib/table/stored_puzzle.h"

/* A failure is sticky: later reads give zeros, so only code that indexes with them must check. */
typedef struct {
    Puzzle *puzzle;
    const uint8_t *at, *end;
    ErrorCode failure;
} Decoder;

static bool require(Decoder *in, bool condition)
{
    if (!condition && !in->failure)
        in->failure = ERROR_DAMAGED;
    return !in->failure;
}

static size_t bytes_left(const Decoder *in)
{
    return (size_t)(in->end - in->at);
}

/* Every item takes at least a byte, so a count can't ask for much more memory than the input has.
 */
static void *allocate(Decoder *in, size_t count, size_t size)
{
    if (!require(in, count <= bytes_left(in)))
        return NULL;
    void *items = arena_allocate(&in->puzzle->arena, count, size);
    if (!items)
        in->failure = ERROR_MEMORY;
    return items;
}

static uint32_t take_number(Decoder *in, size_t size, uint32_t low, uint32_t high)
{
    uint32_t number = 0;
    if (require(in, size <= bytes_left(in)))
        for (size_t i = 0; i < size; i++)
            number |= (uint32_t)*in->at++ << 8 * i;
    return require(in, number >= low && number <= high) ? number : 0;
}

static uint8_t take_byte(Decoder *in, uint32_t low, uint32_t high)
{
    return (uint8_t)take_number(in, 1, low, high);
}

/* Returns a copy, or NULL after a failure. */
static uint8_t *take_bytes(Decoder *in, size_t size, uint32_t high)
{
    uint8_t *copy = allocate(in, size, 1);
    for (size_t i = 0; copy && i < size; i++)
        copy[i] = take_byte(in, 0, high);
    return in->failure ? NULL : copy;
}

/* A name, which has no spaces or control characters. */
static const char *take_text(Decoder *in, size_t shortest, size_t longest)
{
    size_t size = 0;
    while (size < bytes_left(in) && in->at[size] > ' ')
        size++;
    const char *text = (const char *)take_bytes(in, size + 1, UINT8_MAX);
    return text && require(in, !text[size] && size >= shortest && size <= longest) ? text : "";
}

static const Piece *take_pieces(Decoder *in, uint32_t *count)
{
    const Puzzle *puzzle = in->puzzle;
    *count = take_number(in, 2, 1, MAX_CELLS);
    Piece *pieces = allocate(in, *count, sizeof *pieces);
    for (uint32_t i = 0; pieces && i < *count; i++) {
        pieces[i].set = take_byte(in, 0, puzzle->set_count - 1);
        pieces[i].piece = take_byte(in, 0, UINT8_MAX);
        require(in, set_has_piece(puzzle, &puzzle->sets[pieces[i].set], pieces[i].piece));
    }
    return pieces;
}

static const Image *take_permutation(Decoder *in, const uint8_t **marks)
{
    const Puzzle *puzzle = in->puzzle;
    Image *permutation = allocate(in, puzzle->cells, sizeof *permutation);
    for (uint32_t i = 0; permutation && i < puzzle->set_count; i++) {
        const Set *set = &puzzle->sets[i];
        Image *images = permutation + set->first;
        bool taken[MAX_PIECES] = {false};
        for (uint32_t slot = 0; slot < set->pieces; slot++) {
            const uint8_t source = take_byte(in, 0, set->pieces - 1U);
            taken[source] = require(in, !taken[source]);
            images[slot].source = (uint16_t)(set->first + source);
        }
        for (uint32_t slot = 0; set->orientations > 1 && slot < set->pieces; slot++)
            images[set->pieces + slot] = (Image){(uint16_t)(images[slot].source + set->pieces),
                                                 take_byte(in, 0, set->orientations - 1U)};
    }
    if (puzzle->block_count > 0)
        *marks = take_bytes(in, puzzle->cells, 1);
    return permutation;
}

static void take_rules(Decoder *in, Puzzle *puzzle)
{
    puzzle->rules = stored_rules[take_byte(in, 0, KINDS_OF_RULES - 1)];
    const uint8_t flags = take_byte(in, 0, FLAG_REACH | FLAG_ONE_WAY);
    puzzle->reach = flags & FLAG_REACH;
    puzzle->one_way = flags & FLAG_ONE_WAY;
}

static void take_sets(Decoder *in, Puzzle *puzzle)
{
    const uint32_t count = take_byte(in, 1, puzzle->rules == &slide_rules ? 1 : MAX_SETS);
    puzzle->sets = allocate(in, count, sizeof *puzzle->sets);
    while (puzzle->set_count < count && !in->failure) {
        Set set = {.name = take_text(in, 0, SIZE_MAX)};
        set.pieces = take_byte(in, 1, MAX_PIECES);
        set.orientations = take_byte(in, 1, puzzle->rules == &slide_rules ? 1 : MAX_ORIENTATIONS);
        const char *letters = take_text(in, 0, set.pieces);
        for (const char *at = letters; *at; at++)
            require(in, is_letter(*at) && !strchr(at + 1, *at));
        set.letters = *letters ? letters : NULL;
        require(in, puzzle_append_set(puzzle, set));
    }
}

/* It names no more copies of a piece than there are, and no twist that is out of range. */
static bool goal_is_valid(const Puzzle *puzzle, const Goal *goal)
{
    bool valid = true;
    for (uint32_t cell = 0; cell < puzzle->cells; cell++)
        valid &= (goal->mask[cell] == 0 || goal->mask[cell] == UINT8_MAX) &&
                 (puzzle->modulus[cell] == 0 || goal->cells[cell] < puzzle->modulus[cell]);
    for (const Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++) {
        uint8_t left[UINT8_MAX + 1] = {0};
        for (uint32_t cell = set->first; cell < set->first + set->pieces; cell++)
            left[puzzle->solved[cell]]++;
        for (uint32_t cell = set->first; cell < set->first + set->pieces; cell++)
            valid &= !goal->mask[cell] || left[goal->cells[cell]]-- > 0;
    }
    return valid;
}

static void take_goals(Decoder *in, Puzzle *puzzle)
{
    const bool sliding = puzzle->rules == &slide_rules;
    uint32_t blanks = 0;
    for (const Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++) {
        uint8_t *cells = puzzle->solved + set->first;
        const uint32_t last = set->letters ? (uint32_t)strlen(set->letters) : UINT8_MAX;
        for (uint32_t slot = 0; slot < set->pieces; slot++) {
            cells[slot] = take_byte(in, set->letters && !sliding, last);
            blanks += cells[slot] == 0;
        }
        for (uint32_t slot = 0; set->orientations > 1 && slot < set->pieces; slot++)
            cells[set->pieces + slot] = take_byte(in, 0, set->orientations - 1U);
    }
    require(in, !sliding || blanks == 1);
    puzzle->goal_count = take_byte(in, 0, MAX_GOALS);
    Goal *goals = allocate(in, puzzle->goal_count, sizeof *goals);
    puzzle->goals = goals;
    for (uint32_t i = 0; goals && i < puzzle->goal_count; i++) {
        goals[i].cells = take_bytes(in, puzzle->cells, UINT8_MAX);
        goals[i].mask = take_bytes(in, puzzle->cells, UINT8_MAX);
        require(in, goals[i].cells && goals[i].mask && goal_is_valid(puzzle, &goals[i]));
    }
}

static void take_blocks(Decoder *in, Puzzle *puzzle)
{
    puzzle->block_count = take_number(in, 4, 1, UINT32_MAX);
    Block *blocks = allocate(in, puzzle->block_count, sizeof *blocks);
    puzzle->blocks = blocks;
    for (uint32_t i = 0; blocks && i < puzzle->block_count; i++)
        blocks[i].pieces = take_pieces(in, &blocks[i].count);
}

static void take_illegals(Decoder *in, Puzzle *puzzle)
{
    puzzle->illegal_count = take_number(in, 4, 1, UINT32_MAX);
    Illegal *illegals = allocate(in, puzzle->illegal_count, sizeof *illegals);
    puzzle->illegals = illegals;
    for (uint32_t i = 0; illegals && i < puzzle->illegal_count; i++) {
        const uint16_t cell = illegals[i].cell = (uint16_t)take_number(in, 2, 0, puzzle->cells - 1);
        const Set *set = puzzle_set_of(puzzle, cell);
        illegals[i].piece = take_byte(in, 0, UINT8_MAX);
        require(in, puzzle->modulus[cell] == 0 && set_has_piece(puzzle, set, illegals[i].piece));
    }
}

static void take_listed(Decoder *in, Puzzle *puzzle)
{
    puzzle->listed_count = take_byte(in, 1, puzzle->rules == &slide_rules ? 0 : MAX_MOVES);
    ListedMove *listed = allocate(in, puzzle->listed_count, sizeof *listed);
    puzzle->listed = listed;
    for (uint32_t i = 0; listed && i < puzzle->listed_count; i++) {
        listed[i].name = take_text(in, 1, MAX_NAME);
        listed[i].kind = (ListedKind)take_byte(in, LISTED_MOVE, LISTED_ROTATION);
        listed[i].permutation = take_permutation(in, &listed[i].spun);
    }
}

static void take_move(Decoder *in, Puzzle *puzzle, Move *move)
{
    const uint8_t form = puzzle->rules == &slide_rules ? FORM_SLIDE
                         : puzzle->listed_count > 0    ? FORM_POWER
                                                       : FORM_PERMUTATION;
    take_byte(in, form, form);
    if (form == FORM_POWER) {
        const uint32_t listed = take_byte(in, 0, puzzle->listed_count - 1);
        const int32_t turns = (int32_t)take_number(in, 4, 1, UINT32_MAX);
        if (require(in, turns >= -MAX_TURNS && turns <= MAX_TURNS) &&
            !move_allocate_power(puzzle, listed, turns, move))
            in->failure = ERROR_MEMORY;
        return;
    }
    const char *name = take_text(in, 0, sizeof move->name - 1);
    memcpy(move->name, name, strlen(name) + 1);
    if (form == FORM_SLIDE) {
        move->steps = take_byte(in, 1, puzzle->cells);
        move->neighbour = take_bytes(in, puzzle->cells, puzzle->cells - 1);
    } else {
        move->permutation = take_permutation(in, &move->touched);
    }
}

/* The blank can always slide back. */
static bool slides_go_both_ways(const Puzzle *puzzle)
{
    const Move *end = puzzle->moves + puzzle->move_count;
    for (const Move *move = puzzle->moves; move < end; move++)
        for (uint32_t from = 0; from < puzzle->cells; from++) {
            const uint8_t to = move->neighbour[from];
            const Move *back = puzzle->moves;
            while (to != from && back < end && (back->neighbour[to] != from || back->steps > 1))
                back++;
            if (back == end)
                return false;
        }
    return true;
}

static void take_moves(Decoder *in, Puzzle *puzzle)
{
    const uint32_t count = take_byte(in, 1, MAX_MOVES);
    puzzle->moves = allocate(in, count, sizeof *puzzle->moves);
    while (puzzle->move_count < count && !in->failure)
        take_move(in, puzzle, &puzzle->moves[puzzle->move_count++]);
    if (!in->failure && puzzle->rules == &slide_rules)
        require(in, slides_go_both_ways(puzzle));
}

static void take_drawing(Decoder *in, Puzzle *puzzle)
{
    puzzle->rows = take_number(in, 2, 1, puzzle->cells);
    puzzle->columns = take_number(in, 2, 1, puzzle->cells / MAX(puzzle->rows, 1));
    puzzle->in_rows = take_byte(in, 0, 1);
    const uint32_t places = puzzle->rows * puzzle->columns;
    uint16_t *drawn = allocate(in, places, sizeof *drawn);
    puzzle->drawn = drawn;
    for (uint32_t place = 0; drawn && place < places; place++) {
        drawn[place] = (uint16_t)take_number(in, 2, 0, puzzle->cells - 1);
        require(in, !puzzle->in_rows || drawn[place] == puzzle->cells - places + place);
    }
    require(in, places == puzzle->cells || !puzzle->in_rows ||
                    (puzzle->set_count == 1 && places == puzzle->sets->pieces));
}

static void take_patterns(Decoder *in, Puzzle *puzzle)
{
    bool taken[UINT8_MAX + 1] = {true};
    puzzle->pattern_count = take_byte(in, 1, MAX_PATTERNS);
    for (uint32_t i = 0; i < puzzle->pattern_count; i++) {
        const Piece *pieces = take_pieces(in, &puzzle->patterns[i].count);
        puzzle->patterns[i].pieces = pieces;
        /* A rectangle's patterns are added up, so they share no tile and leave out the blank. */
        for (uint32_t j = 0; pieces && is_rectangle(puzzle) && j < puzzle->patterns[i].count; j++)
            taken[pieces[j].piece] = require(in, !taken[pieces[j].piece]);
    }
}

static void take_cubie(Decoder *in, Stickers *stickers, uint32_t least, uint32_t most)
{
    Cubie cubie = {.size = take_byte(in, least, MIN(most, MAX_CUBIE_SIZE))};
    for (uint32_t i = 0; i < cubie.size; i++)
        cubie.stickers[i] = take_byte(in, 0, sticker_count(in->puzzle) - 1);
    require(in, !in->failure && stickers_add_cubie(stickers, cubie));
}

static Rotation take_rotation(Decoder *in, uint32_t faces)
{
    Rotation rotation = rotation_identity();
    for (uint32_t face = 0; face < faces; face++) {
        rotation.to[face] = take_byte(in, 0, faces - 1);
        require(in, !memchr(rotation.to, rotation.to[face], face));
    }
    return rotation;
}

static void take_shorthands(Decoder *in, Stickers *stickers)
{
    const uint32_t listed = in->puzzle->listed_count;
    const uint32_t count = take_byte(in, 0, listed > 0 ? MAX_MOVES - listed : 0);
    stickers->shorthands = allocate(in, count, sizeof(Shorthand));
    while (stickers->shorthand_count < count && !in->failure) {
        Shorthand *shorthand = &stickers->shorthands[stickers->shorthand_count++];
        shorthand->name = take_text(in, 1, MAX_NAME);
        shorthand->count = take_byte(in, 0, MAX_SHORTHAND_TURNS);
        shorthand->rotation = take_rotation(in, shorthand->count == 0 ? stickers->face_count : 0);
        for (uint32_t i = 0; i < shorthand->count; i++) {
            shorthand->parts[i].base = take_byte(in, 0, listed + count - 1);
            shorthand->parts[i].turns = (int8_t)take_byte(in, 1, UINT8_MAX);
        }
    }
}

/* All that takes work to find is stored, so a query that has no use for it only copies it. */
static void take_stickers(Decoder *in, Puzzle *puzzle)
{
    Stickers *stickers = allocate(in, 1, sizeof *stickers);
    if (!stickers || !require(in, puzzle->rules != &slide_rules))
        return;
    puzzle->stickers = stickers;
    stickers->side = take_byte(in, 1, MAX_SIDE);
    stickers->face_count = take_byte(in, 1, MAX_FACES);
    for (uint32_t face = 0; face < stickers->face_count; face++) {
        stickers->names[face] = (char)take_byte(in, 'A', 'Z');
        stickers->colours[face] = (char)take_byte(in, 'A', 'Z');
        require(in, strchr(COLOUR_LETTERS, stickers->colours[face]) != NULL);
        stickers->row[face] = take_byte(in, 0, MAX_FACES - 1);
        stickers->column[face] = take_byte(in, 0, MAX_FACES - 1);
    }
    const uint32_t fixed = take_byte(in, 0, UINT8_MAX);
    for (const Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++)
        for (uint32_t slot = 0; slot < set->pieces; slot++, stickers->slot_count++)
            take_cubie(in, stickers, set->orientations, set->orientations);
    for (uint32_t i = 0; i < fixed; i++)
        take_cubie(in, stickers, 1, MAX_CUBIE_SIZE);
    stickers->holding_count = take_byte(in, 1, MAX_HOLDINGS);
    for (uint32_t i = 0; i < stickers->holding_count; i++)
        stickers->holdings[i] = take_rotation(in, stickers->face_count);
    const Rotation identity = rotation_identity();
    require(in, memcmp(stickers->holdings, &identity, sizeof identity) == 0);
    take_shorthands(in, stickers);
}

static const struct {
    uint8_t tag;
    bool required;
    void (*take)(Decoder *in, Puzzle *puzzle);
} sections[] = {
    {TAG_RULES, true, take_rules},        {TAG_SETS, true, take_sets},
    {TAG_GOALS, true, take_goals},        {TAG_BLOCKS, false, take_blocks},
    {TAG_ILLEGALS, false, take_illegals}, {TAG_LISTED, false, take_listed},
    {TAG_MOVES, true, take_moves},        {TAG_DRAWING, false, take_drawing},
    {TAG_PATTERNS, false, take_patterns}, {TAG_STICKERS, false, take_stickers},
};

static void take_sections(Decoder *in)
{
    const uint8_t *end = in->end;
    size_t known = 0;
    for (uint32_t tag = 0; in->at < end && !in->failure; in->end = end) {
        tag = take_byte(in, tag + 1, UINT8_MAX);
        const uint32_t size = take_number(in, 4, 0, UINT32_MAX);
        for (; known < LENGTH(sections) && sections[known].tag < tag; known++)
            require(in, !sections[known].required);
        if (!require(in, size <= bytes_left(in)))
            return;
        in->end = in->at + size;
        if (known < LENGTH(sections) && sections[known].tag == tag)
            sections[known++].take(in, in->puzzle);
        else if (tag >= FIRST_OPTIONAL_TAG)
            in->at = in->end;
        else
            require(in, false);
        require(in, in->at == in->end);
    }
    for (; known < LENGTH(sections); known++)
        require(in, !sections[known].required);
}

static void finish(Decoder *in, Puzzle *puzzle)
{
    const bool bandaged = puzzle->block_count > 0 || puzzle->illegal_count > 0;
    if (!require(in, bandaged == (puzzle->rules == &bandaged_rules)))
        return;
    if (!puzzle_finish(puzzle)) {
        in->failure = ERROR_MEMORY;
        return;
    }
    require(in, state_is_goal(puzzle, puzzle->solved));
    require(in, !puzzle->stickers || puzzle->distinct);
    require(in, !puzzle->reach || (puzzle->distinct && puzzle->exact_goal && !bandaged));
}

Puzzle *puzzle_decode(const uint8_t *bytes, size_t size, Error *error)
{
    Decoder in = {.puzzle = puzzle_create(), .at = bytes, .end = bytes + size};
    if (in.puzzle) {
        take_sections(&in);
        finish(&in, in.puzzle);
        if (!in.failure)
            return in.puzzle;
        puzzle_free(in.puzzle);
    }
    if (in.failure == ERROR_DAMAGED)
        error_raise(error, ERROR_DAMAGED, "its puzzle is not valid");
    else
        (void)OUT_OF_MEMORY(error);
    return NULL;
}
