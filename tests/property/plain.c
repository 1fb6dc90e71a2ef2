#include "tests/property/plain.h"

#include <stdlib.h>
#include <string.h>

#include "tests/property/draw.h"

enum { MOST_DEPTH = 4096 };

static int slot_of(const Plain *plain, const Position *position)
{
    uint32_t hash = 0;
    for (int slot = 0; slot < plain->model->slots; slot++)
        hash = (hash + position->piece[slot] * 8U + position->twist[slot]) * 2654435761U +
               (hash >> 15);
    for (hash >>= 8;; hash++) {
        const int held = plain->slots[hash % HASH_SLOTS];
        if (held < 0 || position_equal(&plain->positions[held], position))
            return (int)(hash % HASH_SLOTS);
    }
}

int plain_find(const Plain *plain, const Position *position)
{
    return plain->slots[slot_of(plain, position)];
}

int plain_distance(const Plain *plain, const Position *position)
{
    const int number = plain_find(plain, position);
    return number < 0 ? -1 : plain->distance[number];
}

static int add(Plain *plain, const Position *position, int parent, int move)
{
    int *slot = &plain->slots[slot_of(plain, position)];
    if (*slot < 0) {
        *slot = plain->count++;
        plain->positions[*slot] = *position;
        plain->distance[*slot] = parent < 0 ? 0 : plain->distance[parent] + 1;
        plain->standard[*slot] = *slot;
        plain->parent[*slot] = parent;
        plain->parent_move[*slot] = move;
    }
    return *slot;
}

static int *successors(const Plain *plain, int number)
{
    return plain->next + (size_t)number * (size_t)plain->model->move_count;
}

static void start(Plain *plain, const Model *model, const Position *first)
{
    plain->model = model;
    plain->count = 0;
    free(plain->next);
    plain->next = calloc(MOST_POSITIONS, (size_t)model->move_count * sizeof(int));
    if (!plain->next)
        abort();
    memset(plain->slots, 0xFF, sizeof plain->slots);
    add(plain, first, -1, 0);
}

/* Any move can be undone by some others if the rules are ignored. So what can reach a listed
 * position is among what that reaches by force. */
static void add_successors(Plain *plain)
{
    const Model *model = plain->model;
    for (int number = 0; number < plain->count; number++)
        for (int move = 0; move < model->move_count; move++) {
            Position position = plain->positions[number];
            const bool legal = model_move(model, move, &position);
            const int next = legal || model_force(model, move, &position)
                                 ? add(plain, &position, number, move)
                                 : -1;
            successors(plain, number)[move] = legal ? next : -1;
        }
}

/* Swapping a set's first piece with another, and twisting a piece, lead to every position. */
static void add_every_position(Plain *plain)
{
    const Model *model = plain->model;
    for (int number = 0; number < plain->count; number++)
        for (int slot = 0; slot < model->slots; slot++) {
            const Set *set = &model->sets[model_set_of(model, slot)];
            Position position = plain->positions[number];
            position.piece[slot] = position.piece[set->first];
            position.piece[set->first] = plain->positions[number].piece[slot];
            add(plain, &position, -1, 0);
            position = plain->positions[number];
            position.twist[slot] = (uint8_t)((position.twist[slot] + 1) % set->orientations);
            add(plain, &position, -1, 0);
        }
}

static void find_deepest(Plain *plain)
{
    plain->deepest = 0;
    for (int number = 0; number < plain->count; number++)
        if (plain->distance[number] > plain->deepest)
            plain->deepest = plain->distance[number];
}

void plain_from(Plain *plain, const Model *model, const Position *first)
{
    start(plain, model, first);
    add_successors(plain);
    find_deepest(plain);
    plain->from_start = true;
}

