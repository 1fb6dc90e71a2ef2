/* Writes and compares puzzles. stored_puzzle_decode.c reads them. */
#include "lib/table/stored_puzzle.h"

#include <stdlib.h>

#include "lib/base/bits.h"
#include "lib/puzzle/power.h"
#include "lib/puzzle/stickers.h"
#include "lib/table/stored_format.h"

typedef struct {
    const Puzzle *puzzle;
    uint8_t *bytes; /* NULL while the size is being measured */
    size_t size;
} Encoder;

static void put_bytes(Encoder *out, const void *bytes, size_t size)
{
    if (out->bytes)
        memcpy(out->bytes + out->size, bytes, size);
    out->size += size;
}

static void put_number(Encoder *out, uint32_t number, size_t size)
{
    put_bytes(out, &number, size);
}

static void put_text(Encoder *out, const char *text)
{
    put_bytes(out, text ? text : "", text ? strlen(text) + 1 : 1);
}

static void put_pieces(Encoder *out, const Piece *pieces, uint32_t count)
{
    put_number(out, count, 2);
    for (uint32_t i = 0; i < count; i++) {
        put_number(out, pieces[i].set, 1);
        put_number(out, pieces[i].piece, 1);
    }
}

static void put_permutation(Encoder *out, const Image *permutation, const uint8_t *marks)
{
    const Puzzle *puzzle = out->puzzle;
    for (const Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++) {
        const Image *images = permutation + set->first;
        for (uint32_t slot = 0; slot < set->pieces; slot++)
            put_number(out, (uint32_t)(images[slot].source - set->first), 1);
        for (uint32_t slot = 0; set->orientations > 1 && slot < set->pieces; slot++)
            put_number(out, images[set->pieces + slot].twist, 1);
    }
    for (uint32_t cell = 0; puzzle->block_count > 0 && cell < puzzle->cells; cell++)
        put_number(out, marks && marks[cell], 1);
}

static void put_rules(Encoder *out, const Puzzle *puzzle)
{
    for (uint32_t number = 0; number < KINDS_OF_RULES; number++)
        if (stored_rules[number] == puzzle->rules)
            put_number(out, number, 1);
    put_number(out, (puzzle->reach ? FLAG_REACH : 0U) | (puzzle->one_way ? FLAG_ONE_WAY : 0U), 1);
}

static void put_sets(Encoder *out, const Puzzle *puzzle)
{
    put_number(out, puzzle->set_count, 1);
    for (const Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++) {
        put_text(out, set->name);
        put_number(out, set->pieces, 1);
        put_number(out, set->orientations, 1);
        put_text(out, set->letters);
    }
}

static void put_goals(Encoder *out, const Puzzle *puzzle)
{
    put_bytes(out, puzzle->solved, puzzle->cells);
    put_number(out, puzzle->goal_count, 1);
    for (uint32_t i = 0; i < puzzle->goal_count; i++) {
        put_bytes(out, puzzle->goals[i].cells, puzzle->cells);
        put_bytes(out, puzzle->goals[i].mask, puzzle->cells);
    }
}

static void put_blocks(Encoder *out, const Puzzle *puzzle)
{
    put_number(out, puzzle->block_count, 4);
    for (uint32_t i = 0; i < puzzle->block_count; i++)
        put_pieces(out, puzzle->blocks[i].pieces, puzzle->blocks[i].count);
}

static void put_illegals(Encoder *out, const Puzzle *puzzle)
{
    put_number(out, puzzle->illegal_count, 4);
    for (uint32_t i = 0; i < puzzle->illegal_count; i++) {
        put_number(out, puzzle->illegals[i].cell, 2);
        put_number(out, puzzle->illegals[i].piece, 1);
    }
}

static void put_listed(Encoder *out, const Puzzle *puzzle)
{
    put_number(out, puzzle->listed_count, 1);
    for (uint32_t i = 0; i < puzzle->listed_count; i++) {
        put_text(out, puzzle->listed[i].name);
        put_number(out, puzzle->listed[i].kind, 1);
        put_permutation(out, puzzle->listed[i].permutation, puzzle->listed[i].spun);
    }
}

