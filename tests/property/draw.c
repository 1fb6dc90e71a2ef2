#include "tests/property/draw.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint64_t random_state;

void seed_random(uint64_t seed)
{
    random_state = seed * 0x9E3779B97F4A7C15U + 1;
}

int random_below(int limit)
{
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (int)((random_state >> 33) % (uint64_t)(limit > 0 ? limit : 1));
}

static void swap(uint8_t *one, uint8_t *other)
{
    const uint8_t kept = *one;
    *one = *other;
    *other = kept;
}

static Position shuffled(const Model *model, Position position)
{
    for (const Set *set = model->sets; set < model->sets + model->set_count; set++)
        for (int i = 0; i < set->size; i++) {
            swap(&position.piece[set->first + i],
                 &position.piece[set->first + random_below(i + 1)]);
            position.twist[set->first + i] = (uint8_t)random_below(set->orientations);
        }
    return position;
}

Position draw_position(const Model *model)
{
    return shuffled(model, model->solved);
}

static void add_set(Model *model, int size, int orientations)
{
    model->sets[model->set_count++] = (Set){model->slots, size, orientations};
    for (int i = 0; i < size; i++)
        model->solved.piece[model->slots++] = (uint8_t)(i + 1);
    model->goals[0] = model->solved;
    model->goal_count = 1;
}

static Position *add_listed(Model *model)
{
    Turn *listed = &model->listed[model->listed_count];
    *listed = (Turn){.name = {(char)('A' + model->listed_count++)}, .effect = identity()};
    return &listed->effect;
}

void model_magic(Model *model)
{
    static const char *const results[] = {"87654321", "41236785", "17245368"};
    *model = (Model){.one_way = true, .reach = true};
    add_set(model, 8, 1);
    for (int move = 0; move < 3; move++) {
        Position *effect = add_listed(model);
        for (int slot = 0; slot < 8; slot++)
            effect->piece[slot] = (uint8_t)(results[move][slot] - '1');
        model_add_powers(model, &model->listed[move]);
    }
}

void model_board(Model *model, int rows, int columns, bool multi_tile)
{
    *model = (Model){.kind = RECTANGLE, .rows = rows, .columns = columns, .multi_tile = multi_tile};
    add_set(model, rows * columns, 1);
    model->goals[0].piece[model->slots - 1] = model->solved.piece[model->slots - 1] = 0;
    for (int steps = 1; steps < (multi_tile ? MOST_SLOTS : 2); steps++)
        for (int way = 0; way < 4; way++) {
            Turn move = {.down = steps * ((way == 0) - (way == 3)),
                         .right = steps * ((way == 2) - (way == 1))};
            snprintf(move.name, sizeof move.name, "%c%.0d", "DLRU"[way], steps > 1 ? steps : 0);
            if (steps < (move.down ? rows : columns))
                model->moves[model->move_count++] = move;
        }
}

/* Makes the pieces of the last set alike, in so many colours. Now and then one stays as it is. */
static void paint(Model *model, int colours)
{
    for (int slot = model->sets[model->set_count - 1].first; slot < model->slots; slot++)
        if (model->solved.piece[slot] != 0 && random_below(6))
            model->solved.piece[slot] = (uint8_t)(1 + random_below(colours));
}

/* A few swaps, often an even number, and twists that often keep their sum, so that every kind of
 * orbit and invariant turns up. The last style permutes nothing. */
enum { STYLES = 7 };
static void draw_effect(const Set *set, int style, Position *effect)
{
    int swaps = style == STYLES - 1 ? 0 : (1 + random_below(3)) * (1 + style % 2);
    for (; set->size > 1 && swaps > 0; swaps--) {
        const int one = random_below(set->size);
        swap(&effect->piece[set->first + one],
             &effect->piece[set->first + (one + 1 + random_below(set->size - 1)) % set->size]);
    }
    for (int i = 0, sum = 0; style / 2 > 0 && i < set->size; i++) {
        const int twist = style / 2 == 1 && i == set->size - 1
                              ? (set->orientations - sum % set->orientations) % set->orientations
                              : random_below(set->orientations);
        effect->twist[set->first + i] = (uint8_t)twist;
        sum += twist;
    }
}

