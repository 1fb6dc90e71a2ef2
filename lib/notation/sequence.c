#include "lib/notation/sequence.h"

#include <ctype.h>
#include <strings.h>

#include "lib/puzzle/play.h"

#define CURLY_PRIME u8"\u2019"

enum { MAX_REPEAT_DIGITS = 3, MAX_PLAIN_MOVES = 1024 };

static const bool separates[256] = {
    [' '] = true, ['\t'] = true, [','] = true, [';'] = true, ['"'] = true, ['|'] = true,
    ['['] = true, [']'] = true,  ['('] = true, [')'] = true, ['/'] = true, [0x1A] = true,
};

static uint8_t folded(char byte)
{
    return (uint8_t)(byte >= 'A' && byte <= 'Z' ? byte | 0x20 : byte);
}

bool names_are_letters(const Puzzle *puzzle)
{
    bool letters = true;
    for (uint32_t move = 0; move < puzzle->move_count; move++)
        letters &= puzzle->moves[move].name[1] == '\0';
    return letters;
}

/* A listed move's inverse is named with a prime, or is the move itself. */
static uint8_t find_inverse(const Puzzle *puzzle, uint32_t move)
{
    const Move *forward = &puzzle->moves[move];
    for (uint32_t other = 0; !puzzle->sliding && other < puzzle->move_count; other++) {
        const Move *back = &puzzle->moves[other];
        uint32_t cell = 0;
        while (cell < puzzle->cells && forward->source[back->source[cell]] == cell &&
               wrap(forward->twist[back->source[cell]] + back->twist[cell],
                    puzzle->modulus[cell]) == 0)
            cell++;
        if (cell == puzzle->cells)
            return (uint8_t)other;
    }
    return NO_MOVE;
}

/* A name that is left out, or loses its slot to another, is still read the general way. */
static void hash_names(MoveReader *reader)
{
    memset(reader->hashed, NO_MOVE, sizeof reader->hashed);
    for (uint32_t move = 0; move < reader->puzzle->move_count; move++) {
        const char *name = reader->puzzle->moves[move].name;
        const uint32_t size = reader->name_size[move];
        const uint32_t meant = reader->notation == NOTATION_TILE ? move ^ OPPOSITE : move;
        if (size > sizeof(uint64_t) || !isalnum((uint8_t)*name) ||
            text_size(next_word(&(Text){name, name + size})) != size)
            continue;
        memcpy(&reader->key[meant], name, size);
        reader->hashed[hash_word(reader->key[meant], NAME_HASH_BITS)] = (uint8_t)meant;
    }
}

void move_reader_start(MoveReader *reader, const Puzzle *puzzle, Notation notation,
                       bool either_case)
{
    *reader = (MoveReader){.puzzle = puzzle, .notation = notation, .either_case = either_case};
    memset(reader->first_named, NO_MOVE, sizeof reader->first_named);
    for (uint32_t move = 0; move < puzzle->move_count; move++) {
        const char *name = puzzle->moves[move].name;
        reader->name_size[move] = (uint8_t)strlen(name);
        reader->inverse[move] = find_inverse(puzzle, move);
        reader->next_named[move] = reader->first_named[folded(*name)];
        reader->first_named[folded(*name)] = (uint8_t)move;
    }
    reader->letters = names_are_letters(puzzle);
    hash_names(reader);
}

INLINE uint32_t prime_size(const char *at, const char *end)
{
    if (at < end && *at == '\'')
        return 1;
    return end - at >= 3 && memcmp(at, CURLY_PRIME, 3) == 0 ? 3 : 0;
}

INLINE uint32_t separator_size(const char *at, const char *end)
{
    if ((uint8_t)*at < 0x80)
        return separates[(uint8_t)*at];
    return prime_size(at, end) ? 0 : wide_separator(at, end);
}

Text next_word(Text *text)
{
    const char *at = text->start;
    for (uint32_t size; at < text->end && (size = separator_size(at, text->end));)
        at += size;
    Text word = {at, at};
    while (word.end < text->end && *at != '#' && !separator_size(word.end, text->end))
        word.end++;
    text->start = word.end;
    /* Python quotes the items of a list so. */
    if (text_size(word) > 2 && *word.start == '\'' && word.end[-1] == '\'')
        word = (Text){word.start + 1, word.end - 1};
    return word;
}

/* The move with the longest name that `word` starts with; one in the right case comes first. */
INLINE uint32_t match_name(const MoveReader *reader, Text word)
{
    uint32_t best = NO_MOVE;
    uint32_t best_score = 0;
    for (uint32_t move = reader->first_named[folded(*word.start)]; move != NO_MOVE;
         move = reader->next_named[move]) {
        const char *name = reader->puzzle->moves[move].name;
        const uint32_t size = reader->name_size[move];
        bool exact = size <= text_size(word);
        bool alike = exact && reader->either_case;
        for (uint32_t i = 0; i < size && (exact || alike); i++) {
            exact &= name[i] == word.start[i];
            alike &= folded(name[i]) == folded(word.start[i]);
        }
        const uint32_t score = exact ? 256 + size : alike ? size : 0;
        best = score > best_score ? move : best;
        best_score = MAX(score, best_score);
    }
    return best;
}

