#include "lib/notation/sequence.h"

#include <stdlib.h>

#include "lib/puzzle/assembly.h"
#include "lib/puzzle/power.h"
#include "lib/puzzle/stickers.h"

typedef struct {
    const MoveReader *reader;
    bool is_answer;
    bool by_tile; /* directions are the tiles' */
    uint8_t *state;
    Replay replay;
    uint32_t shorthands; /* made so far, with each of their turns counted */
} Player;

void move_reader_start(MoveReader *reader, const Puzzle *puzzle, Notation notation,
                       bool either_case)
{
    reader->puzzle = puzzle;
    reader->origin = puzzle->solved;
    reader->scrambler = NULL;
    reader->notation = puzzle->has_blank ? notation : NOTATION_BLANK;
    move_names_start(&reader->names, puzzle, either_case);
    if (reader->notation == NOTATION_NUMBER)
        move_names_use_tiles(&reader->names);
    /* With longer names about, uv might be one of them rather than U and V. */
    bool fold = reader->names.either_case && shorthand_count(puzzle) == 0;
    for (uint32_t i = 0; i < puzzle->listed_count; i++)
        fold &= puzzle->listed[i].name[1] == '\0';
    plain_names_start(&reader->plain, puzzle,
                      (PlainStyle){.letters = reader->names.letters,
                                   .either_case = fold,
                                   .inverted = reader->notation == NOTATION_TILE});
}

static ReplayEnd play_kept(Player *player, uint32_t move, int32_t times)
{
    if (player->replay.length + (uint32_t)times > MAX_SEQUENCE_MOVES)
        return REPLAY_TOO_LONG;
    for (; times > 0; times--, player->replay.length++)
        if (!state_move(player->reader->puzzle, move, player->state))
            return REPLAY_ILLEGAL;
    return REPLAY_DONE;
}

/* A turn of a kept move, in a puzzle that lists none. */
static ReplayEnd play_repeats(Player *player, Turn turn)
{
    const Puzzle *puzzle = player->reader->puzzle;
    const bool backwards = (turn.turns < 0) != player->by_tile;
    const uint8_t move = backwards ? puzzle->moves[turn.base].inverse : turn.base;
    if (move == NO_MOVE || (backwards && puzzle->has_blank && !is_rectangle(puzzle)))
        return REPLAY_NO_INVERSE;
    return play_kept(player, move, abs(turn.turns));
}

/* The kept move that is this power of a listed move, under any name; or NO_MOVE. */
static uint32_t find_kept(const MoveReader *reader, uint8_t listed, int32_t turns)
{
    const Puzzle *puzzle = reader->puzzle;
    for (uint32_t move = 0; move < puzzle->move_count; move++)
        if (puzzle->moves[move].listed == listed &&
            (puzzle->moves[move].turns - turns) % reader->names.order[listed] == 0)
            return move;
    Permutation permutation;
    State touched;
    const Move power = move_power(puzzle, listed, turns, permutation, touched);
    for (uint32_t move = 0; move < puzzle->move_count; move++)
        if (move_same_effect(puzzle, &puzzle->moves[move], &power))
            return move;
    return NO_MOVE;
}

static ReplayEnd play_unkept(Player *player, uint8_t listed, int32_t turns)
{
    const Puzzle *puzzle = player->reader->puzzle;
    Permutation permutation;
    State touched;
    State after;
    const Move power = move_power(puzzle, listed, turns, permutation, touched);
    state_permute(puzzle, permutation, memcpy(after, player->state, puzzle->cells));
    if (!move_is_allowed(puzzle, &power, player->state, after))
        return REPLAY_ILLEGAL;
    memcpy(player->state, after, puzzle->cells);
    player->replay.length++;
    return REPLAY_DONE;
}

/* The fewest turns of a listed move that are kept: 1, or 2 after --moves R2. */
static int32_t least_kept_turns(const Puzzle *puzzle, uint8_t listed)
{
    int32_t least = 0;
    for (const Move *move = puzzle->moves; move < puzzle->moves + puzzle->move_count; move++)
        if (move->listed == listed && (least == 0 || abs(move->turns) < least))
            least = abs(move->turns);
    return MAX(least, 1);
}

/* A power is one move if it is kept, and in a scramble. Otherwise it stands for a kept move made
 * several times, as R2 does under --quarter, and as any count does under OneWay. */