static void draw_moves(Model *model, int count)
{
    while (model->listed_count < count)
        add_listed(model);
    for (int set = 0; set < model->set_count; set++)
        for (int move = 0, style = random_below(STYLES); move < count; move++)
            draw_effect(&model->sets[set], style, &model->listed[move].effect);
}

static void draw_sets(Model *model)
{
    for (int sets = 1 + random_below(MOST_SETS); sets > 0; sets--) {
        add_set(model, 1 + random_below(8), random_below(2) ? 1 : 2 + random_below(3));
        if (!random_below(3))
            paint(model, 2 + random_below(3));
    }
}

static void draw_dense(Model *model)
{
    draw_sets(model);
    draw_moves(model, 1 + random_below(4));
}

/* One large set of few colours. */
static void draw_colours(Model *model)
{
    add_set(model, 9 + random_below(10), 1);
    for (int slot = 0, colours = 2 + random_below(2); slot < model->slots; slot++)
        model->solved.piece[slot] = (uint8_t)(1 + random_below(colours));
    draw_moves(model, 3 + random_below(6));
}

/* Pieces move in pairs, which may be turned over, so they reach few of their arrangements. Returns
 * the most positions that they can reach. */
static double draw_sparse(Model *model)
{
    const Set pairs = {0, 2 + random_below(7), random_below(2) ? 1 : 2 + random_below(2)};
    const int sides = 1 + random_below(2);
    add_set(model, 2 * pairs.size, pairs.orientations);
    for (int moves = 2 + random_below(3), style = random_below(STYLES - 1); moves > 0; moves--) {
        Position *effect = add_listed(model);
        Position of_pairs = identity();
        draw_effect(&pairs, style, &of_pairs);
        for (int slot = 0, side = 0; slot < model->slots; slot++) {
            side = slot % 2 ? !side : random_below(sides);
            effect->piece[slot] = (uint8_t)(2 * of_pairs.piece[slot / 2] + side);
            effect->twist[slot] = of_pairs.twist[slot / 2];
        }
    }
    if (!random_below(3))
        paint(model, 3 + random_below(6));
    double order = 1;
    for (int pair = 1; pair <= pairs.size; pair++)
        order *= pair * sides * pairs.orientations;
    return order;
}

/* The moves are all the images of a few under a rotation, which may also be a mirror. Each slot
 * then counts its twists from a zero of its own, which hides that. */
static void draw_symmetric(Model *model)
{
    draw_sets(model);
    const int bases = 1 + random_below(2);
    const int order = 2 + random_below(3);
    const int sign = order % 2 == 0 && random_below(2) ? -1 : 1;
    const Position zeros = draw_position(model);
    Position rotation = identity();
    for (const Set *set = model->sets; set < model->sets + model->set_count; set++)
        for (int i = 0; i < set->size / order * order; i++)
            rotation.piece[set->first + i] =
                (uint8_t)(set->first + i - i % order + (i + 1) % order);
    draw_moves(model, bases);
    for (int move = 0; move < bases * order; move++) {
        Position *effect = &model->listed[move].effect;
        Position *image = move + bases < bases * order ? add_listed(model) : &(Position){{0}, {0}};
        for (int slot = 0; slot < model->slots; slot++) {
            const int modulus = model->sets[model_set_of(model, slot)].orientations;
            const int from = effect->piece[slot];
            const int twist = effect->twist[from];
            image->piece[rotation.piece[slot]] = rotation.piece[from];
            image->twist[rotation.piece[from]] = (uint8_t)((modulus + sign * twist) % modulus);
            effect->twist[from] =
                (uint8_t)((modulus + twist + zeros.twist[slot] - zeros.twist[from]) % modulus);
        }
    }
}