static void put_moves(Encoder *out, const Puzzle *puzzle)
{
    put_number(out, puzzle->move_count, 1);
    for (uint32_t i = 0; i < puzzle->move_count; i++) {
        const Move *move = &puzzle->moves[i];
        if (puzzle->listed_count > 0) {
            put_number(out, FORM_POWER, 1);
            put_number(out, move->listed, 1);
            put_number(out, (uint32_t)move->turns, 4);
        } else if (move->neighbour) {
            put_number(out, FORM_SLIDE, 1);
            put_text(out, move->name);
            put_number(out, move->steps, 1);
            put_bytes(out, move->neighbour, puzzle->cells);
        } else {
            put_number(out, FORM_PERMUTATION, 1);
            put_text(out, move->name);
            put_permutation(out, move->permutation, move->touched);
        }
    }
}

static void put_drawing(Encoder *out, const Puzzle *puzzle)
{
    put_number(out, puzzle->rows, 2);
    put_number(out, puzzle->columns, 2);
    put_number(out, puzzle->in_rows, 1);
    for (uint32_t place = 0; place < puzzle->rows * puzzle->columns; place++)
        put_number(out, puzzle->drawn ? puzzle->drawn[place] : place, 2);
}

static void put_patterns(Encoder *out, const Puzzle *puzzle)
{
    put_number(out, puzzle->pattern_count, 1);
    for (uint32_t i = 0; i < puzzle->pattern_count; i++)
        put_pieces(out, puzzle->patterns[i].pieces, puzzle->patterns[i].count);
}

static void put_shorthand(Encoder *out, const Shorthand *shorthand, uint32_t faces)
{
    put_text(out, shorthand->name);
    put_number(out, shorthand->count, 1);
    put_bytes(out, shorthand->rotation.to, shorthand->count == 0 ? faces : 0);
    for (uint32_t i = 0; i < shorthand->count; i++) {
        put_number(out, shorthand->parts[i].base, 1);
        put_number(out, (uint8_t)shorthand->parts[i].turns, 1);
    }
}

static void put_stickers(Encoder *out, const Puzzle *puzzle)
{
    const Stickers *stickers = puzzle->stickers;
    put_number(out, stickers->side, 1);
    put_number(out, stickers->face_count, 1);
    for (uint32_t face = 0; face < stickers->face_count; face++) {
        put_bytes(out, &stickers->names[face], 1);
        put_bytes(out, &stickers->colours[face], 1);
        put_number(out, stickers->row[face], 1);
        put_number(out, stickers->column[face], 1);
    }
    put_number(out, stickers->cubie_count - stickers->slot_count, 1);
    for (uint32_t i = 0; i < stickers->cubie_count; i++) {
        put_number(out, stickers->cubies[i].size, 1);
        put_bytes(out, stickers->cubies[i].stickers, stickers->cubies[i].size);
    }
    put_number(out, stickers->holding_count, 1);
    for (uint32_t i = 0; i < stickers->holding_count; i++)
        put_bytes(out, stickers->holdings[i].to, stickers->face_count);
    put_number(out, stickers->shorthand_count, 1);
    for (uint32_t i = 0; i < stickers->shorthand_count; i++)
        put_shorthand(out, &stickers->shorthands[i], stickers->face_count);
}

static void put_sections(Encoder *out)
{
    const Puzzle *puzzle = out->puzzle;
    const struct {
        uint8_t tag;
        bool present;
        void (*put)(Encoder *out, const Puzzle *puzzle);
    } sections[] = {
        {TAG_RULES, true, put_rules},
        {TAG_SETS, true, put_sets},
        {TAG_GOALS, true, put_goals},
        {TAG_BLOCKS, puzzle->block_count > 0, put_blocks},
        {TAG_ILLEGALS, puzzle->illegal_count > 0, put_illegals},
        {TAG_LISTED, puzzle->listed_count > 0, put_listed},
        {TAG_MOVES, true, put_moves},
        {TAG_DRAWING, puzzle->rows > 0, put_drawing},
        {TAG_PATTERNS, puzzle->pattern_count > 0, put_patterns},
        {TAG_STICKERS, puzzle->stickers != NULL, put_stickers},
    };
    for (size_t i = 0; i < LENGTH(sections); i++) {
        if (!sections[i].present)
            continue;
        Encoder body = {.puzzle = puzzle};
        sections[i].put(&body, puzzle);
        put_number(out, sections[i].tag, 1);
        put_number(out, (uint32_t)body.size, 4);
        sections[i].put(out, puzzle);
    }
}