static ReplayEnd play_power(Player *player, Turn turn)
{
    const MoveReader *reader = player->reader;
    const bool one_way = reader->puzzle->one_way;
    uint32_t move = one_way ? NO_MOVE : find_kept(reader, turn.base, turn.turns);
    if (move != NO_MOVE)
        return play_kept(player, move, 1);
    if (!player->is_answer && !one_way)
        return play_unkept(player, turn.base, turn.turns);
    const int32_t unit = least_kept_turns(reader->puzzle, turn.base) * (turn.turns < 0 ? -1 : 1);
    move = turn.turns % unit == 0 ? find_kept(reader, turn.base, unit) : NO_MOVE;
    if (move != NO_MOVE)
        return play_kept(player, move, turn.turns / unit);
    if (one_way && turn.turns < 0)
        return REPLAY_NO_INVERSE;
    return player->is_answer ? REPLAY_NOT_KEPT : play_unkept(player, turn.base, turn.turns);
}

/* One part of a shorthand: a listed move or a rotation. */
static ReplayEnd play_part(Player *player, Turn turn)
{
    const MoveReader *reader = player->reader;
    const Puzzle *puzzle = reader->puzzle;
    if (turn.base < puzzle->listed_count)
        return play_power(player, turn);
    const Shorthand *shorthand = &puzzle->stickers->shorthands[turn.base - puzzle->listed_count];
    return state_rotate(puzzle, reader->origin, shorthand->rotation, turn.turns, player->state)
               ? REPLAY_DONE
               : REPLAY_ILLEGAL;
}

static ReplayEnd play_shorthand(Player *player, Turn turn)
{
    const Puzzle *puzzle = player->reader->puzzle;
    const Shorthand *shorthand = &puzzle->stickers->shorthands[turn.base - puzzle->listed_count];
    const uint32_t length = player->replay.length;
    const uint32_t times = (uint32_t)abs(turn.turns);
    if (player->is_answer)
        return REPLAY_NOT_KEPT;
    player->shorthands += times;
    if (player->shorthands > MAX_SEQUENCE_MOVES)
        return REPLAY_TOO_LONG;
    ReplayEnd end = shorthand->count == 0 ? play_part(player, turn) : REPLAY_DONE;
    for (uint32_t made = 0; end == REPLAY_DONE && made < times * shorthand->count; made++) {
        const uint32_t step = made % shorthand->count;
        const uint32_t part = turn.turns > 0 ? step : shorthand->count - 1 - step;
        const int32_t turns = shorthand->parts[part].turns * (turn.turns > 0 ? 1 : -1);
        end = play_part(player, (Turn){.turns = turns, .base = shorthand->parts[part].base});
    }
    player->replay.length = length + (end == REPLAY_DONE);
    return end;
}

/* Makes the one slide that ends with the blank where the tile of this number is. */
static ReplayEnd play_tile(Player *player, Turn turn)
{
    const Puzzle *puzzle = player->reader->puzzle;
    const uint32_t blank = state_blank(player->state);
    uint32_t found = 0;
    uint32_t chosen = NO_MOVE;
    for (uint32_t move = 0; move < puzzle->move_count; move++) {
        const Move *slide = &puzzle->moves[move];
        uint32_t cell = blank;
        for (uint32_t left = slide->steps; left > 0; left--)
            cell = slide->neighbour[cell];
        if (slide->back[blank] != NO_MOVE && player->state[cell] == turn.base) {
            chosen = move;
            found++;
        }
    }
    /* A tile goes back by sliding again, so a turn's sign makes no difference. */
    return found == 1 ? play_kept(player, chosen, 1) : REPLAY_ILLEGAL;
}

static Replay play_text(const MoveReader *reader, Text text, uint8_t *state, bool is_answer,
                        bool by_tile)
{
    Player player = {.reader = reader, .is_answer = is_answer, .by_tile = by_tile};
    player.state = state;
    Sequence sequence;
    ReplayEnd end = sequence_parse(&sequence, &reader->names, text, is_answer);
    player.replay.culprit = sequence.culprit;
    for (uint32_t i = 0; end == REPLAY_DONE && i < sequence.count; i++) {
        const Turn turn = sequence.turns[i];
        player.replay.culprit = turn.word;
        end = reader->notation == NOTATION_NUMBER        ? play_tile(&player, turn)
              : reader->puzzle->listed_count == 0        ? play_repeats(&player, turn)
              : turn.base < reader->puzzle->listed_count ? play_power(&player, turn)
                                                         : play_shorthand(&player, turn);
    }
    sequence_free(&sequence);
    player.replay.end = end;
    return player.replay;
}

