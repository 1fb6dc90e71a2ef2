/* Each usual turn of each name becomes one kept move of a stand-in for the puzzle.
 *
 * A rotation is no permutation of the puzzle's cells, since it also renames the colours. So where
 * there are shorthands, the stand-in's cells are the stickers. Renaming commutes with moving them,
 * and is done once, when the colours are read back as a state. */
#include "lib/notation/scrambler.h"

#include <stdio.h>
#include <stdlib.h>

#include "lib/notation/plain_names.h"
#include "lib/puzzle/power.h"
#include "lib/puzzle/rules.h"
#include "lib/puzzle/shuffle.h"
#include "lib/puzzle/stickers.h"

struct Scrambler {
    const Puzzle *puzzle;
    Puzzle *stand_in; /* it has only what it takes to make moves */
    PlainNames names;
    uint8_t stickers[MAX_STICKERS]; /* by cell; those that no cubie carries are left out */
};

static const Shorthand *shorthand_at(const Puzzle *puzzle, uint32_t base)
{
    return base < puzzle->listed_count ? NULL
                                       : &puzzle->stickers->shorthands[base - puzzle->listed_count];
}

/* What one turn of a listed move or a rotation does to the stickers. Others give the identity. */
static void permute_simply(const Scrambler *scrambler, uint32_t base, Image *permutation)
{
    const Puzzle *puzzle = scrambler->puzzle;
    const Puzzle *stand_in = scrambler->stand_in;
    const Shorthand *shorthand = shorthand_at(puzzle, base);
    uint8_t cells[MAX_STICKERS] = {0};
    uint8_t sources[MAX_STICKERS];
    for (uint32_t cell = 0; cell < stand_in->cells; cell++)
        cells[scrambler->stickers[cell]] = (uint8_t)cell;
    memcpy(sources, cells, sizeof cells);
    if (!shorthand)
        stickers_permute(puzzle, puzzle->listed[base].permutation, cells, sources);
    else if (shorthand->count == 0)
        stickers_rotate(puzzle->stickers, shorthand->rotation, cells, sources);
    for (uint32_t cell = 0; cell < stand_in->cells; cell++)
        permutation[cell] = (Image){sources[scrambler->stickers[cell]], 0};
}

/* The same for any shorthand too, whose parts are of those two kinds. */
static void permute_stickers(const Scrambler *scrambler, uint32_t base, Image *permutation)
{
    const Puzzle *stand_in = scrambler->stand_in;
    const Shorthand *shorthand = shorthand_at(scrambler->puzzle, base);
    permute_simply(scrambler, base, permutation);
    for (uint32_t part = shorthand ? shorthand->count : 0; part-- > 0;) {
        Image once[MAX_STICKERS];
        Image power[MAX_STICKERS];
        permute_simply(scrambler, shorthand->parts[part].base, once);
        permutation_power(stand_in, once, shorthand->parts[part].turns, power);
        permutation_multiply(stand_in, power, permutation, permutation);
    }
}

/* The grammar says what a name means, since F2 may be a move of its own. */
static bool add_move(Scrambler *scrambler, const MoveNames *names, const char *stem,
                     const char *suffix)
{
    const Puzzle *puzzle = scrambler->puzzle;
    Puzzle *stand_in = scrambler->stand_in;
    Move *move = &stand_in->moves[stand_in->move_count];
    Image *power = arena_allocate(&stand_in->arena, stand_in->cells, sizeof *power);
    Sequence sequence;
    snprintf(move->name, sizeof move->name, "%s%s", stem, suffix);
    if (sequence_parse(&sequence, names, text_of(move->name), false) == REPLAY_DONE &&
        sequence.count == 1 && power) {
        const Turn turn = *sequence.turns;
        Image once[MAX_STICKERS];
        if (shorthand_count(puzzle) > 0)
            permute_stickers(scrambler, turn.base, once);
        permutation_power(
            stand_in, shorthand_count(puzzle) > 0 ? once : puzzle->listed[turn.base].permutation,
            turn.turns, power);
        move->permutation = power;
        stand_in->move_count++;
    }
    sequence_free(&sequence);
    return power;
}

