#include "tests/property/model.h"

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

static Position identity(void)
{
    Position position = {{0}, {0}};
    for (int slot = 0; slot < MOST_SLOTS; slot++)
        position.piece[slot] = (uint8_t)slot;
    return position;
}

static void turn(const Model *model, const Position *effect, Position *position)
{
    const Position old = *position;
    for (int set = 0; set < model->set_count; set++)
        for (int i = 0; i < model->sets[set].size; i++) {
            const int slot = model->sets[set].first + i;
            const int from = effect->piece[slot];
            position->piece[slot] = old.piece[from];
            position->twist[slot] =
                (uint8_t)((old.twist[from] + effect->twist[from]) % model->sets[set].orientations);
        }
}

bool model_move(const Model *model, int move, Position *position)
{
    if (model->rows == 0) {
        turn(model, &model->moves[move].effect, position);
        return true;
    }
    const int blank = (int)strlen((const char *)position->piece);
    const int row = blank / model->columns + (move == 0) - (move == 3);
    const int column = blank % model->columns + (move == 2) - (move == 1);
    if (row < 0 || row >= model->rows || column < 0 || column >= model->columns)
        return false;
    swap(&position->piece[blank], &position->piece[row * model->columns + column]);
    return true;
}

static void add_powers(Model *model, const Turn *listed)
{
    const Position start = identity();
    Position powers[MOST_MOVES];
    int order = 0;
    Position position = start;
    do {
        turn(model, &listed->effect, &position);
        powers[order++] = position;
    } while (memcmp(&position, &start, sizeof start) != 0 && order < MOST_MOVES);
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

static void add_set(Model *model, int size, int orientations)
{
    model->sets[model->set_count].first = model->slots;
    model->sets[model->set_count].size = size;
    model->sets[model->set_count++].orientations = orientations;
    for (int i = 0; i < size; i++)
        model->solved.piece[model->slots++] = (uint8_t)(i + 1);
}

void model_magic(Model *model)
{
    static const char *const results[] = {"87654321", "41236785", "17245368"};
    *model = (Model){.one_way = true, .reach = true, .distinct = true, .listed_count = 3};
    add_set(model, 8, 1);
    for (int move = 0; move < 3; move++) {
        model->listed[move] = (Turn){.name = {(char)('A' + move)}, .effect = identity()};
        for (int slot = 0; slot < 8; slot++)
            model->listed[move].effect.piece[slot] = (uint8_t)(results[move][slot] - '1');
        add_powers(model, &model->listed[move]);
    }
}

void model_board(Model *model, int rows, int columns)
{
    *model = (Model){.rows = rows, .columns = columns, .distinct = true, .move_count = 4};
    add_set(model, rows * columns, 1);
    model->solved.piece[model->slots - 1] = 0;
    for (int move = 0; move < 4; move++)
        model->moves[move].name[0] = "DLRU"[move];
}

/* A few swaps, often an even number, and twists that often keep their sum, so that every kind of
 * orbit and invariant turns up. */
static void randomise_effect(const Model *model, int set, int style, Position *effect)
{
    const int first = model->sets[set].first;
    const int size = model->sets[set].size;
    const int orientations = model->sets[set].orientations;
    for (int swaps = (1 + random_below(3)) * (1 + style % 2); size > 1 && swaps > 0; swaps--) {
        const int one = random_below(size);
        swap(&effect->piece[first + one],
             &effect->piece[first + (one + 1 + random_below(size - 1)) % size]);
    }
    if (style / 2 == 0)
        return;
    int sum = 0;
    for (int i = 0; i < size; i++) {
        const int twist = style / 2 == 1 && i == size - 1
                              ? (orientations - sum % orientations) % orientations
                              : random_below(orientations);
        effect->twist[first + i] = (uint8_t)twist;
        sum += twist;
    }
}

static void add_random_set(Model *model, double *room)
{
    const int orientations = random_below(2) ? 1 : 2 + random_below(3);
    const int colours = random_below(3) ? MOST_SLOTS : 2 + random_below(3);
    const int most = random_below(4) ? MOST_SLOTS / MOST_SETS : MOST_SLOTS / 2;
    uint8_t pieces[MOST_SLOTS];
    int alike[MOST_SLOTS + 1] = {0};
    int size = 0;
    for (; size < most && model->slots + size + 1 < MOST_SLOTS && (size < 2 || random_below(12));
         size++) {
        pieces[size] =
            (uint8_t)(colours == MOST_SLOTS || !random_below(4) ? size + 1
                                                                : 1 + random_below(colours));
        const double factor = (double)(size + 1) * orientations / (alike[pieces[size]] + 1);
        if (size > 0 && factor > *room)
            break;
        *room /= factor;
        model->distinct &= ++alike[pieces[size]] == 1;
    }
    if (size == 0)
        return;
    add_set(model, size, orientations);
    memcpy(model->solved.piece + model->slots - size, pieces, (size_t)size);
}

void model_random(Model *model)
{
    *model =
        (Model){.one_way = !random_below(3), .distinct = true, .listed_count = 1 + random_below(4)};
    model->quarter = !model->one_way && !random_below(3);
    double room = 60000;
    for (int sets = 1 + random_below(MOST_SETS); sets > 0; sets--)
        add_random_set(model, &room);
    if (!random_below(3))
        model->solved = model_shuffle(model);
    model->reach = model->distinct && !random_below(4);
    for (int move = 0; move < model->listed_count; move++)
        model->listed[move] = (Turn){.name = {(char)('A' + move)}, .effect = identity()};
    for (int set = 0; set < model->set_count; set++) {
        const int style = random_below(6);
        for (int move = 0; move < model->listed_count; move++)
            randomise_effect(model, set, style, &model->listed[move].effect);
    }
    for (int move = 0; move < model->listed_count; move++)
        add_powers(model, &model->listed[move]);
}

Position model_shuffle(const Model *model)
{
    Position position = model->solved;
    for (int set = 0; set < model->set_count; set++)
        for (int i = 0, first = model->sets[set].first; i < model->sets[set].size; i++) {
            swap(&position.piece[first + i], &position.piece[first + random_below(i + 1)]);
            position.twist[first + i] = (uint8_t)random_below(model->sets[set].orientations);
        }
    return position;
}

static void write_block(const Model *model, const Position *block, bool is_move, FILE *file)
{
    for (int set = 0; set < model->set_count; set++) {
        const int first = model->sets[set].first;
        fprintf(file, "S%d\n", set);
        for (int i = 0; i < model->sets[set].size; i++)
            fprintf(file, "%d ", block->piece[first + i] + (is_move ? 1 - first : 0));
        fputs("\n", file);
        for (int i = 0; i < model->sets[set].size; i++)
            fprintf(file, "%d ", block->twist[first + i]);
        fputs("\n", file);
    }
    fputs("End\n", file);
}

void model_write(const Model *model, FILE *file)
{
    if (model->rows > 0) {
        fprintf(file, "Slide %d %d\n%sSolved\n", model->rows, model->columns,
                model->patterns ? model->patterns : "");
        position_write(model, &model->solved, " ", file);
        fputs("\nEnd\n", file);
        return;
    }
    for (int set = 0; set < model->set_count; set++)
        fprintf(file, "Set S%d %d %d\n", set, model->sets[set].size, model->sets[set].orientations);
    fprintf(file, "%s%sSolved\n", model->one_way ? "OneWay\n" : "", model->reach ? "Reach\n" : "");
    write_block(model, &model->solved, false, file);
    for (int move = 0; move < model->listed_count; move++) {
        fprintf(file, "Move %s\n", model->listed[move].name);
        write_block(model, &model->listed[move].effect, true, file);
    }
}

void position_write(const Model *model, const Position *position, const char *between, FILE *file)
{
    for (int set = 0; set < model->set_count; set++) {
        const int first = model->sets[set].first;
        for (int i = 0; i < model->sets[set].size; i++)
            fprintf(file, "%s%d", first + i ? between : "", position->piece[first + i]);
        for (int i = 0; model->sets[set].orientations > 1 && i < model->sets[set].size; i++)
            fprintf(file, "%s%d", between, position->twist[first + i]);
    }
}

bool position_read(const Model *model, Position *position, FILE *file)
{
    char line[256];
    char *at = fgets(line, sizeof line, file);
    *position = (Position){{0}, {0}};
    for (int set = 0; at && set < model->set_count; set++) {
        const int first = model->sets[set].first;
        for (int i = 0; i < model->sets[set].size; i++)
            position->piece[first + i] = (uint8_t)strtol(at, &at, 10);
        for (int i = 0; model->sets[set].orientations > 1 && i < model->sets[set].size; i++)
            position->twist[first + i] = (uint8_t)strtol(at, &at, 10);
    }
    return at && *at == '\n';
}
