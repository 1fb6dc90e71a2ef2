#include "lib/notation/plain_names.h"

#include "lib/base/random.h"

enum { MAX_HASHES_TRIED = 32 };

INLINE size_t slot_of(const PlainNames *names, uint64_t key)
{
    return key * names->multiplier >> (64 - NAME_HASH_BITS);
}

/* False if two names need one slot. The one that loses it is still read the general way. */
static bool index_names(PlainNames *names, const Puzzle *puzzle, PlainStyle style)
{
    bool is_perfect = true;
    memset(names->lettered, NO_MOVE, sizeof names->lettered);
    memset(names->hashed, NO_MOVE, style.letters ? 0 : sizeof names->hashed);
    for (uint32_t move = 0; move < puzzle->move_count; move++) {
        const char *name = puzzle->moves[move].name;
        const size_t size = strlen(name);
        const uint8_t meant = style.inverted ? puzzle->moves[move].inverse : (uint8_t)move;
        if (size == 0 || size > sizeof(uint64_t) || meant == NO_MOVE)
            continue;
        names->lettered[(uint8_t)*name] = meant;
        if (style.either_case && is_letter(*name))
            names->lettered[(uint8_t)*name ^ 0x20] = meant;
        names->name_size[meant] = (uint8_t)size;
        names->key[meant] = 0;
        memcpy(&names->key[meant], name, size);
        uint8_t *slot = &names->hashed[slot_of(names, names->key[meant])];
        is_perfect &= style.letters || *slot == NO_MOVE;
        *slot = meant;
    }
    return is_perfect;
}

void plain_names_start(PlainNames *names, const Puzzle *puzzle, PlainStyle style)
{
    uint64_t seed = 0;
    uint32_t tried = 0;
    names->letters = style.letters;
    do
        names->multiplier = random_word(&seed) | 1;
    while (!index_names(names, puzzle, style) && ++tried < MAX_HASHES_TRIED);
}

static uint32_t read_letters(const PlainNames *names, Text text, uint8_t *moves)
{
    if (text_size(text) >= MAX_PLAIN_MOVES)
        return MAX_PLAIN_MOVES;
    uint32_t count = 0;
    /* Most have no spaces, which makes for a much shorter loop. */
    for (const uint32_t size = (uint32_t)text_size(text); count < size; count++)
        if ((moves[count] = names->lettered[(uint8_t)text.start[count]]) == NO_MOVE)
            break;
    text.start += count;
    bool unknown = false;
    for (const char *at = text.start; at < text.end;) {
        const uint8_t move = names->lettered[(uint8_t)*at++];
        moves[count] = move;
        count += move != NO_MOVE;
        unknown |= move == NO_MOVE && at[-1] != ' ';
    }
    return unknown ? MAX_PLAIN_MOVES : count;
}

static uint32_t read_words(const PlainNames *names, Text text, uint8_t *moves)
{
    const uint64_t ones = 0x0101010101010101;
    uint32_t count = 0;
    for (const char *at = text.start; at < text.end && count < MAX_PLAIN_MOVES; at++) {
        if (*at == ' ')
            continue;
        const uint64_t word = load_word(at);
        const uint64_t spaces = ((word ^ ' ' * ones) - ones) & ~word & 0x80 * ones;
        const size_t to_space = spaces ? lowest_bit(spaces) / 8 : sizeof word + 1;
        const size_t size = MIN(to_space, (size_t)(text.end - at));
        if (size > sizeof word)
            return MAX_PLAIN_MOVES;
        const uint64_t key = word & UINT64_MAX >> (64 - 8 * size);
        const uint8_t move = moves[count++] = names->hashed[slot_of(names, key)];
        if (move == NO_MOVE || names->key[move] != key || names->name_size[move] != size)
            return MAX_PLAIN_MOVES;
        at += size;
    }
    return count;
}

uint32_t plain_names_read(const PlainNames *names, Text text, uint8_t *moves)
{
    return names->letters ? read_letters(names, text, moves) : read_words(names, text, moves);
}

Text plain_names_find(const PlainNames *names, Text text, uint32_t number)
{
    for (const char *at = text.start;; number--) {
        while (*at == ' ')
            at++;
        const char *start = at++;
        while (!names->letters && at < text.end && *at != ' ')
            at++;
        if (number == 0)
            return (Text){start, at};
    }
}