static void link_cells(Model *model, int one, int other)
{
    model->linked[one][other] = model->linked[other][one] = one != other;
}

/* A ring or a tree, perhaps with a link missing, and with a few more links. */
static void draw_graph(Model *model)
{
    const int cells = 3 + random_below(8);
    const bool ring = random_below(2);
    const int missing = random_below(4) ? 0 : 2 + random_below(cells);
    *model = (Model){.kind = GRAPH, .move_count = cells, .drawn = missing % 2 || cells % 2};
    add_set(model, cells, 1);
    model->solved.piece[cells - 1] = 0;
    for (int cell = 0; cell < cells; cell++) {
        snprintf(model->moves[cell].name, sizeof model->moves->name, "%d", cell + 1);
        if (ring || (cell > 0 && cell != missing))
            link_cells(model, cell, ring ? (cell + 1) % cells : random_below(cell));
    }
    for (int more = random_below(4); more > 0; more--)
        link_cells(model, random_below(cells - 1), cells - 1 - random_below(2));
    link_cells(model, 0, 1);
}

/* The pieces that the first goal leaves unnamed are the lowest numbers left, and the blank last. */
static void fill_unnamed(Model *model, const Set *set)
{
    const uint8_t *named = model->goals[0].piece + set->first;
    uint8_t piece = 0;
    uint8_t *last = NULL;
    for (int i = 0; i < set->size; i++) {
        if (model->goals[0].twist[set->first + i] == ANY)
            model->solved.twist[set->first + i] = 0;
        if (named[i] != ANY)
            continue;
        do
            piece++;
        while (memchr(named, piece, (size_t)set->size));
        last = &model->solved.piece[set->first + i];
        *last = piece;
    }
    if (last && model->kind != PERMUTATIONS && !memchr(named, 0, (size_t)set->size))
        *last = 0;
}

static void draw_goals(Model *model, bool partial)
{
    model->goal_count = partial && random_below(2) ? 1 : 2 + random_below(MOST_GOALS - 1);
    for (int number = 0; number < model->goal_count; number++) {
        Position *goal = &model->goals[number];
        *goal = number == 0 ? model->solved : draw_position(model);
        const int pieces = partial ? random_below(4) : 0;
        const int twists = partial ? random_below(4) : 0;
        for (int slot = 0; slot < model->slots; slot++) {
            const bool open = random_below(5) < pieces && !(model->letters && number == 0);
            goal->piece[slot] = open ? ANY : goal->piece[slot];
            if (model->sets[model_set_of(model, slot)].orientations > 1 &&
                (open ? random_below(5) > 0 : random_below(4) < twists))
                goal->twist[slot] = ANY;
        }
        for (int set = 0; number == 0 && set < model->set_count; set++)
            fill_unnamed(model, &model->sets[set]);
    }
}

/* One cell is open, or the goal is written twice, so there is still only one goal state. */
static void draw_needless_choice(Model *model)
{
    const int slot = random_below(model->slots);
    model->goals[1] = model->goals[0];
    model->goal_count = model->letters ? 2 : 1 + random_below(2);
    model->goals[model->goal_count - 1].piece[slot] =
        random_below(4) || model->goal_count == 1 ? ANY : model->solved.piece[slot];
    fill_unnamed(model, model->sets);
}

static Piece draw_piece(const Model *model)
{
    const int slot = random_below(model->slots);
    return (Piece){model_set_of(model, slot), model->solved.piece[slot]};
}