/* Reads what may follow a name: a count, as in D3, and a prime. */
static uint32_t read_suffix(const MoveReader *reader, Text *word, uint32_t *move)
{
    Text digits = {word->start, word->start};
    if (!is_digit(word->start[-1]) && match_name(reader, *word) == NO_MOVE)
        while (digits.end < word->end && is_digit(*digits.end) &&
               text_size(digits) < MAX_REPEAT_DIGITS)
            digits.end++;
    word->start = digits.end;
    if (prime_size(word->start, word->end)) {
        word->start += prime_size(word->start, word->end);
        *move = reader->inverse[*move];
    }
    return text_size(digits) ? (uint32_t)text_number(digits) : 1;
}

static ReplayEnd play_names(const MoveReader *reader, Text word, uint8_t *state, Replay *replay)
{
    while (word.start < word.end) {
        uint32_t move = match_name(reader, word);
        uint32_t repeats = 1;
        replay->culprit = word;
        if (move == NO_MOVE)
            return REPLAY_UNKNOWN;
        word.start += reader->name_size[move];
        if (word.start < word.end)
            repeats = read_suffix(reader, &word, &move);
        if (move == NO_MOVE || repeats == 0)
            return REPLAY_UNKNOWN;
        replay->culprit.end = word.start;
        for (; repeats > 0; repeats--, replay->length++)
            if (!state_move(reader->puzzle,
                            reader->notation == NOTATION_TILE ? move ^ OPPOSITE : move, state))
                return REPLAY_ILLEGAL;
    }
    return REPLAY_DONE;
}

static ReplayEnd play_tile(const Puzzle *puzzle, Text word, uint8_t *state, Replay *replay)
{
    const uint64_t tile = text_is_number(word) ? text_number(word) : 0;
    replay->culprit = word;
    if (tile == 0 || tile >= puzzle->cells)
        return REPLAY_UNKNOWN;
    const uint32_t blank = state_blank(state);
    for (uint32_t direction = 0; direction < DIRECTIONS; direction++)
        if (state[puzzle->neighbour[blank][direction]] == tile) {
            replay->length += state_move(puzzle, direction, state);
            return REPLAY_DONE;
        }
    return REPLAY_ILLEGAL;
}

/* Most texts are just names, as query prints them. False, with `state` unchanged, for any other. */
static bool replay_plain(const MoveReader *reader, Text text, uint8_t *state, uint32_t *length)
{
    const uint64_t ones = 0x0101010101010101;
    uint8_t moves[MAX_PLAIN_MOVES];
    uint32_t count = 0;
    const char *at = text.start + (text.start < text.end && separates[(uint8_t)*text.start]);
    while (at < text.end && count < MAX_PLAIN_MOVES) {
        if (*at == ' ') {
            at++;
            continue;
        }
        const uint64_t word = load_word(at);
        const uint64_t spaces = ((word ^ ' ' * ones) - ones) & ~word & 0x80 * ones;
        const size_t to_space = spaces ? lowest_bit(spaces) / 8 : sizeof word + 1;
        const size_t size = reader->letters ? 1 : MIN(to_space, (size_t)(text.end - at));
        if (size > sizeof word)
            return false;
        const uint64_t key = word & UINT64_MAX >> (64 - 8 * size);
        const uint8_t move = moves[count++] = reader->hashed[hash_word(key, NAME_HASH_BITS)];
        if (move == NO_MOVE || reader->key[move] != key || reader->name_size[move] != size)
            return false;
        at += size + !reader->letters;
    }
    if (at < text.end || !state_play(reader->puzzle, moves, count, state))
        return false;
    *length = count;
    return true;
}

Replay replay_moves(const MoveReader *reader, Text text, uint8_t *state)
{
    static const char *const directions[] = {"down", "left", "right", "up"};
    Replay replay = {.end = REPLAY_DONE};
    if (reader->notation != NOTATION_NUMBER && replay_plain(reader, text, state, &replay.length))
        return replay;
    for (Text word;
         replay.end == REPLAY_DONE && (word = next_word(&text), word.start < word.end);) {
        if (reader->notation == NOTATION_NUMBER) {
            replay.end = play_tile(reader->puzzle, word, state, &replay);
            continue;
        }
        for (uint32_t i = 0; reader->puzzle->sliding && i < DIRECTIONS; i++)
            if (text_is(word, directions[i]))
                word.end = word.start + 1;
        replay.end = play_names(reader, word, state, &replay);
    }
    return replay;
}

void replay_describe(const MoveReader *reader, const Replay *replay, Error *cause)
{
    const Excerpt culprit = text_excerpt(replay->culprit);
    if (replay->end == REPLAY_ILLEGAL) {
        error_set(cause, "move %u, %s, is not possible there", replay->length + 1, culprit.text);
        return;
    }
    error_set(cause, "'%s' is no move; the moves are", culprit.text);
    for (uint32_t move = 0; move < MIN(reader->puzzle->move_count, 20); move++)
        error_append(cause, " %s", reader->puzzle->moves[move].name);
}