static bool make_stand_in(Scrambler *scrambler, const MoveNames *names)
{
    static const char *const suffixes[] = {"", "'", "2", "2'"};
    const Puzzle *puzzle = scrambler->puzzle;
    Puzzle *stand_in = scrambler->stand_in;
    const uint32_t bases = base_count(puzzle);
    stand_in->rules = &permutation_rules;
    if (shorthand_count(puzzle) == 0)
        memcpy(stand_in->modulus, puzzle->modulus, stand_in->cells = puzzle->cells);
    for (uint32_t place = 0; shorthand_count(puzzle) > 0 && place < sticker_count(puzzle); place++)
        if (puzzle->stickers->carried[place])
            scrambler->stickers[stand_in->cells++] = (uint8_t)place;
    bool made = (stand_in->moves = arena_allocate(&stand_in->arena, MAX_MOVES, sizeof(Move)));
    for (uint32_t i = 0; made && i < bases * LENGTH(suffixes) && stand_in->move_count < MAX_MOVES;
         i++)
        made = add_move(scrambler, names, move_name_at(puzzle, i % bases), suffixes[i / bases]);
    plain_names_start(&scrambler->names, stand_in, (PlainStyle){0});
    return made && shuffles_plan(stand_in);
}

/* A rotation that may upset the fixed pieces is refused where it stands, which the last colours
 * alone would not show. */
static bool rotates_freely(const Puzzle *puzzle)
{
    bool freely = true;
    for (uint32_t i = 0; i < shorthand_count(puzzle); i++) {
        const Shorthand *shorthand = &puzzle->stickers->shorthands[i];
        for (uint32_t move = 0; shorthand->count == 0 && move < puzzle->listed_count; move++) {
            State state;
            state_permute(puzzle, puzzle->listed[move].permutation,
                          row_copy(puzzle, state, puzzle->solved));
            freely &= state_rotate(puzzle, puzzle->solved, shorthand->rotation, 1, state);
        }
    }
    return freely;
}

Scrambler *scrambler_create(const MoveNames *names)
{
    const Puzzle *puzzle = names->puzzle;
    Scrambler *scrambler =
        puzzle->is_group && !puzzle->one_way && puzzle->listed_count > 0 && rotates_freely(puzzle)
            ? calloc(1, sizeof *scrambler)
            : NULL;
    if (!scrambler)
        return NULL;
    scrambler->puzzle = puzzle;
    scrambler->stand_in = puzzle_create();
    if (scrambler->stand_in && make_stand_in(scrambler, names))
        return scrambler;
    puzzle_free(scrambler->stand_in);
    free(scrambler);
    return NULL;
}

bool scrambler_play(const Scrambler *scrambler, const uint8_t *origin, Text text, uint8_t *state)
{
    const Puzzle *puzzle = scrambler->puzzle;
    uint8_t moves[MAX_PLAIN_MOVES];
    const uint32_t count = plain_names_read(&scrambler->names, text, moves);
    if (count == MAX_PLAIN_MOVES)
        return false;
    if (shorthand_count(puzzle) == 0)
        return state_play(scrambler->stand_in, moves, count, state) == count;
    const uint32_t size = scrambler->stand_in->cells;
    uint8_t colours[MAX_STICKERS];
    State cells;
    Error error;
    state_paint(puzzle, origin, state, colours);
    for (uint32_t cell = 0; cell < size; cell++)
        cells[cell] = colours[scrambler->stickers[cell]];
    vector_store(cells + size, (Vector){0});
    state_play(scrambler->stand_in, moves, count, cells);
    for (uint32_t cell = 0; cell < size; cell++)
        colours[scrambler->stickers[cell]] = cells[cell];
    if (!state_from_colours(puzzle, origin, colours, puzzle->stickers->names, cells, &error))
        return false;
    memcpy(state, cells, puzzle->cells);
    return true;
}
