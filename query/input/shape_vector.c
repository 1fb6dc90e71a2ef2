/* Matches, parses and validates two records at a time in a few vector instructions. */
#include "query/input/shape.h"

#ifdef __x86_64__
#include <immintrin.h>

typedef struct {
    __m256i not_piece; /* 0xFF in the cells that hold none */
    __m256i solved;    /* the goal's sum */
} Pieces;

typedef struct {
    size_t vectors;
    bool pairs, labelled;
} Form;

AVX2 INLINE __m256i in_both_halves(const void *bytes)
{
    return _mm256_broadcastsi128_si256(_mm_loadu_si128(bytes));
}

/* Adds up 2^piece. Only distinct powers keep as many bits set, so only the goal's pieces have the
 * goal's sum. */
AVX2 INLINE __m256i sum_of_powers(__m256i cells, __m256i not_piece)
{
    static const uint8_t bits[2][VECTOR] = {{1, 2, 4, 8, 16, 32, 64, 128}, {[8] = 1, 2}};
    const __m256i pieces = _mm256_or_si256(cells, not_piece);
    const __m256i none = _mm256_setzero_si256();
    const __m256i low = _mm256_sad_epu8(_mm256_shuffle_epi8(in_both_halves(bits[0]), pieces), none);
    const __m256i high =
        _mm256_sad_epu8(_mm256_shuffle_epi8(in_both_halves(bits[1]), pieces), none);
    const __m256i parts = _mm256_add_epi64(low, _mm256_slli_epi64(high, 8));
    return _mm256_add_epi64(parts, _mm256_shuffle_epi32(parts, _MM_SHUFFLE(1, 0, 3, 2)));
}

/* Parses two records into their rows. Each half of the result is zero if its record is good. */
AVX2 INLINE __m256i match(const Stencil *restrict stencils, Form form, Pieces pieces,
                          const char *text, const char *next, uint8_t *restrict rows)
{
    __m256i wrong = _mm256_setzero_si256();
    __m256i first = wrong;
    __m256i second = wrong;
    for (size_t i = 0; i < form.vectors; i++) {
        const Stencil *stencil = &stencils[i];
        const __m256i bytes = _mm256_loadu2_m128i((const void *)(next + i * VECTOR),
                                                  (const void *)(text + i * VECTOR));
        const __m256i values =
            _mm256_andnot_si256(_mm256_cmpeq_epi8(bytes, in_both_halves(stencil->zero)),
                                _mm256_sub_epi8(bytes, in_both_halves(stencil->low)));
        wrong |= _mm256_subs_epu8(values, in_both_halves(stencil->span));
        first |= _mm256_shuffle_epi8(values, in_both_halves(stencil->cells[0]));
        second |= _mm256_shuffle_epi8(values, in_both_halves(stencil->cells[1]));
    }
    if (form.pairs) {
        _mm256_storeu2_m128i((__m128i *)rows + 2, (__m128i *)rows, first);
        _mm256_storeu2_m128i((__m128i *)rows + 3, (__m128i *)rows + 1, second);
        wrong |= sum_of_powers(second, pieces.not_piece) ^ pieces.solved;
    } else {
        _mm256_storeu_si256((void *)rows, first);
    }
    return wrong | (sum_of_powers(first, pieces.not_piece) ^ pieces.solved);
}

AVX2 INLINE uint32_t read_form(const Shape *shape, Form form, Pieces pieces, Text *text,
                               Batch *batch, uint8_t *rows, uint32_t most)
{
    /* A label hides where the next record starts, so such records go one at a time. */
    const size_t at_once = form.labelled ? 1 : 2;
    const size_t size = shape->size;
    const char *at = text->start;
    size_t count = 0;
    for (; count < most; count += at_once, rows += at_once * VECTOR * (1 + form.pairs)) {
        const char *cells = form.labelled ? plain_label_end(shape, at) : at;
        if (form.labelled && !cells)
            break;
        const __m256i wrong =
            match(shape->stencils, form, pieces, cells, cells + (at_once - 1) * size, rows);
        if (!_mm256_testz_si256(wrong, wrong)) {
            const bool first_is_good =
                _mm_testz_si128(_mm256_castsi256_si128(wrong), _mm256_castsi256_si128(wrong));
            count += first_is_good;
            at += first_is_good * size;
            break;
        }
        if (form.labelled)
            batch_add_text(batch, &batch->labels, (Text){at, cells});
        at = cells + at_once * size;
    }
    text->start = at;
    return (uint32_t)count;
}

AVX2 uint32_t shape_read_vector(const Shape *shape, const Grammar *grammar, Text *text,
                                Batch *batch, uint8_t *rows, uint32_t most)
{
    uint8_t not_piece[VECTOR];
    for (size_t cell = 0; cell < VECTOR; cell++)
        not_piece[cell] = flag(cell >= grammar->puzzle->sets[0].pieces);
    Pieces pieces = {.not_piece = in_both_halves(not_piece)};
    pieces.solved = sum_of_powers(in_both_halves(grammar->puzzle->solved), pieces.not_piece);
    const Form form = {divide_up(shape->size, VECTOR), grammar->pairs, grammar->labelled};
    /* The commonest forms get loops of their own, with everything in registers. */
    const bool plain = !form.pairs && !form.labelled;
    if (plain && form.vectors == 1)
        return read_form(shape, (Form){.vectors = 1}, pieces, text, batch, rows, most);
    if (plain && form.vectors == 2)
        return read_form(shape, (Form){.vectors = 2}, pieces, text, batch, rows, most);
    return read_form(shape, form, pieces, text, batch, rows, most);
}

#else

uint32_t shape_read_vector(const Shape *shape, const Grammar *grammar, Text *text, Batch *batch,
                           uint8_t *rows, uint32_t most)
{
    return shape_read_portable(shape, grammar, text, batch, rows, most);
}

#endif