static void relax(Plain *plain)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (int number = 0; number < plain->count; number++)
            for (int move = 0; move < plain->model->move_count; move++) {
                const int next = successors(plain, number)[move];
                int *distance = &plain->distance[number];
                if (next >= 0 && plain->distance[next] >= 0 &&
                    (*distance < 0 || plain->distance[next] + 1 < *distance)) {
                    *distance = plain->distance[next] + 1;
                    changed = true;
                }
            }
    }
}

void plain_to(Plain *plain, const Model *model, const Position *goal)
{
    const bool lists_all = !goal && model_arrangements(model) <= SMALL;
    start(plain, model, goal ? goal : &model->solved);
    if (lists_all)
        add_every_position(plain);
    for (int number = 1; !goal && !lists_all && number < model->goal_count; number++)
        add(plain, &model->goals[number], -1, 0);
    add_successors(plain);
    for (int number = 0; number < plain->count; number++) {
        const Position standard = model_standard(model, &plain->positions[number]);
        const bool is_goal = goal ? number == 0 : model_is_goal(model, &plain->positions[number]);
        plain->standard[number] = plain_find(plain, &standard);
        plain->distance[number] = is_goal ? 0 : -1;
    }
    for (int first = 0; first < model->move_count; first++)
        for (int second = 0; second < model->move_count; second++)
            plain->merges[first][second] = model_merges(model, first, second);
    relax(plain);
    find_deepest(plain);
    plain->from_start = false;
}

static void write_line(const Model *model, const int *moves, int length, FILE *file)
{
    fprintf(file, "%d\t", length);
    moves_write(model, moves, length, file);
    fputc('\n', file);
}

static void write_path(const Plain *plain, int number, FILE *file)
{
    static int moves[MOST_DEPTH];
    const int length = plain->distance[number];
    for (int step = length; step-- > 0; number = plain->parent[number])
        moves[step] = plain->parent_move[number];
    write_line(plain->model, moves, length, file);
}

/* Writes up to `limit` solutions of one length, in move order, and returns how many. */
static int enumerate(const Plain *plain, int number, int length, int limit, FILE *file)
{
    static int moves[MOST_DEPTH + 1];
    static int path[MOST_DEPTH + 1];
    int found = 0;
    path[0] = number;
    moves[0] = -1;
    for (int step = 0; step >= 0 && found < limit;) {
        if (step == length)
            write_line(plain->model, moves, length, file);
        found += step == length;
        if (step == length || ++moves[step] == plain->model->move_count) {
            step--;
            continue;
        }
        const int next = successors(plain, path[step])[moves[step]];
        bool allowed = next >= 0 && plain->distance[next] >= 0 &&
                       plain->distance[next] < length - step &&
                       !(step > 0 && length > plain->distance[number] &&
                         plain->merges[moves[step - 1]][moves[step]]);
        for (int earlier = 0; allowed && earlier <= step; earlier++)
            allowed = plain->standard[path[earlier]] != plain->standard[next];
        if (allowed) {
            path[++step] = next;
            moves[step] = -1;
        }
    }
    return found;
}

void plain_write_solutions(const Plain *plain, int number, int longest, int limit, FILE *file)
{
    if (plain->from_start) {
        write_path(plain, number, file);
        return;
    }
    for (int length = plain->distance[number]; length <= longest && limit > 0; length++)
        limit -= enumerate(plain, number, length, limit, file);
}

void plain_write_best_moves(const Plain *plain, int number, FILE *file)
{
    const char *between = "";
    for (int move = 0; plain->distance[number] > 0 && move < plain->model->move_count; move++) {
        const int next = successors(plain, number)[move];
        if (next >= 0 && plain->distance[next] == plain->distance[number] - 1) {
            fprintf(file, "%s%s", between, plain->model->moves[move].name);
            between = " ";
        }
    }
}

int plain_first_move(const Plain *plain, const Position *position)
{
    const int number = plain_find(plain, position);
    const int *next = successors(plain, number);
    int move = 0;
    while (next[move] < 0 || plain->distance[next[move]] != plain->distance[number] - 1)
        move++;
    return move;
}
