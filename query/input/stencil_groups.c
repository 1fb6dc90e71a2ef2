/* Reads short records two at a time, and tests a group of them at once. Where the count of patches
 * is a constant, the whole stencil stays in registers. */
#include "lib/base/vector_pair.h"
#include "query/input/stencil.h"

/* A group is loaded before it is tested, so it may reach past the end of the text. */
enum { GROUP = 8, MAX_SIZE = (BUFFER_SLACK - VECTOR_SIZE) / GROUP, MAX_PATCHES = 6 };

/* A patch, with each vector twice. */
typedef struct {
    VectorPair base, blank, span, sources, is_given;
    size_t offset;
    bool is_goal;
} Twin;

typedef struct {
    Twin patches[MAX_PATCHES];
    VectorPair least, weights, is_piece;
} Twins;

/* These are constants. A `plain` record has no twists, and no mark for the blank. */
typedef struct {
    bool joined, plain, pairs;
    size_t patch_count;
} Form;

INLINE void make_twins(const Stencil *stencil, Form form, Twins *twins)
{
    const Patch *patch = (const Patch *)stencil->patches.bytes;
    Vector least = {0};
#pragma GCC unroll 3
    for (size_t i = 0, offset = 0; i < form.patch_count; i++, offset += patch++->size) {
        Twin *twin = &twins->patches[i];
        pair_load(form.joined, &twin->base, &patch->base, &patch->base);
        pair_load(form.joined, &twin->blank, &patch->blank, &patch->blank);
        pair_load(form.joined, &twin->span, &patch->span, &patch->span);
        pair_load(form.joined, &twin->sources, &patch->sources, &patch->sources);
        pair_load(form.joined, &twin->is_given, &patch->is_given, &patch->is_given);
        twin->offset = offset;
        twin->is_goal = form.pairs && patch->place == VECTOR_SIZE;
        least |= patch->least;
    }
    pair_load(form.joined, &twins->least, &least, &least);
    pair_load(form.joined, &twins->weights, &stencil->low_weights, &stencil->low_weights);
    pair_load(form.joined, &twins->is_piece, &stencil->is_piece, &stencil->is_piece);
}

/* Gives two records' states, and then their goals. If either does not fit, it sets a bit of
 * `wrong`. */
INLINE void read_two(const Twins *twins, Form form, const char *one, const char *other,
                     VectorPair cells[2], VectorPair *wrong)
{
    cells[0] = cells[1] = twins->least;
#pragma GCC unroll 3
    for (size_t i = 0; i < form.patch_count; i++) {
        const Twin *twin = &twins->patches[i];
        VectorPair text;
        pair_load(form.joined, &text, one + twin->offset, other + twin->offset);
        VectorPair values = {text.bytes - twin->base.bytes};
        if (!form.plain)
            values.bytes &= ~(PairBytes)(text.bytes == twin->blank.bytes);
        pair_add_excess(form.joined, wrong, &values, &twin->span);
        pair_look_up(form.joined, &values, &values, &twin->sources);
        if (twin->is_goal)
            cells[1].bytes += values.bytes & twin->is_given.bytes;
        else
            cells[0].bytes += values.bytes & twin->is_given.bytes;
    }
}

INLINE size_t read_groups(const Stencil *stencil, Form form, const char *at, size_t most,
                          uint8_t *restrict states)
{
    /* Each state's sum takes 16 bits of a word, so that one comparison serves four. */
    const uint64_t due = stencil->goal_sum * 0x0001000100010001U;
    const size_t size = stencil->size;
    Twins twins;
    make_twins(stencil, form, &twins);
    size_t count = 0;
    for (; count + GROUP <= most; count += GROUP) {
        VectorPair wrong = {{0}};
        PairWords sums[2] = {{0}};
#pragma GCC unroll 4
        for (size_t two = 0; two < GROUP / 2; two++, at += 2 * size) {
            VectorPair cells[2];
            read_two(&twins, form, at, at + size, cells, &wrong);
#pragma GCC unroll 2
            for (size_t i = 0; i <= form.pairs; i++) {
                VectorPair weights;
                pair_store(form.joined, &cells[i], states + i * VECTOR_SIZE,
                           (1U + form.pairs) * sizeof(Vector));
                pair_look_up(form.joined, &weights, &twins.weights, &cells[i]);
                if (!form.plain)
                    weights.bytes &= twins.is_piece.bytes;
                pair_sum_words(form.joined, &weights);
                sums[i] += weights.words << 16 * two;
            }
            states += (1U + form.pairs) * sizeof *cells;
        }
#pragma GCC unroll 2
        for (size_t i = 0; i <= form.pairs; i++)
            wrong.words |=
                (sums[i] + (PairWords){sums[i][1], sums[i][0], sums[i][3], sums[i][2]}) ^ due;
        if (vector_any(wrong.halves[0] | wrong.halves[1]))
            break;
    }
    return count;
}

INLINE size_t read_by_form(bool joined, const Stencil *stencil, const Schema *schema,
                           const char *at, size_t most, uint8_t *states)
{
    const Puzzle *puzzle = schema->syntax.puzzle;
    const size_t count = stencil->patches.size / sizeof(Patch);
    const size_t usual = !stencil->has_mark && puzzle->sets->pieces == puzzle->cells ? count : 0;
    if (schema->pairs)
        return usual == 2 ? read_groups(stencil, (Form){joined, true, true, 2}, at, most, states)
               : usual == 3
                   ? read_groups(stencil, (Form){joined, true, true, 3}, at, most, states)
                   : read_groups(stencil, (Form){joined, false, true, count}, at, most, states);
    return usual == 1 ? read_groups(stencil, (Form){joined, true, false, 1}, at, most, states)
           : usual == 2
               ? read_groups(stencil, (Form){joined, true, false, 2}, at, most, states)
               : read_groups(stencil, (Form){joined, false, false, count}, at, most, states);
}

#ifdef __x86_64__
AVX2 static size_t read_joined(const Stencil *stencil, const Schema *schema, const char *at,
                               size_t most, uint8_t *states)
{
    return read_by_form(true, stencil, schema, at, most, states);
}
#endif

size_t stencil_read_groups(const Stencil *stencil, const Schema *schema, const char *at,
                           size_t most, uint8_t *states)
{
    if (stencil->size == 0 || stencil->size > MAX_SIZE ||
        stencil->patches.size > MAX_PATCHES * sizeof(Patch) || stencil->goal_sum == 0 ||
        stencil->has_high_weights || schema->syntax.puzzle->cells > VECTOR_SIZE)
        return 0;
#ifdef __x86_64__
    if (vectors_available() >= VECTORS_AVX2)
        return read_joined(stencil, schema, at, most, states);
#endif
    return read_by_form(false, stencil, schema, at, most, states);
}
