#include "query/input/source.h"
#include "query/input/stencil.h"

enum { RECORDS_AT_A_TIME = 1024, MAX_FIELD = 256, COPY_SIZE = 2 * VECTOR_SIZE };

/* Bit i, for each i below 63, says whether the bytes at i and i + 1 are both digits. */
INLINE uint64_t find_digit_pairs(const char *at)
{
    uint64_t digits = 0;
    for (uint32_t i = 0; i < 64; i += VECTOR_SIZE)
        digits |= (uint64_t)vector_bits((Vector)(vector_load(at + i) - '0' < 10)) << i;
    return digits & digits >> 1;
}

/* Matches the numbers from `*next` on, and returns where they end, or NULL. Whether a cell has one
 * digit or two is too random to branch on, and a mask tells it sooner than the cell's bytes would.
 * A third digit fails the fixed text after it. */
INLINE const char *match_numbers(const uint8_t *digits, const Patch **next, const Patch *end,
                                 const char *at, uint8_t *states)
{
    const Patch *patch = *next;
    const uint64_t pairs = find_digit_pairs(at);
    uint64_t wrong = 0;
    size_t offset = 0;
    for (; patch < end && patch->kind == PATCH_NUMBER && offset < 63; patch++) {
        const uint32_t is_long = pairs >> offset & 1;
        const uint32_t first = digits[(uint8_t)at[offset]];
        const uint32_t value = first + ((9 * first + (uint8_t)at[offset + 1] - '0') & -is_long);
        states[patch->place] = (uint8_t)value;
        offset += 1 + is_long;
        wrong |= (load_word(at + offset) ^ patch->text) & patch->mask;
        wrong |= value - patch->least[0] > patch->span[0];
        offset += patch->size;
    }
    *next = patch;
    return wrong ? NULL : at + offset;
}

INLINE uint32_t first_stop(const char *at, char stop)
{
    const Vector bytes = vector_load(at);
    return vector_first((Vector)((bytes < ' ') | (bytes == '"') | (bytes == (uint8_t)stop)));
}

/* The first quote, control character or `stop`. Whether a long field, such as an answer, fits one
 * vector is too random to branch on. */
INLINE const char *find_stop(const char *at, char stop, bool is_long)
{
    const uint32_t stride = is_long ? 2 * VECTOR_SIZE : VECTOR_SIZE;
    for (const char *limit = at + MAX_FIELD; at < limit; at += stride) {
        uint32_t place = first_stop(at, stop);
        if (is_long)
            place += first_stop(at + VECTOR_SIZE, stop) & -(place / VECTOR_SIZE);
        if (place < stride)
            return at + place;
    }
    return NULL;
}

/* Between spaces, the stages look harder at a label, and at what an answer starts with. */
static bool suits_spaces(Text value, Part role)
{
    bool suits = !text_is_empty(value) && !byte_does(*value.start, DELIMITS);
    for (const char *at = value.start; role == PART_ID && at < value.end; at++)
        suits &= !byte_does(*at, DELIMITS);
    return suits;
}

/* Finds a field that needs no trimming, grouping or unescaping. Returns its end, or NULL. */
INLINE const char *match_field(const Stencil *stencil, const Schema *schema, Part role,
                               const char *at, Text *value)
{
    const char delimiter = stencil->delimiter;
    if (*at == '"') {
        *value = (Text){at + 1, find_stop(at + 1, '"', role == PART_ANSWER)};
        const bool is_closed = value->end && *value->end == '"';
        /* A distance may be the first of an answer's two fields. */
        return is_closed && (role != PART_ANSWER || is_letter(at[1])) ? value->end + 1 : NULL;
    }
    const bool takes_rest = role == PART_ANSWER && stencil->answer_takes_rest;
    *value = (Text){at, find_stop(at, (char)(takes_rest ? '"' : delimiter), role == PART_ANSWER)};
    if (!value->end || *at == ' ' || *at == '#' || byte_does(*at, OPENS))
        return NULL;
    if (role == PART_ANSWER && !schema->columns.given && *value->end == delimiter &&
        (text_is_number(*value) || text_is(*value, "-1"))) {
        const char *moves = value->end + 1;
        value->end = find_stop(moves, delimiter, true);
        if (!value->end || delimiter != '\t' || *moves == ' ' || byte_does(*moves, OPENS))
            return NULL;
    }
    /* At either end of a line, a | beside an empty field makes none. */
    if (value->end > at ? value->end[-1] == ' ' : delimiter == '|')
        return NULL;
    return delimiter != ' ' || suits_spaces(*value, role) ? value->end : NULL;
}