uint8_t *puzzle_encode(const Puzzle *puzzle, size_t *size)
{
    Encoder measured = {.puzzle = puzzle};
    put_sections(&measured);
    Encoder out = {.puzzle = puzzle, .bytes = malloc(measured.size + 1)};
    put_sections(&out);
    *size = out.size;
    return out.bytes;
}

/* NULL counts as empty. */
static bool same_text(const char *one, const char *other)
{
    return strcmp(one ? one : "", other ? other : "") == 0;
}

static bool same_pieces_and_goals(const Puzzle *one, const Puzzle *other)
{
    bool same = one->set_count == other->set_count && one->goal_count == other->goal_count;
    for (uint32_t i = 0; same && i < one->set_count; i++) {
        const Set *a = &one->sets[i];
        const Set *b = &other->sets[i];
        same = a->pieces == b->pieces && a->orientations == b->orientations &&
               same_text(a->name, b->name) && same_text(a->letters, b->letters);
    }
    for (uint32_t i = 0; same && i < one->goal_count; i++)
        same = memcmp(one->goals[i].cells, other->goals[i].cells, one->cells) == 0 &&
               memcmp(one->goals[i].mask, other->goals[i].mask, one->cells) == 0;
    return same && memcmp(one->solved, other->solved, one->cells) == 0;
}

static bool same_rules(const Puzzle *one, const Puzzle *other)
{
    bool same = one->rules == other->rules && one->reach == other->reach &&
                one->one_way == other->one_way && one->block_count == other->block_count &&
                one->illegal_count == other->illegal_count;
    for (uint32_t i = 0; same && i < one->block_count; i++) {
        const Block *a = &one->blocks[i];
        const Block *b = &other->blocks[i];
        same = a->count == b->count && memcmp(a->pieces, b->pieces, a->count * sizeof(Piece)) == 0;
    }
    for (uint32_t i = 0; same && i < one->illegal_count; i++)
        same = one->illegals[i].cell == other->illegals[i].cell &&
               one->illegals[i].piece == other->illegals[i].piece;
    return same;
}

/* Whether a move is a rotation follows from the rest, but differently in version 1 tables. */
static bool same_listed(const Puzzle *puzzle, const ListedMove *one, const ListedMove *other)
{
    bool same = same_text(one->name, other->name) &&
                (one->kind == LISTED_ALIAS) == (other->kind == LISTED_ALIAS) &&
                permutation_equal(puzzle, one->permutation, other->permutation);
    for (uint32_t cell = 0; same && cell < puzzle->cells; cell++)
        same = (one->spun && one->spun[cell]) == (other->spun && other->spun[cell]);
    return same;
}

/* A variant's slides of several tiles come after the others. */
static uint32_t count_single_steps(const Puzzle *puzzle)
{
    uint32_t count = 0;
    while (count < puzzle->move_count && puzzle->moves[count].steps <= 1)
        count++;
    return count;
}

bool puzzle_same(const Puzzle *one, const Puzzle *other)
{
    bool same = same_pieces_and_goals(one, other) && same_rules(one, other) &&
                one->listed_count == other->listed_count;
    for (uint32_t i = 0; same && i < one->listed_count; i++)
        same = same_listed(one, &one->listed[i], &other->listed[i]);
    if (!same || one->listed_count > 0)
        return same;
    const uint32_t count = count_single_steps(one);
    same = count == count_single_steps(other);
    for (uint32_t i = 0; same && i < count; i++)
        same = same_text(one->moves[i].name, other->moves[i].name) &&
               move_same_effect(one, &one->moves[i], &other->moves[i]);
    return same;
}