/* Illegal can't name a piece that comes after a gap in the numbers. */
static void draw_rules(Model *model)
{
    for (int tries = 1 + random_below(MOST_RULES), kinds = random_below(3); tries > 0; tries--) {
        const Piece piece = draw_piece(model);
        const Piece other = draw_piece(model);
        const Set *set = &model->sets[piece.set];
        const int slot = set->first + random_below(set->size);
        bool may_forbid = kinds != 0 && model->solved.piece[slot] != piece.piece;
        for (int lower = 1; lower < piece.piece; lower++)
            may_forbid &=
                memchr(model->solved.piece + set->first, lower, (size_t)set->size) != NULL;
        if (may_forbid) {
            model->illegals[model->illegal_count].slot = slot;
            model->illegals[model->illegal_count++].piece = piece;
        }
        if (kinds != 1 && model->block_count == 0 && memcmp(&piece, &other, sizeof piece) != 0) {
            model->blocks[model->block_count][0] = piece;
            model->blocks[model->block_count++][1] = other;
        }
    }
}

/* The last two are boards whose goals are never simply one state. */
typedef enum {
    DENSE,
    COLOURS,
    SPARSE,
    SYMMETRIC,
    GOALS,
    RULES,
    BOARDS,
    GRAPHS,
    BOARD_GOALS,
    GRAPH_GOALS,
    FAMILIES
} Family;

/* Returns the most positions that the plain solver will hold. */
static double draw_once(Model *model, Family family)
{
    double size = 0;
    *model = (Model){.one_way = !random_below(3), .cycles = random_below(2)};
    model->quarter = !model->one_way && !random_below(3);
    if (family == BOARDS || family == BOARD_GOALS)
        model_board(model, 2 + random_below(3), 2 + random_below(3), random_below(2));
    else if (family == GRAPHS || family == GRAPH_GOALS)
        draw_graph(model);
    else if (family == COLOURS)
        draw_colours(model);
    else if (family == SPARSE)
        size = draw_sparse(model);
    else if (family == SYMMETRIC || (family != DENSE && !random_below(3)))
        draw_symmetric(model);
    else
        draw_dense(model);
    if (family >= BOARDS && !random_below(3))
        paint(model, 2 + random_below(model->slots < 5 ? 1 : 3));
    if (!random_below(3))
        model->solved = draw_position(model);
    model->goals[0] = model->solved;
    model->letters = !random_below(5);
    if (family >= BOARD_GOALS && !random_below(3))
        draw_needless_choice(model);
    else if (family == GOALS || family >= BOARD_GOALS || (family >= SPARSE && !random_below(4)))
        draw_goals(model, family != SPARSE && random_below(4));
    if (family == RULES || (family == SPARSE && !random_below(5)))
        draw_rules(model);
    model->reach = family < BOARDS && model_serves_any_goal(model) && !random_below(4);
    for (int move = 0; move < model->listed_count; move++)
        model_add_powers(model, &model->listed[move]);
    return family == SPARSE ? size * model->goal_count : model_arrangements(model);
}

bool draw_model(Model *model, const char *family, double room)
{
    static const char *const names[FAMILIES] = {"dense",       "colours",    "sparse", "symmetric",
                                                "goals",       "rules",      "boards", "graphs",
                                                "board-goals", "graph-goals"};
    Family number = 0;
    while (number < FAMILIES && strcmp(names[number], family) != 0)
        number++;
    double least = room / 8;
    while (number < FAMILIES) {
        const double size = draw_once(model, number);
        if (size >= least && size <= room && model->move_count <= 40)
            return true;
        least *= 0.999;
    }
    return false;
}

void draw_patterns(Model *model)
{
    const bool every_tile = model->kind == RECTANGLE;
    if (every_tile && (model->letters || !model_serves_any_goal(model)))
        return;
    for (int slot = 0, lines = 2 + random_below(2); slot < model->slots; slot++) {
        const int first = model->sets[model_set_of(model, slot)].first;
        const uint8_t piece = model->solved.piece[slot];
        if (piece != 0 && !memchr(model->solved.piece + first, piece, (size_t)(slot - first)))
            model->pattern_of[slot] = every_tile + random_below(lines + !every_tile);
    }
}
