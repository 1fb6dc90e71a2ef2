#include "lib/notation/facelets.h"

/* The colour that a letter stands for among these, or NO_COLOUR. */
static uint8_t colour_of(const Stickers *stickers, const char *letters, uint8_t letter)
{
    const char *found = memchr(letters, letter, stickers->face_count);
    return found ? (uint8_t)(found - letters) : NO_COLOUR;
}

static bool is_facelet(const Stickers *stickers, uint8_t letter)
{
    return colour_of(stickers, stickers->names, letter) != NO_COLOUR ||
           colour_of(stickers, stickers->colours, letter) != NO_COLOUR;
}

bool facelets_read(const StateSyntax *syntax, Text text, Cells *cells)
{
    enum { GOOD_FOR_EACH_MISTYPED = 5 };
    const Stickers *stickers = syntax->puzzle->stickers;
    if (syntax->sticker_count == 0 || text_is_empty(text) || is_digit(*text.start))
        return false;
    uint32_t mistyped = 0;
    cells->count = cells->words = 0;
    cells->has_gap = false;
    for (Text word; word = text_cut_word(&text), !text_is_empty(word); cells->words++)
        for (const char *at = word.start; at < word.end; at++) {
            const uint8_t capital = (uint8_t)(is_letter(*at) ? *at & ~0x20 : *at);
            mistyped += !is_facelet(stickers, capital);
            cells->values[cells->count++ % LENGTH(cells->values)] = FACELET | capital;
        }
    return cells->count > (GOOD_FOR_EACH_MISTYPED + 1) * mistyped;
}

bool is_meant_as_facelets(const StateSyntax *syntax, Text text)
{
    Cells cells;
    return facelets_read(syntax, text, &cells);
}

bool state_from_facelets(const Puzzle *puzzle, const uint16_t *cells, uint32_t count,
                         uint8_t *state, Error *error)
{
    const Stickers *stickers = puzzle->stickers;
    if (count != sticker_count(puzzle))
        return FAIL(error, "expected %u stickers, found %u", sticker_count(puzzle), count);
    /* All the letters must be of one kind, so the commoner kind says which are mistyped. */
    int32_t lead = 0;
    for (uint32_t i = 0; i < count; i++)
        lead += (colour_of(stickers, stickers->names, (uint8_t)cells[i]) != NO_COLOUR) -
                (colour_of(stickers, stickers->colours, (uint8_t)cells[i]) != NO_COLOUR);
    const char *letters = lead >= 0 ? stickers->names : stickers->colours;
    uint8_t colours[MAX_STICKERS];
    uint32_t times[MAX_FACES] = {0};
    for (uint32_t i = 0; i < count; i++) {
        colours[i] = colour_of(stickers, letters, (uint8_t)cells[i]);
        if (colours[i] == NO_COLOUR)
            return FAIL(error, "sticker %u is none of %s", i + 1, letters);
        times[colours[i]]++;
    }
    for (uint32_t colour = 0; colour < stickers->face_count; colour++)
        if (times[colour] > stickers->side * stickers->side)
            return FAIL(error, "%c appears %u times, but each colour has %u stickers",
                        letters[colour], times[colour], stickers->side * stickers->side);
    if (state_from_colours(puzzle, puzzle->solved, colours, letters, state, error))
        return true;
    error_append(error, "; check that the faces come in the order %s", stickers->names);
    return false;
}
