#include "tests/property/model.h"

#include <stdio.h>
#include <string.h>

Position identity(void)
{
    Position position = {{0}, {0}};
    for (int slot = 0; slot < MOST_SLOTS; slot++)
        position.piece[slot] = (uint8_t)slot;
    return position;
}

bool position_equal(const Position *one, const Position *other)
{
    return memcmp(one, other, sizeof *one) == 0;
}

int position_blank(const Position *position)
{
    return (int)strlen((const char *)position->piece);
}

int model_set_of(const Model *model, int slot)
{
    int set = 0;
    while (slot >= model->sets[set].first + model->sets[set].size)
        set++;
    return set;
}

static void turn(const Model *model, const Position *effect, Position *position)
{
    const Position old = *position;
    for (const Set *set = model->sets; set < model->sets + model->set_count; set++)
        for (int slot = set->first; slot < set->first + set->size; slot++) {
            const int from = effect->piece[slot];
            position->piece[slot] = old.piece[from];
            position->twist[slot] =
                (uint8_t)((old.twist[from] + effect->twist[from]) % set->orientations);
        }
}

void model_add_powers(Model *model, const Turn *listed)
{
    const Position start = identity();
    Position powers[MOST_MOVES + 1];
    int order = 0;
    Position position = start;
    do {
        turn(model, &listed->effect, &position);
        powers[order++] = position;
    } while (!position_equal(&position, &start) && order <= MOST_MOVES);
    if (order > MOST_MOVES)
        model->move_count = MOST_MOVES;
    order += order == 1;
    for (int power = 1; power < order && model->move_count < MOST_MOVES; power++) {
        if (power > 1 && (model->one_way || (model->quarter && power < order - 1)))
            continue;
        Turn *move = &model->moves[model->move_count++];
        const bool backwards = 2 * power > order;
        const int turns = backwards ? order - power : power;
        snprintf(move->name, sizeof move->name, "%.4s%.0d%s", listed->name,
                 turns > 1 ? turns % 1000 : 0, backwards ? "'" : "");
        move->effect = powers[power - 1];
        for (int slot = 0; slot < model->slots; slot++)
            move->effect.twist[powers[power - 1].piece[slot]] = powers[power - 1].twist[slot];
    }
}

static bool slide(const Model *model, int move, Position *position)
{
    int blank = position_blank(position);
    int target = move;
    int step = target - blank;
    if (model->kind == GRAPH && !model->linked[blank][target])
        return false;
    if (model->kind == RECTANGLE) {
        const Turn *way = &model->moves[move];
        const int row = blank / model->columns + way->down;
        const int column = blank % model->columns + way->right;
        if (row < 0 || row >= model->rows || column < 0 || column >= model->columns)
            return false;
        target = row * model->columns + column;
        step = (way->down ? model->columns : 1) * (target > blank ? 1 : -1);
    }
    for (; blank != target; blank += step)
        position->piece[blank] = position->piece[blank + step];
    position->piece[blank] = 0;
    return true;
}

bool model_force(const Model *model, int move, Position *position)
{
    if (model->kind != PERMUTATIONS)
        return slide(model, move, position);
    turn(model, &model->moves[move].effect, position);
    return true;
}

static bool is_legal(const Model *model, const Position *position)
{
    for (int i = 0; i < model->illegal_count; i++)
        if (position->piece[model->illegals[i].slot] == model->illegals[i].piece.piece)
            return false;
    return true;
}

/* A bit for each slot whose piece the move takes away or twists. */
static uint32_t disturbed_slots(const Model *model, int move)
{
    const Position *effect = &model->moves[move].effect;
    uint32_t slots = 0;
    for (int slot = 0; slot < model->slots; slot++)
        slots |= (uint32_t)(effect->piece[slot] != slot || effect->twist[slot] != 0) << slot;
    return slots;
}

/* A bit for each slot that holds a copy of the piece. */
static uint32_t slots_holding(const Model *model, const Position *position, Piece piece)
{
    const Set *set = &model->sets[piece.set];
    uint32_t slots = 0;
    for (int slot = set->first; slot < set->first + set->size; slot++)
        slots |= (uint32_t)(position->piece[slot] == piece.piece) << slot;
    return slots;
}

bool model_move(const Model *model, int move, Position *position)
{
    for (int i = 0; i < model->block_count; i++) {
        const uint32_t slots = disturbed_slots(model, move);
        if (!(slots & slots_holding(model, position, model->blocks[i][0])) !=
            !(slots & slots_holding(model, position, model->blocks[i][1])))
            return false;
    }
    Position after = *position;
    if (!model_force(model, move, &after) || !is_legal(model, position) || !is_legal(model, &after))
        return false;
    *position = after;
    return true;
}