INLINE void add_text(Batch *batch, Buffer *spans, Text text)
{
    char *out = buffer_room(&batch->texts, text_size(text));
    size_t done = 0;
    do
        memcpy(out + done, text.start + done, COPY_SIZE);
    while ((done += COPY_SIZE) < text_size(text));
    batch_add_span(batch, spans, text_size(text));
}

INLINE uint32_t weigh(const Stencil *stencil, Vector weights, Vector cells)
{
    return vector_sum(vector_look_up(weights, cells) & stencil->is_piece);
}

/* The patches have kept each cell within its bounds. */
INLINE bool is_valid(const Stencil *stencil, const Puzzle *puzzle, const uint8_t *state)
{
    if (stencil->goal_sum == 0)
        return state_is_valid(puzzle, state);
    const Vector cells = vector_load(state);
    uint32_t sum = weigh(stencil, stencil->low_weights, cells);
    if (stencil->has_high_weights)
        sum += weigh(stencil, stencil->high_weights, cells) << 8;
    return sum == stencil->goal_sum;
}

/* Reads one record into `states`, and returns its end, or NULL. */
INLINE const char *match_record(const Stencil *stencil, const Schema *schema, const char *at,
                                uint8_t *states, Batch *batch)
{
    const Patch *patch = (const Patch *)stencil->patches.bytes;
    const Patch *end = patch + stencil->patches.size / sizeof *patch;
    Text label = {at, at};
    Text answer = {at, at};
    Vector cells = {0};
    while (patch < end) {
        if (patch->kind == PATCH_FIXED) {
            const Vector bytes = vector_load(at);
            const Vector values = (bytes - patch->base) & ~(Vector)(bytes == patch->blank);
            if (vector_any(vector_excess(values, patch->span)))
                return NULL;
            cells = (cells & ~patch->is_given) |
                    ((vector_look_up(values, patch->sources) & patch->is_given) + patch->least);
            if (patch->place != NO_PLACE)
                vector_store(states + patch->place, cells);
            at += patch++->size;
            continue;
        }
        if (patch->kind == PATCH_NUMBER) {
            at = match_numbers(stencil->digits, &patch, end, at, states);
        } else {
            const Part role = patch++->role;
            at = role == PART_ID       ? match_field(stencil, schema, PART_ID, at, &label)
                 : role == PART_ANSWER ? match_field(stencil, schema, PART_ANSWER, at, &answer)
                                       : match_field(stencil, schema, PARTS, at, &(Text){at, at});
        }
        if (!at)
            return NULL;
    }
    const Puzzle *puzzle = schema->syntax.puzzle;
    if (!is_valid(stencil, puzzle, states) ||
        (schema->pairs && !is_valid(stencil, puzzle, states + batch->step / 2)))
        return NULL;
    if (schema->labelled)
        add_text(batch, &batch->labels, label);
    if (schema->check)
        add_text(batch, &batch->answers, answer);
    return at;
}

INLINE size_t match_records(const Stencil *stencil, const Schema *schema, const char **at,
                            uint8_t *states, Batch *batch)
{
    size_t count = stencil_read_groups(stencil, schema, *at, RECORDS_AT_A_TIME, states);
    const char *start = *at + count * stencil->size;
    for (; count < RECORDS_AT_A_TIME; count++) {
        const char *end = match_record(stencil, schema, start, states + count * batch->step, batch);
        if (!end)
            break;
        start = end;
    }
    *at = start;
    return count;
}

INLINE void stencil_read_body(const Stencil *stencil, const Schema *schema, Text *text,
                              Batch *batch)
{
    const char *at = text->start;
    for (size_t count = RECORDS_AT_A_TIME; count == RECORDS_AT_A_TIME;) {
        uint8_t *states = buffer_room(&batch->states, RECORDS_AT_A_TIME * batch->step);
        count = match_records(stencil, schema, &at, states, batch);
        batch->count += (uint32_t)count;
        batch->states.size += count * batch->step;
    }
    /* A stencil that ends in CR also fits the first half of a CRLF. */
    if (at > text->start)
        text->start = after_line_end(at - 1);
}
VECTORIZED(, stencil_read, (const Stencil *stencil, const Schema *schema, Text *text, Batch *batch),
           (stencil, schema, text, batch))
