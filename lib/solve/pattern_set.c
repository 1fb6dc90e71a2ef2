/* The bytes of a table's patterns, as docs/table-format.md gives them. */
#include <stdlib.h>

#include "lib/index/decode.h"
#include "lib/solve/patterns.h"
#include "lib/table/stored_puzzle.h"

/* From format version 3, this may be added to the count of patterns. */
enum { TAKES_LEAST = 0x80 };

bool inverse_applies(const Puzzle *puzzle)
{
    return puzzle->is_group && puzzle->reversible && puzzle->distinct && puzzle->exact_goal;
}

static void encode_look_up(const LookUp *look_up, Encoder *encoder)
{
    const View *view = &look_up->view;
    encode_number(encoder, look_up->pattern, 1);
    encode_number(encoder, look_up->inverse, 1);
    for (uint32_t cell = 0; cell < view->quotient->cells; cell++) {
        encode_number(encoder, view->cells[cell].source, 2);
        encode_number(encoder, view->cells[cell].twist, 1);
    }
    for (const SetView *set = view->sets; set < view->sets + view->quotient->set_count; set++) {
        encode_number(encoder, set->mirrored, 1);
        encode_section(encoder, set->label, set->largest + 1U);
        encode_section(encoder, set->turn, set->largest + 1U);
    }
}

void pattern_set_encode(const PatternSet *set, Encoder *encoder)
{
    encode_number(encoder, set->count + (set->takes_least ? TAKES_LEAST : 0), 1);
    for (const Pattern *pattern = set->patterns; pattern < set->patterns + set->count; pattern++) {
        size_t size = 0;
        uint8_t *bytes = puzzle_encode(pattern->quotient, &size);
        encoder->failed |= !bytes;
        encode_section(encoder, bytes, size);
        free(bytes);
        numbering_encode(pattern->numbering, encoder);
        encode_number(encoder, pattern->width, 1);
        for (uint32_t value = 0; value < 1U << pattern->width; value++)
            encode_number(encoder, pattern->levels[value], 2);
    }
    encode_number(encoder, set->look_up_count, 1);
    for (uint32_t number = 0; number < set->look_up_count; number++)
        encode_look_up(&set->look_ups[number], encoder);
}

static bool decode_pattern(Pattern *pattern, const Puzzle *puzzle, Decoder *decoder)
{
    const Decoder bytes = decode_section(decoder);
    Error error;
    pattern->quotient = puzzle_decode(bytes.at, (size_t)(bytes.end - bytes.at), &error);
    decoder->failed |=
        pattern->quotient ? pattern->quotient->cells > puzzle->cells : error.code != ERROR_MEMORY;
    if (decoder->failed || !pattern->quotient)
        return false;
    pattern->numbering = numbering_decode(pattern->quotient, decoder, NULL);
    pattern->width = (uint32_t)decode_number(decoder, 1, 4);
    for (uint32_t value = 0; value < 1U << pattern->width; value++)
        pattern->levels[value] = (uint16_t)decode_number(decoder, 2, UINT16_MAX);
    decoder->failed |= pattern->width == 0 || (pattern->numbering && pattern->numbering->runs > 1);
    return pattern->numbering && !decoder->failed;
}

/* Reads a table by piece whose values lie below `limit`. */
static void decode_table(uint8_t *table, uint32_t limit, Decoder *decoder)
{
    Decoder bytes = decode_section(decoder);
    for (size_t piece = 0; piece < 256 && bytes.at < bytes.end; piece++)
        table[piece] = (uint8_t)decode_number(&bytes, 1, limit - 1);
    decoder->failed |= !decoder_finished(&bytes);
}

/* Whatever the bytes, the view gives only twists that are in range. */
static bool decode_look_up(PatternSet *set, LookUp *look_up, const Puzzle *puzzle, Decoder *decoder)
{
    look_up->pattern = (uint8_t)decode_number(decoder, 1, set->count - 1);
    look_up->inverse = decode_number(decoder, 1, inverse_applies(puzzle));
    const Puzzle *quotient = set->patterns[look_up->pattern].quotient;
    View *view = &look_up->view;
    if (!view_allocate(view, quotient, &set->arena))
        return false;
    for (uint32_t cell = 0; cell < quotient->cells; cell++) {
        const uint8_t modulus = quotient->modulus[cell];
        Image *image = &view->cells[cell];
        image->source = (uint16_t)decode_number(decoder, 2, puzzle->cells - 1);
        image->twist = (uint8_t)decode_number(decoder, 1, MAX(modulus, 1) - 1U);
        decoder->failed |= puzzle->modulus[image->source] != modulus;
    }
    for (uint32_t number = 0; number < quotient->set_count; number++) {
        view->sets[number].mirrored = decode_number(decoder, 1, 1);
        decode_table(view->sets[number].label, 256, decoder);
        decode_table(view->sets[number].turn, quotient->sets[number].orientations, decoder);
    }
    view_finish(view, puzzle);
    return !decoder->failed;
}

bool pattern_set_decode(PatternSet *set, const Puzzle *puzzle, Decoder *decoder)
{
    const uint32_t first = (uint32_t)decode_number(decoder, 1, UINT8_MAX);
    set->takes_least = first >= TAKES_LEAST;
    decoder->failed |=
        first % TAKES_LEAST > MAX_PATTERNS || (set->takes_least && puzzle->exact_goal);
    set->count = decoder->failed ? 0 : first % TAKES_LEAST;
    for (uint32_t number = 0; number < set->count; number++)
        if (!decode_pattern(&set->patterns[number], puzzle, decoder))
            return false;
    set->look_up_count = (uint32_t)decode_number(decoder, 1, set->count ? MAX_LOOK_UPS : 0);
    for (uint32_t number = 0; number < set->look_up_count; number++)
        if (!decode_look_up(set, &set->look_ups[number], puzzle, decoder))
            return false;
    return !decoder->failed;
}

void pattern_set_free(PatternSet *set)
{
    for (Pattern *pattern = set->patterns; pattern < set->patterns + MAX_PATTERNS; pattern++) {
        numbering_free(pattern->numbering);
        puzzle_free(pattern->quotient);
    }
    arena_free(&set->arena);
}