bool model_merges(const Model *model, int first, int second)
{
    if (model->kind != PERMUTATIONS)
        return model->multi_tile && !model->moves[first].down == !model->moves[second].down;
    const Position start = identity();
    Position both = start;
    model_force(model, first, &both);
    model_force(model, second, &both);
    bool merges = position_equal(&both, &start);
    for (int move = 0; move < model->move_count && !merges; move++) {
        Position one = start;
        model_force(model, move, &one);
        merges = position_equal(&one, &both);
    }
    return merges;
}

bool model_is_goal(const Model *model, const Position *position)
{
    for (const Position *goal = model->goals; goal < model->goals + model->goal_count; goal++) {
        bool meets = true;
        for (int slot = 0; meets && slot < model->slots; slot++)
            meets = (goal->piece[slot] == ANY || goal->piece[slot] == position->piece[slot]) &&
                    (goal->twist[slot] == ANY || goal->twist[slot] == position->twist[slot]);
        if (meets)
            return is_legal(model, position);
    }
    return false;
}

static bool is_named(const Model *model, Piece piece)
{
    bool named = piece.piece == 0;
    for (int i = 0; i < model->goal_count; i++)
        named |= slots_holding(model, &model->goals[i], piece) != 0;
    for (int i = 0; i < model->illegal_count; i++)
        named |= memcmp(&model->illegals[i].piece, &piece, sizeof piece) == 0;
    for (int i = 0; i < 2 * model->block_count; i++)
        named |= memcmp(&model->blocks[i / 2][i % 2], &piece, sizeof piece) == 0;
    return named;
}

/* Whether some goal fixes the twist of a slot that the piece may fill. */
static bool twist_matters(const Model *model, Piece piece)
{
    const int copies = __builtin_popcount(slots_holding(model, &model->solved, piece));
    for (const Position *goal = model->goals; goal < model->goals + model->goal_count; goal++) {
        uint32_t slots = slots_holding(model, goal, piece);
        if (__builtin_popcount(slots) < copies)
            slots |= slots_holding(model, goal, (Piece){piece.set, ANY});
        for (int slot = 0; slot < model->slots; slot++)
            if (slots >> slot & 1 && goal->twist[slot] != ANY)
                return true;
    }
    return false;
}

Position model_standard(const Model *model, const Position *position)
{
    Position standard = *position;
    if (model_has_exact_goal(model))
        return standard;
    for (int slot = 0, spare = 0; slot < model->slots; slot++) {
        const Piece piece = {model_set_of(model, slot), position->piece[slot]};
        if (!twist_matters(model, piece))
            standard.twist[slot] = 0;
        if (is_named(model, piece))
            continue;
        while (is_named(model, (Piece){model_set_of(model, spare), model->solved.piece[spare]}))
            spare++;
        standard.piece[slot] = model->solved.piece[spare++];
    }
    return standard;
}

bool model_permutes(const Model *model, int set)
{
    const Position start = identity();
    const int first = model->sets[set].first;
    bool permutes = model->kind != PERMUTATIONS;
    for (int move = 0; move < model->listed_count; move++)
        permutes |= memcmp(model->listed[move].effect.piece + first, start.piece + first,
                           (size_t)model->sets[set].size) != 0;
    return permutes;
}

/* How many of the slots up to this one hold its piece when solved. */
static int copies_so_far(const Model *model, int slot)
{
    const Piece piece = {model_set_of(model, slot), model->solved.piece[slot]};
    return __builtin_popcount(slots_holding(model, &model->solved, piece) << (31 - slot));
}

bool model_is_distinct(const Model *model)
{
    for (int slot = 0; slot < model->slots; slot++)
        if (copies_so_far(model, slot) > 1)
            return false;
    return true;
}

bool model_has_exact_goal(const Model *model)
{
    return model->goal_count == 1 && position_equal(model->goals, &model->solved);
}

bool model_has_open_cells(const Model *model)
{
    return memchr(model->goals, ANY, (size_t)model->goal_count * sizeof(Position)) != NULL;
}

bool model_has_rules(const Model *model)
{
    return model->illegal_count > 0 || model->block_count > 0;
}

static bool is_connected(const Model *model)
{
    uint32_t reached = 1;
    for (int round = 0; round < model->slots; round++)
        for (int from = 0; from < model->slots; from++)
            for (int to = 0; to < model->slots; to++)
                reached |= (reached >> from & model->linked[from][to]) << to;
    return __builtin_popcount(reached) == model->slots;
}

bool model_serves_any_goal(const Model *model)
{
    return model_is_distinct(model) && model_has_exact_goal(model) && !model_has_rules(model) &&
           (model->kind != GRAPH || is_connected(model));
}

double model_arrangements(const Model *model)
{
    double count = 1;
    for (int slot = 0; slot < model->slots; slot++) {
        const Set *set = &model->sets[model_set_of(model, slot)];
        count *= (double)(slot - set->first + 1) * set->orientations / copies_so_far(model, slot);
    }
    return count;
}
