#include "tests/property/plain.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_DEPTH = 4096 };

static int slot_of(const Plain *plain, const Position *position)
{
    uint32_t hash = 0;
    for (int slot = 0; slot < plain->model->slots; slot++)
        hash = (hash + position->piece[slot] * 8U + position->twist[slot]) * 2654435761U +
               (hash >> 15);
    for (hash >>= 8;; hash++) {
        const int held = plain->slots[hash % HASH_SLOTS];
        if (held < 0 || memcmp(&plain->positions[held], position, sizeof *position) == 0)
            return (int)(hash % HASH_SLOTS);
    }
}

int plain_find(const Plain *plain, const Position *position)
{
    return plain->slots[slot_of(plain, position)];
}

static int add(Plain *plain, const Position *position, int parent, int move)
{
    int *slot = &plain->slots[slot_of(plain, position)];
    if (*slot < 0) {
        *slot = plain->count++;
        plain->positions[*slot] = *position;
        plain->distance[*slot] = parent < 0 ? 0 : plain->distance[parent] + 1;
        plain->parent[*slot] = parent;
        plain->parent_move[*slot] = move;
    }
    return *slot;
}

static int *successors(const Plain *plain, int number)
{
    return plain->next + (size_t)number * (size_t)plain->model->move_count;
}

void plain_from(Plain *plain, const Model *model, const Position *start)
{
    plain->model = model;
    plain->count = 0;
    free(plain->next);
    plain->next = calloc(MOST_POSITIONS, (size_t)model->move_count * sizeof(int));
    if (!plain->next)
        abort();
    memset(plain->slots, 0xFF, sizeof plain->slots);
    add(plain, start, -1, 0);
    for (int number = 0; number < plain->count; number++)
        for (int move = 0; move < model->move_count; move++) {
            Position position = plain->positions[number];
            successors(plain, number)[move] =
                model_move(model, move, &position) ? add(plain, &position, number, move) : -1;
        }
}

/* Every move undoes itself if repeated, so what can reach the goal is what the goal can reach. */
void plain_to(Plain *plain, const Model *model, const Position *goal)
{
    plain_from(plain, model, goal);
    for (int number = 1; number < plain->count; number++)
        plain->distance[number] = MOST_DEPTH;
    for (bool changed = true; changed;) {
        changed = false;
        for (int number = 0; number < plain->count; number++)
            for (int move = 0; move < model->move_count; move++) {
                const int next = successors(plain, number)[move];
                if (next >= 0 && plain->distance[next] + 1 < plain->distance[number]) {
                    plain->distance[number] = plain->distance[next] + 1;
                    changed = true;
                }
            }
    }
}

static void write_line(const Model *model, const int *moves, int length, FILE *file)
{
    bool spaced = false;
    for (int move = 0; move < model->move_count; move++)
        spaced |= strlen(model->moves[move].name) > 1;
    fprintf(file, "%d\t", length);
    for (int step = 0; step < length; step++) {
        if (spaced && step > 0)
            fputc(' ', file);
        fputs(model->moves[moves[step]].name, file);
    }
    fputc('\n', file);
}

void plain_write_path(const Plain *plain, int number, FILE *file)
{
    static int moves[MOST_DEPTH];
    const int length = number < 0 ? -1 : plain->distance[number];
    for (int step = length; step-- > 0; number = plain->parent[number])
        moves[step] = plain->parent_move[number];
    write_line(plain->model, moves, length, file);
}

/* Goes through the shortest solutions in move order, and writes them if there is a file. */
static int enumerate(const Plain *plain, int number, int limit, FILE *file)
{
    static int moves[MOST_DEPTH + 1];
    static int path[MOST_DEPTH + 1];
    const int length = plain->distance[number];
    int found = 0;
    path[0] = number;
    moves[0] = -1;
    for (int step = 0; step >= 0 && found < limit;) {
        if (step == length && file)
            write_line(plain->model, moves, length, file);
        found += step == length;
        if (step == length || ++moves[step] == plain->model->move_count) {
            step--;
            continue;
        }
        const int next = successors(plain, path[step])[moves[step]];
        if (next >= 0 && plain->distance[next] == length - step - 1) {
            path[++step] = next;
            moves[step] = -1;
        }
    }
    return found;
}

void plain_write_solutions(const Plain *plain, int number, bool all, FILE *file)
{
    if (number < 0)
        fputs("-1\t\n", file);
    else
        enumerate(plain, number, all ? INT32_MAX : 1, file);
}

int plain_count_solutions(const Plain *plain, int number, int limit)
{
    return number < 0 ? 1 : enumerate(plain, number, limit, NULL);
}