static uint32_t read_plain(const MoveReader *reader, Text text, uint8_t *moves)
{
    return reader->notation == NOTATION_NUMBER ? MAX_PLAIN_MOVES
                                               : plain_names_read(&reader->plain, text, moves);
}

/* Makes the moves with each direction taken the other way round, if the puzzle has directions. */
static bool play_reversed(const MoveReader *reader, Text text, uint8_t *state)
{
    const Puzzle *puzzle = reader->puzzle;
    if (!is_rectangle(puzzle) || reader->notation == NOTATION_NUMBER)
        return false;
    uint8_t moves[MAX_PLAIN_MOVES];
    const uint32_t count = read_plain(reader, text, moves);
    bool is_plain = count < MAX_PLAIN_MOVES;
    for (uint32_t i = 0; is_plain && i < count; i++)
        is_plain = (moves[i] = puzzle->moves[moves[i]].inverse) != NO_MOVE;
    return is_plain ? state_play(puzzle, moves, count, state) == count
                    : play_text(reader, text, state, true, reader->notation != NOTATION_TILE).end ==
                          REPLAY_DONE;
}

static Replay replay_text(const MoveReader *reader, Text text, uint8_t *state, bool is_answer)
{
    uint8_t moves[MAX_PLAIN_MOVES];
    const uint32_t count = read_plain(reader, text, moves);
    if (count < MAX_PLAIN_MOVES) {
        const uint32_t made = (uint32_t)state_play(reader->puzzle, moves, count, state);
        return made == count
                   ? (Replay){.end = REPLAY_DONE, .length = count}
                   : (Replay){REPLAY_ILLEGAL, made, plain_names_find(&reader->plain, text, made)};
    }
    if (!is_answer && reader->scrambler &&
        scrambler_play(reader->scrambler, reader->origin, text, state))
        return (Replay){.end = REPLAY_DONE};
    return play_text(reader, text, state, is_answer, reader->notation == NOTATION_TILE);
}

Replay replay_answer(const MoveReader *reader, Text text, uint8_t *state)
{
    return replay_text(reader, text, state, true);
}

bool answer_works_reversed(const MoveReader *reader, Text text, const uint8_t *state,
                           const uint8_t *goal)
{
    const Puzzle *puzzle = reader->puzzle;
    State reached;
    return play_reversed(reader, text, row_copy(puzzle, reached, state)) &&
           state_reaches(puzzle, reached, goal);
}

const char *reversal_hint(const MoveReader *reader)
{
    return reader->notation == NOTATION_TILE
               ? "; it works as the blank's directions, without --notation tile"
               : "; it works as the tiles' directions, with --notation tile";
}

static void replay_describe(const MoveReader *reader, const Replay *replay, Error *cause)
{
    enum { MOST_LISTED = 20 };
    const Puzzle *puzzle = reader->puzzle;
    error_set(cause, "%s", "");
    sequence_describe(replay->end, replay->culprit, replay->length, cause);
    if (replay->end == REPLAY_REVERSED)
        error_append(cause, "%s", reversal_hint(reader));
    if (replay->end != REPLAY_UNKNOWN)
        return;
    error_append(cause, "; the moves are");
    if (reader->notation == NOTATION_NUMBER) {
        error_append(cause, " the tiles' numbers");
        return;
    }
    for (uint32_t move = 0; move < puzzle->move_count && move <= MOST_LISTED; move++)
        error_append(cause, " %s", move < MOST_LISTED ? puzzle->moves[move].name : "...");
    for (uint32_t i = 0; i < shorthand_count(puzzle) && i <= MOST_LISTED; i++)
        error_append(cause, "%s %s", i == 0 ? ", and also" : "",
                     i < MOST_LISTED ? puzzle->stickers->shorthands[i].name : "...");
}

bool scramble_play(const MoveReader *reader, Text text, uint8_t *state, Error *error)
{
    State start;
    row_copy(reader->puzzle, start, state);
    Replay replay = replay_text(reader, text, state, false);
    if (replay.end == REPLAY_ILLEGAL && play_reversed(reader, text, start))
        replay.end = REPLAY_REVERSED;
    if (replay.end != REPLAY_DONE)
        replay_describe(reader, &replay, error);
    return replay.end == REPLAY_DONE;
}
