/* Decides which moves turn the whole puzzle. A name such as x or Uv only suggests it: the move must
 * also map the other moves onto each other, as turning the puzzle over maps U to D. */
#include <stdlib.h>

#include "lib/definition/parser.h"

/* A power of a listed move, to be found by a hash of what it does. */
typedef struct {
    uint64_t hash;
    int32_t turns;
    uint32_t listed;
} Power;

typedef struct {
    Power *items; /* by hash */
    size_t count;
} Powers;

static bool has_rotation_name(const ListedMove *move)
{
    const char *name = move->name;
    if (move->kind == LISTED_ALIAS)
        return false;
    if (strchr("xyz", name[0]))
        return !name[1] || (strchr("2'", name[1]) && !name[2]);
    const size_t capitals = strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_");
    return capitals > 0 && strcmp(name + capitals, "v") == 0;
}

static uint64_t hash_of(const Puzzle *puzzle, const Image *permutation)
{
    uint64_t hash = 0;
    for (uint32_t cell = 0; cell < puzzle->cells; cell++)
        hash = (hash + ((uint64_t)permutation[cell].source << 8 | permutation[cell].twist)) *
               0x100000001B3U;
    return hash;
}

static int compare_powers(const void *one, const void *other)
{
    const uint64_t a = ((const Power *)one)->hash;
    const uint64_t b = ((const Power *)other)->hash;
    return (a > b) - (a < b);
}

/* Collects the powers of the moves, as far from the move itself as a table could keep them. */
static void collect_powers(const Puzzle *puzzle, Powers *powers)
{
    powers->count = 0;
    for (uint32_t i = 0; i < puzzle->listed_count; i++) {
        const Image *permutation = puzzle->listed[i].permutation;
        if (puzzle->listed[i].kind != LISTED_MOVE)
            continue;
        const int32_t order = permutation_order(puzzle, permutation);
        const int32_t reach = puzzle->one_way ? 1 : MIN(MAX(order / 2, 1), MAX_MOVES / 2 + 1);
        for (int32_t turns = puzzle->one_way ? 1 : -reach; turns <= reach; turns++) {
            Permutation power;
            permutation_power(puzzle, permutation, turns, power);
            powers->items[powers->count++] = (Power){hash_of(puzzle, power), turns, i};
        }
    }
    qsort(powers->items, powers->count, sizeof(Power), compare_powers);
}

static bool is_power(const Puzzle *puzzle, const Powers *powers, const Image *permutation)
{
    const Power key = {.hash = hash_of(puzzle, permutation)};
    const Power *found = bsearch(&key, powers->items, powers->count, sizeof key, compare_powers);
    if (!found)
        return false;
    Permutation power;
    permutation_power(puzzle, puzzle->listed[found->listed].permutation, found->turns, power);
    return permutation_equal(puzzle, power, permutation);
}

/* A move that only twists, as a button of Lights Out does, commutes with its like, but turns
 * nothing over. */
static bool moves_a_piece(const Puzzle *puzzle, const Image *permutation)
{
    uint32_t cell = 0;
    while (cell < puzzle->cells && permutation[cell].source == cell)
        cell++;
    return cell < puzzle->cells;
}

static bool maps_moves(const Puzzle *puzzle, const Powers *powers, const Image *rotation)
{
    Permutation back;
    permutation_invert(puzzle, rotation, back);
    for (uint32_t i = 0; i < puzzle->listed_count; i++) {
        if (puzzle->listed[i].kind != LISTED_MOVE)
            continue;
        Permutation image;
        permutation_multiply(puzzle, puzzle->listed[i].permutation, rotation, image);
        permutation_multiply(puzzle, back, image, image);
        if (!is_power(puzzle, powers, image))
            return false;
    }
    return powers->count > 0 && moves_a_piece(puzzle, rotation);
}

bool find_rotations(Parser *parser)
{
    const Puzzle *puzzle = parser->puzzle;
    bool unsettled = false;
    for (uint32_t i = 0; i < puzzle->listed_count; i++)
        if (has_rotation_name(&parser->listed[i])) {
            parser->listed[i].kind = LISTED_ROTATION;
            unsettled = !parser->definition->version_1;
        }
    if (!unsettled)
        return true;
    Powers powers = {malloc(sizeof(Power) * puzzle->listed_count * (MAX_MOVES + 2)), 0};
    if (!powers.items)
        return OUT_OF_MEMORY(parser->scanner.error);
    /* A name that proves to be a move is one more move for the others to map. */
    while (unsettled) {
        bool failed[MAX_MOVES] = {false};
        collect_powers(puzzle, &powers);
        for (uint32_t i = 0; i < puzzle->listed_count; i++)
            failed[i] = parser->listed[i].kind == LISTED_ROTATION &&
                        !maps_moves(puzzle, &powers, parser->listed[i].permutation);
        unsettled = false;
        for (uint32_t i = 0; i < puzzle->listed_count; i++) {
            parser->listed[i].kind = failed[i] ? LISTED_MOVE : parser->listed[i].kind;
            unsettled |= failed[i];
        }
    }
    free(powers.items);
    return true;
}

static void describe_kind(const Puzzle *puzzle, ListedKind kind, const char *noun, Error *summary)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < puzzle->listed_count; i++)
        if (puzzle->listed[i].kind == kind && has_rotation_name(&puzzle->listed[i]))
            error_append(summary, "%s %s", count++ == 0 ? ";" : "", puzzle->listed[i].name);
    if (count > 0)
        error_append(summary, count == 1 ? " is a %s" : " are %ss", noun);
}

void describe_rotations(const Puzzle *puzzle, Error *summary)
{
    describe_kind(puzzle, LISTED_ROTATION, "rotation", summary);
    describe_kind(puzzle, LISTED_MOVE, "move", summary);
}
