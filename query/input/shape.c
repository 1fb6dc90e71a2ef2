#include "query/input/shape.h"

#include "query/input/source.h"

enum { RECORDS_AT_A_TIME = 1024 };

static bool learn_gap(Gap *gap, Text *text)
{
    *gap = (Gap){0};
    while (text->start + gap->size < text->end && !is_cell_mark(text->start[gap->size]))
        gap->size++;
    if (gap->size > MAX_GAP)
        return false;
    memcpy(gap->text, text->start, gap->size);
    memset(gap->mask, 0xFF, gap->size);
    text->start += gap->size;
    return true;
}

static bool learn_gaps(Shape *shape, const Grammar *grammar, Text text)
{
    const uint32_t cells = states_per_record(grammar) * grammar->puzzle->cells;
    shape->blank = '0';
    for (uint32_t cell = 0; cell < cells; cell++) {
        if (!learn_gap(&shape->gaps[cell], &text) || text.start == text.end)
            return false;
        if (is_blank_mark(*text.start))
            shape->blank = *text.start;
        text.start++;
        while (!grammar->single_digits && is_digit(*text.start))
            text.start++;
    }
    return learn_gap(&shape->gaps[cells], &text) && text.start == text.end;
}

static void learn_stencils(Shape *shape, const Grammar *grammar, Text text)
{
    const Puzzle *puzzle = grammar->puzzle;
    memset(shape->stencils, 0xFF, sizeof shape->stencils);
    for (uint32_t i = 0, cells = 0; i < text_size(text); i++) {
        Stencil *stencil = &shape->stencils[i / VECTOR];
        const uint8_t byte = i % VECTOR;
        stencil->low[byte] = stencil->zero[byte] = (uint8_t)text.start[i];
        stencil->span[byte] = 0;
        if (!is_cell_mark(text.start[i]))
            continue;
        const uint32_t cell = cells % puzzle->cells;
        stencil->low[byte] = '0';
        stencil->zero[byte] = (uint8_t)shape->blank;
        stencil->span[byte] = puzzle->modulus[cell] ? (uint8_t)(puzzle->modulus[cell] - 1) : 9;
        stencil->cells[cells++ / puzzle->cells][cell] = byte;
    }
    shape->size = (uint32_t)text_size(text);
}

void shape_learn(Shape *shape, const Grammar *grammar, Text text, Text label)
{
    const Puzzle *puzzle = grammar->puzzle;
    shape->lines = shape->size = 0;
    if (grammar->labelled) {
        if (text_size(label) >= text_size(text) ||
            memcmp(text.start, label.start, text_size(label)) != 0)
            return;
        text.start += text_size(label);
    }
    /* Under --id, a space that pads the label is not what ended it. */
    const bool padded = grammar->labelled && *text.start == ' ' && strchr(" \t;,|", text.start[1]);
    /* After a CR, the next record's leading empty line could be read as more of that line end. */
    const bool runs_on = ends_line(*text.start) && text.end[-1] == '\r';
    if (padded || runs_on || text_size(text) > MAX_LINE / 2 ||
        memchr(text.start, '#', text_size(text)) || memchr(text.start, '.', text_size(text)) ||
        !learn_gaps(shape, grammar, text))
        return;
    for (const char *at = text.start; at < text.end;
         at = ends_line(*at) ? after_line_end(at) : at + 1)
        shape->lines += ends_line(*at);
    /* A label that a later line repeats would become part of a gap. */
    if (grammar->labelled && shape->lines > 1 &&
        memmem(text.start, text_size(text), label.start, text_size(label)))
        shape->lines = 0;
    if (vectors_available() >= VECTORS_AVX2 && grammar->single_digits && puzzle->distinct &&
        puzzle->set_count == 1 && puzzle->cells <= VECTOR &&
        text_size(text) <= (size_t)MAX_VECTORS * VECTOR)
        learn_stencils(shape, grammar, text);
}

/* Nonzero unless the gap's text is at `at`. */
INLINE uint64_t gap_differs(const Gap *gap, const char *at)
{
    const uint64_t differs = (load_word(at) ^ gap->text[0]) & gap->mask[0];
    return gap->size <= 8 ? differs : differs | ((load_word(at + 8) ^ gap->text[1]) & gap->mask[1]);
}

/* Returns the end of the state's last cell, or NULL. Whether a cell has one digit or two is too
 * random to branch on; a third digit fails the gap after it. */
INLINE const char *match_cells(const Shape *shape, const Grammar *grammar, uint32_t may_be_long,
                               const Gap *gap, const char *at, uint8_t *restrict state)
{
    const char blank = shape->blank;
    for (size_t cell = 0, cells = grammar->puzzle->cells; cell < cells; cell++, gap++) {
        if (gap_differs(gap, at))
            return NULL;
        at += gap->size;
        const uint32_t first = (uint8_t)(at[0] - '0');
        const uint32_t second = (uint8_t)(at[1] - '0');
        const uint32_t is_long = may_be_long & (second < 10) & (first < 10);
        if ((first > 9) & (at[0] != blank))
            return NULL;
        state[cell] =
            (uint8_t)((first & -(uint32_t)(first < 10)) + ((9 * first + second) & -is_long));
        at += 1 + is_long;
    }
    return at;
}

INLINE const char *match_state(const Shape *shape, const Grammar *grammar, const Gap *gap,
                               const char *at, uint8_t *state)
{
    at = grammar->single_digits ? match_cells(shape, grammar, false, gap, at, state)
                                : match_cells(shape, grammar, true, gap, at, state);
    return at && state_is_valid(grammar->puzzle, state) ? at : NULL;
}

uint32_t shape_read_portable(const Shape *shape, const Grammar *grammar, Text *text, Batch *batch,
                             uint8_t *rows, uint32_t most)
{
    const size_t cells = grammar->puzzle->cells;
    const Gap *last = &shape->gaps[states_per_record(grammar) * cells];
    uint32_t count = 0;
    for (; count < most; count++, rows += batch->step) {
        const char *label_end =
            grammar->labelled ? plain_label_end(shape, text->start) : text->start;
        const char *at =
            label_end ? match_state(shape, grammar, shape->gaps, label_end, rows) : NULL;
        if (at && grammar->pairs)
            at = match_state(shape, grammar, shape->gaps + cells, at, rows + batch->step / 2);
        if (!at || gap_differs(last, at))
            break;
        if (grammar->labelled)
            batch_add_text(batch, &batch->labels, (Text){text->start, label_end});
        text->start = at + last->size;
    }
    return count;
}

const char *shape_read(const Shape *shape, const Grammar *grammar, Text text, Batch *batch)
{
    const char *start = text.start;
    for (uint32_t count = RECORDS_AT_A_TIME; count == RECORDS_AT_A_TIME;) {
        uint8_t *rows = buffer_room(&batch->states, RECORDS_AT_A_TIME * batch->step);
        count = (shape->size ? shape_read_vector : shape_read_portable)(
            shape, grammar, &text, batch, rows, RECORDS_AT_A_TIME);
        batch->count += count;
        batch->states.size += count * batch->step;
    }
    /* A shape that ends in CR also matches the first half of a CRLF. */
    return text.start > start ? after_line_end(text.start - 1) : start;
}
