/* From the moves that a definition lists to the moves that count as one step. */
#include <stdio.h>
#include <stdlib.h>

#include "lib/base/bits.h"
#include "lib/definition/draft.h"

void move_set_identity(const Puzzle *puzzle, Move *move)
{
    for (uint32_t cell = 0; cell < puzzle->cells; cell++) {
        move->source[cell] = (uint8_t)cell;
        move->twist[cell] = 0;
    }
}

void move_extend(const Puzzle *puzzle, Move *move, const Move *next)
{
    const Move first = *move;
    for (uint32_t cell = 0; cell < puzzle->cells; cell++)
        move->source[cell] = first.source[next->source[cell]];
    state_permute(puzzle, next, move->twist);
}

static bool same_effect(const Puzzle *puzzle, const Move *one, const Move *other)
{
    return memcmp(one->source, other->source, puzzle->cells) == 0 &&
           memcmp(one->twist, other->twist, puzzle->cells) == 0;
}

/* Stops counting where the powers would be too many in any case. */
static int32_t order_of(const Puzzle *puzzle, const Move *move)
{
    Move identity;
    Move power = *move;
    move_set_identity(puzzle, &identity);
    int32_t order = 1;
    for (; order < 2 * MAX_MOVES && !same_effect(puzzle, &power, &identity); order++)
        move_extend(puzzle, &power, move);
    return MAX(order, 2);
}

static Move inverse_of(const Puzzle *puzzle, const Move *move)
{
    Move inverse = {0};
    for (uint32_t cell = 0; cell < puzzle->cells; cell++) {
        const uint8_t twist = move->twist[cell];
        inverse.source[move->source[cell]] = (uint8_t)cell;
        inverse.twist[move->source[cell]] = twist ? (uint8_t)(puzzle->modulus[cell] - twist) : 0;
    }
    return inverse;
}

/* The move made `turns` times, backwards if negative, and named as cubers name it. */
static Move power_of(const Puzzle *puzzle, const Move *move, int32_t turns)
{
    Move power = {0};
    Move square = turns < 0 ? inverse_of(puzzle, move) : *move;
    move_set_identity(puzzle, &power);
    for (int32_t left = abs(turns); left > 0; left /= 2) {
        const Move factor = square;
        if (left % 2)
            move_extend(puzzle, &power, &factor);
        move_extend(puzzle, &square, &factor);
    }
    /* A precision of zero prints nothing for 0. */
    snprintf(power.name, sizeof power.name, "%.*s%.0u%s", MAX_NAME, move->name,
             abs(turns) > 1 ? (uint16_t)abs(turns) : 0U, turns < 0 ? "'" : "");
    return power;
}

/* How many turns of the listed move `name` stands for; 0 if it is not one of its powers. */
static int32_t turns_named(const Listed *listed, const char *name)
{
    const size_t stem = strlen(listed->move.name);
    if (strncmp(name, listed->move.name, stem) != 0)
        return 0;
    const size_t digits = strspn(name + stem, "0123456789");
    const char *rest = name + stem + digits;
    if (digits > 3 || (*rest && strcmp(rest, "'") != 0))
        return 0;
    const int32_t turns = digits ? (int32_t)strtol(name + stem, NULL, 10) : 1;
    return *rest ? -turns : turns;
}

bool find_power(const Draft *draft, const char *name, Move *power, uint32_t *owner)
{
    size_t longest = 0;
    for (uint32_t i = 0; i < draft->listed_count; i++) {
        const size_t stem = strlen(draft->listed[i].move.name);
        if (stem > longest && turns_named(&draft->listed[i], name)) {
            longest = stem;
            *owner = i;
        }
    }
    if (longest == 0)
        return false;
    const Listed *listed = &draft->listed[*owner];
    *power = power_of(draft->puzzle, &listed->move, turns_named(listed, name));
    return true;
}

static bool add_move(Draft *draft, const Move *move)
{
    Puzzle *puzzle = draft->puzzle;
    for (const Move *other = puzzle->moves; other < puzzle->moves + puzzle->move_count; other++)
        if (strcmp(other->name, move->name) == 0)
            return same_effect(puzzle, other, move) ||
                   REJECT(&draft->scanner,
                          "%s would name two moves, one of them a power; rename "
                          "one",
                          move->name);
    if (puzzle->move_count == MAX_MOVES)
        return REJECT(&draft->scanner,
                      "with their powers there are more than %d moves; OneWay, "
                      "--quarter or --moves keeps fewer",
                      MAX_MOVES);
    puzzle->moves[puzzle->move_count++] = *move;
    return true;
}

static int32_t common_divisor(int32_t a, int32_t b)
{
    while (b != 0) {
        const int32_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* Adds the powers that `step` turns of a listed move generate. */
static bool add_powers(Draft *draft, const Listed *listed, int32_t step, bool quarter)
{
    const Puzzle *puzzle = draft->puzzle;
    draft->scanner.line = listed->line;
    if (draft->one_way)
        return add_move(draft, &listed->move);
    const int32_t order = order_of(puzzle, &listed->move);
    const int32_t unit = common_divisor(order, abs(step));
    for (int32_t turns = unit; turns < order; turns += unit) {
        if (quarter && (turns - step) % order != 0 && (turns + step) % order != 0)
            continue;
        const Move power =
            power_of(puzzle, &listed->move, 2 * turns > order ? turns - order : turns);
        if (!add_move(draft, &power))
            return false;
    }
    return true;
}

static bool choose_steps(Draft *draft, const char *names, int32_t *steps)
{
    Scanner *scanner = &draft->scanner;
    for (uint32_t i = 0; i < draft->listed_count; i++)
        steps[i] = !*names && !draft->listed[i].left_out;
    for (names += strspn(names, ", "); *names; names += strspn(names, ", ")) {
        Move power;
        uint32_t owner;
        char name[sizeof power.name];
        const size_t length = strcspn(names, ", ");
        snprintf(name, sizeof name, "%.*s", (int)length, names);
        names += length;
        if (!find_power(draft, name, &power, &owner) ||
            (draft->one_way && turns_named(&draft->listed[owner], name) != 1))
            return FAIL(scanner->error, "%s: --moves: no move is named '%s'", scanner->file, name);
        const int32_t turns = abs(turns_named(&draft->listed[owner], name));
        steps[owner] = common_divisor(turns, steps[owner]);
    }
    return true;
}

bool expand_moves(Draft *draft, const Definition *definition)
{
    int32_t steps[MAX_MOVES] = {0};
    if (!choose_steps(draft, definition->kept_moves, steps))
        return false;
    for (uint32_t i = 0; i < draft->listed_count; i++)
        if (steps[i] && !add_powers(draft, &draft->listed[i], steps[i], definition->quarter))
            return false;
    return draft->puzzle->move_count > 0 ||
           REJECT(&draft->scanner, "the puzzle has no moves (x, y, z and names like Uv turn the "
                                   "whole puzzle and are left out)");
}
