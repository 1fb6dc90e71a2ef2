#include "query/input/source.h"
#include "query/input/stencil.h"

enum { RECORDS_AT_A_TIME = 1024, MAX_FIELD = 256, MAX_UNROLLED = 3 };

_Static_assert(MAX_UNROLLED *VECTOR_SIZE <= BUFFER_SLACK, "a record is loaded before it is tested");

/* Stores a fixed patch's cells, and returns bytes that are all zero if the text fits it. */
INLINE Vector match_fixed(const Patch *patch, const char *at, Vector *cells)
{
    const Vector bytes = vector_load(at);
    const Vector values = (bytes - patch->base) & ~(Vector)(bytes == patch->blank);
    *cells =
        (*cells & ~patch->is_given) | (vector_look_up(values, patch->sources) & patch->is_given);
    return vector_excess(values - patch->least, patch->span);
}

/* Whether a cell has one digit or two is too random to branch on. A third digit fails the fixed
 * text after it. Returns where the patch ends, or NULL. */
INLINE const char *match_number(const Patch *patch, const char *at, uint8_t *states)
{
    const uint32_t first = (uint8_t)(at[0] - '0');
    const uint32_t second = (uint8_t)(at[1] - '0');
    const uint32_t is_long = (uint32_t)(first < 10) & (second < 10);
    const uint32_t value = (first & -(uint32_t)(first < 10)) + ((9 * first + second) & -is_long);
    const bool is_cell = (first < 10) | ((uint8_t)*at == patch->blank[0]);
    at += 1 + is_long;
    states[patch->place] = (uint8_t)value;
    if (!is_cell | (value - patch->least[0] > patch->span[0]) |
        (((load_word(at) ^ patch->text) & patch->mask) != 0))
        return NULL;
    return at + patch->size;
}

/* The first quote, control character or `stop`. */
INLINE const char *find_stop(const char *at, char stop)
{
    for (const char *limit = at + MAX_FIELD; at < limit; at += VECTOR_SIZE) {
        const Vector bytes = vector_load(at);
        const uint32_t place =
            vector_first((Vector)((bytes < ' ') | (bytes == '"') | (bytes == (uint8_t)stop)));
        if (place < VECTOR_SIZE)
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
INLINE const char *match_field(const Schema *schema, char delimiter, Part role, const char *at,
                               Text *value)
{
    if (*at == '"') {
        *value = (Text){at + 1, find_stop(at + 1, '"')};
        const bool is_closed = value->end && *value->end == '"';
        /* A distance may be the first of an answer's two fields. */
        return is_closed && (role != PART_ANSWER || is_letter(at[1])) ? value->end + 1 : NULL;
    }
    const bool takes_rest = role == PART_ANSWER && !schema->columns.given;
    *value = (Text){at, find_stop(at, (char)(takes_rest && delimiter == ' ' ? '"' : delimiter))};
    if (!value->end || *at == ' ' || *at == '#' || byte_does(*at, OPENS))
        return NULL;
    if (takes_rest && *value->end == delimiter &&
        (text_is_number(*value) || text_is(*value, "-1"))) {
        const char *moves = value->end + 1;
        value->end = find_stop(moves, delimiter);
        if (!value->end || delimiter != '\t' || *moves == ' ' || byte_does(*moves, OPENS))
            return NULL;
    }
    if (value->end > at && value->end[-1] == ' ')
        return NULL;
    return delimiter != ' ' || suits_spaces(*value, role) ? value->end : NULL;
}

INLINE void add_text(Batch *batch, Buffer *spans, Text text)
{
    char *out = buffer_room(&batch->texts, text_size(text));
    size_t done = 0;
    do
        vector_store(out + done, vector_load(text.start + done));
    while ((done += VECTOR_SIZE) < text_size(text));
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
    for (; patch < end; patch++) {
        if (patch->kind == PATCH_NUMBER) {
            at = match_number(patch, at, states);
        } else if (patch->kind == PATCH_FIXED) {
            if (vector_any(match_fixed(patch, at, &cells)))
                return NULL;
            if (patch->place != NO_PLACE)
                vector_store(states + patch->place, cells);
            at += patch->size;
            continue;
        } else if (patch->role == PART_ANSWER) {
            at = match_field(schema, stencil->delimiter, PART_ANSWER, at, &answer);
        } else if (patch->role == PART_ID) {
            at = match_field(schema, stencil->delimiter, PART_ID, at, &label);
        } else {
            at = match_field(schema, stencil->delimiter, PARTS, at, &(Text){at, at});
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

/* The same for a lone state of one vector and a few fixed patches. Their count is a constant here,
 * so that the whole stencil stays in registers. Returns how many records it read. */
INLINE size_t match_short_records(const Stencil *restrict stencil, size_t patch_count,
                                  const char *at, uint8_t *restrict states)
{
    Patch patches[MAX_UNROLLED];
    memcpy(patches, stencil->patches.bytes, patch_count * sizeof *patches);
    size_t count = 0;
    for (; count < RECORDS_AT_A_TIME; count++, at += stencil->size) {
        Vector cells = {0};
        Vector wrong = {0};
        for (size_t i = 0; i < patch_count; i++)
            wrong |= match_fixed(&patches[i], at + i * VECTOR_SIZE, &cells);
        vector_store(states + count * VECTOR_SIZE, cells);
        if (vector_any(wrong) || weigh(stencil, stencil->low_weights, cells) != stencil->goal_sum)
            break;
    }
    return count;
}

INLINE size_t match_records(const Stencil *stencil, const Schema *schema, const char **at,
                            uint8_t *states, Batch *batch)
{
    const size_t patches = stencil->patches.size / sizeof(Patch);
    size_t count = 0;
    if (stencil->size && stencil->goal_sum && !stencil->has_high_weights &&
        batch->step == VECTOR_SIZE && patches <= MAX_UNROLLED) {
        count = patches == 1   ? match_short_records(stencil, 1, *at, states)
                : patches == 2 ? match_short_records(stencil, 2, *at, states)
                               : match_short_records(stencil, MAX_UNROLLED, *at, states);
        *at += count * stencil->size;
        return count;
    }
    const char *start = *at;
    for (const char *end;
         count < RECORDS_AT_A_TIME && (end = match_record(stencil, schema, start, states, batch));
         start = end, states += batch->step)
        count++;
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
