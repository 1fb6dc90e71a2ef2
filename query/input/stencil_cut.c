#include "query/input/fields.h"
#include "query/input/source.h"
#include "query/input/stencil.h"

/* No record that fits a stencil may exceed MAX_LINE, however long its free fields are. */
enum { MAX_RECORD = MAX_LINE / 4, MAX_FREE_FIELDS = 64 };

typedef struct {
    Stencil *stencil;
    const Schema *schema;
    const Layout *layout;
    char blank;        /* as this record writes it */
    bool has_decimals; /* some cell is written as 3.0 or 3.0e+00 */
    uint32_t cells[2]; /* cut so far, of the state and of the goal */
    uint32_t free_fields;
} Cutter;

static Patch *add_patch(Cutter *cutter, PatchKind kind)
{
    Patch *patch = buffer_extend(&cutter->stencil->patches, sizeof *patch);
    *patch = (Patch){.kind = kind, .place = NO_PLACE};
    patch->span = ~patch->span;
    return patch;
}

static Patch *last_patch(const Cutter *cutter)
{
    const Buffer *patches = &cutter->stencil->patches;
    return patches->size ? (Patch *)(patches->bytes + patches->size) - 1 : NULL;
}

/* The patch that takes the next byte, which is fixed text or a cell among the 16 at `place`. */
static Patch *fixed_patch(Cutter *cutter, uint32_t place)
{
    Patch *patch = last_patch(cutter);
    if (!patch || patch->kind != PATCH_FIXED || patch->size == VECTOR_SIZE ||
        (place != NO_PLACE && patch->place != NO_PLACE && patch->place != place))
        patch = add_patch(cutter, PATCH_FIXED);
    patch->place = place == NO_PLACE ? patch->place : place;
    return patch;
}

static void cut_fixed(Cutter *cutter, Text text)
{
    for (const char *at = text.start; at < text.end; at++) {
        Patch *patch = last_patch(cutter);
        if (patch && patch->kind == PATCH_NUMBER && patch->size < sizeof patch->text) {
            patch->text |= (uint64_t)(uint8_t)*at << 8 * patch->size;
            patch->mask |= (uint64_t)0xFF << 8 * patch->size++;
            continue;
        }
        patch = fixed_patch(cutter, NO_PLACE);
        patch->base[patch->size] = patch->blank[patch->size] = (uint8_t)*at;
        patch->span[patch->size++] = 0;
    }
}

/* The least and the greatest value that a cell may have. */
static void find_bounds(const Puzzle *puzzle, uint32_t cell, uint8_t *least, uint8_t *greatest)
{
    *least = puzzle->modulus[cell] ? 0 : UINT8_MAX;
    *greatest = puzzle->modulus[cell] ? (uint8_t)(puzzle->modulus[cell] - 1) : 0;
    const Set *set = puzzle->sets + puzzle->set_count - 1;
    while (set->first > cell)
        set--;
    for (uint32_t i = 0; !puzzle->modulus[cell] && i < set->pieces; i++) {
        *least = MIN(*least, puzzle->solved[set->first + i]);
        *greatest = MAX(*greatest, puzzle->solved[set->first + i]);
    }
}

/* Cuts the hole for the next cell. Cells beyond a state's are the goal's. */
static bool cut_cell(Cutter *cutter, uint32_t which, bool is_number)
{
    const Puzzle *puzzle = cutter->schema->syntax.puzzle;
    const Layout *layout = cutter->layout;
    which |= cutter->cells[0] == puzzle->cells;
    if (cutter->cells[which] == puzzle->cells || (which && !cutter->schema->pairs))
        return false;
    uint32_t cell = cutter->cells[which]++;
    if (layout->reordered[which] == puzzle->cells)
        cell = layout->cell_in[which][cell];
    const uint32_t place = (which ^ layout->goal_first) * (uint32_t)row_size(puzzle) + cell;
    Patch *patch = is_number ? add_patch(cutter, PATCH_NUMBER)
                             : fixed_patch(cutter, place - place % VECTOR_SIZE);
    const uint32_t byte = patch->size;
    uint8_t least;
    uint8_t greatest;
    find_bounds(puzzle, cell, &least, &greatest);
    patch->base[byte] = (uint8_t)('0' + least);
    patch->blank[byte] = puzzle->has_blank ? (uint8_t)cutter->blank : patch->base[byte];
    patch->least[is_number ? 0 : cell % VECTOR_SIZE] = least;
    patch->span[byte] = (uint8_t)(MIN(greatest, is_number ? 99 : 9) - least);
    if (is_number) {
        patch->place = place;
    } else {
        patch->sources[cell % VECTOR_SIZE] = (uint8_t)patch->size++;
        patch->is_given[cell % VECTOR_SIZE] = 0xFF;
    }
    return least <= (is_number ? 99 : 9);
}

/* A cell is digits or the blank's mark. What follows it in a word must leave any value as it is. */
static bool cut_word(Cutter *cutter, uint32_t which, Text word)
{
    const StateSyntax *syntax = &cutter->schema->syntax;
    Text cells = {word.start, word.start};
    while (cells.end < word.end && syntax->symbols[(uint8_t)*cells.end] < LETTER)
        cells.end++;
    for (const char *at = cells.end; at < word.end; at++)
        if (*at == '\0' || !strchr(".0eE+", *at) || text_is_empty(cells))
            return false;
    cutter->has_decimals |= cells.end < word.end;
    for (const char *at = cells.start; at < (syntax->single_digits ? cells.end : cells.start + 1);
         at++)
        if (!cut_cell(cutter, which, !syntax->single_digits))
            return false;
    cut_fixed(cutter, (Text){cells.end, word.end});
    return true;
}

static bool cut_cells(Cutter *cutter, uint32_t which, Text text)
{
    for (;;) {
        const char *before = text.start;
        const Text word = text_cut_word(&text);
        cut_fixed(cutter, (Text){before, word.start});
        if (text_is_empty(word))
            return text_is_empty(text);
        if (!cut_word(cutter, which, word))
            return false;
    }
}

static Part role_at(const Fields *fields, const char *at)
{
    Part role = 0;
    while (role < PARTS && !(fields->parts[role].start && at >= fields->parts[role].start &&
                             at <= fields->parts[role].end))
        role++;
    return role;
}

/* Cuts a line's fields, and returns where it stopped, or NULL. */
static const char *cut_fields(Cutter *cutter, Text line)
{
    const Schema *schema = cutter->schema;
    Fields fields;
    fields_split(schema, cutter->layout, line, &fields);
    CsvCursor cursor = csv_open(line, cutter->layout->delimiter);
    const uint32_t width = cutter->layout->header_width;
    const char *done = line.start;
    CsvField field;
    for (uint32_t column = 1; csv_next(&cursor, &field); column++) {
        const Part role = role_at(&fields, field.raw.start);
        const Text part = role == PARTS ? field.raw : fields.parts[role];
        /* A field beyond the record's or the header's must stay empty, and so gets no hole. */
        if (part.start < done ||
            (role == PARTS && (!schema->columns.given || (width && column > width))))
            continue;
        const bool is_cells = role == PART_STATE || role == PART_GOAL;
        if (text_has((Text){done, part.start}, '#'))
            return NULL;
        cut_fixed(cutter, (Text){done, part.start});
        if (!is_cells)
            add_patch(cutter, PATCH_FIELD)->role = role;
        if (is_cells ? !cut_cells(cutter, role - PART_STATE, part)
                     : ++cutter->free_fields > MAX_FREE_FIELDS)
            return NULL;
        done = part.end;
    }
    /* A record with no answer has no hole for it. */
    if ((schema->check && text_is_empty(fields.parts[PART_ANSWER])) ||
        (schema->labelled && !fields.parts[PART_ID].start))
        return NULL;
    return done;
}

/* The weight of the piece that is i above the least is 2^i - 1. A sum of n powers of two is 2^n - 1
 * only if they are all different, so only the goal's pieces have the goal's sum. */
static void weigh_pieces(Stencil *stencil, const Puzzle *puzzle)
{
    const uint32_t pieces = puzzle->sets->pieces;
    uint8_t least;
    uint8_t greatest;
    find_bounds(puzzle, 0, &least, &greatest);
    stencil->goal_sum = 0;
    stencil->is_piece = stencil->low_weights = (Vector){0};
    if (puzzle->set_count > 1 || !puzzle->distinct || pieces > VECTOR_SIZE ||
        greatest + 1U != least + pieces)
        return;
    for (uint32_t i = 0; i < pieces; i++) {
        const uint32_t weight = (1U << i) - 1;
        stencil->low_weights[(least + i) % VECTOR_SIZE] = (uint8_t)weight;
        stencil->high_weights[(least + i) % VECTOR_SIZE] = (uint8_t)(weight >> 8);
        stencil->is_piece[i] = 0xFF;
        stencil->has_high_weights = weight > UINT8_MAX;
        stencil->goal_sum += weight;
    }
}

static char find_blank(const StateSyntax *syntax, Text text)
{
    for (Text word; word = text_cut_word(&text), !text_is_empty(word);)
        for (const char *at = word.start; at < word.end; at++)
            if (syntax->symbols[(uint8_t)*at] == 0 && *at != '0')
                return *at;
    return '0';
}

static bool cut_record(Cutter *cutter, Text record)
{
    const Schema *schema = cutter->schema;
    const uint32_t cells = schema->syntax.puzzle->cells;
    Text line = {record.start, record.start};
    while (!ends_line(*line.end))
        line.end++;
    Fields fields;
    fields_split(schema, cutter->layout, line, &fields);
    const Text first = fields.parts[PART_STATE];
    cutter->blank = find_blank(&schema->syntax, text_is_empty(first) ? record : first);
    if (schema->labelled || schema->check || schema->columns.given) {
        if (schema->columns.given && after_line_end(line.end) != record.end)
            return false;
        record.start = cut_fields(cutter, line);
    }
    return record.start && cut_cells(cutter, 0, record) && cutter->cells[0] == cells &&
           cutter->cells[1] == (schema->pairs ? cells : 0) &&
           (cutter->blank == '0' || !cutter->has_decimals);
}

static bool same_text(const Batch *batch, const Buffer *spans, const Batch *trial,
                      const Buffer *trial_spans)
{
    const Text text = batch_text(batch, spans, batch->count - 1);
    const Text other = batch_text(trial, trial_spans, 0);
    return text_size(text) == text_size(other) && !memcmp(text.start, other.start, text_size(text));
}

/* Whether the stencil makes of its own record what the stages did. */
static bool reads_alike(const Stencil *stencil, const Schema *schema, Text record,
                        const Batch *batch)
{
    const Puzzle *puzzle = schema->syntax.puzzle;
    Buffer copy = {0};
    Batch trial = {0};
    buffer_append(&copy, record.start, text_size(record));
    buffer_append(&copy, "", 1);
    Text text = {copy.bytes, copy.bytes + text_size(record)};
    batch_clear(&trial, puzzle, schema->pairs);
    stencil_read(stencil, schema, &text, &trial);
    bool alike = trial.count == 1 && text_is_empty(text) &&
                 (!schema->labelled || same_text(batch, &batch->labels, &trial, &trial.labels)) &&
                 (!schema->check || same_text(batch, &batch->answers, &trial, &trial.answers));
    for (size_t row = 0; alike && row < batch->step; row += row_size(puzzle))
        alike = !memcmp(batch_states(batch, batch->count - 1) + row, batch_states(&trial, 0) + row,
                        puzzle->cells);
    buffer_free(&copy);
    batch_free(&trial);
    return alike;
}

void stencil_cut(Stencil *stencil, const Schema *schema, const Layout *layout, Text record,
                 const Batch *batch)
{
    const Puzzle *puzzle = schema->syntax.puzzle;
    Cutter cutter = {.stencil = stencil, .schema = schema, .layout = layout};
    stencil->lines = stencil->size = 0;
    stencil->patches.size = 0;
    stencil->delimiter = layout->delimiter;
    stencil->answer_takes_rest =
        moves_take_the_rest(schema, layout) || (layout->delimiter == ' ' && !schema->columns.given);
    /* After a CR, the next record's leading empty line could be read as more of that line end. */
    const bool runs_on = ends_line(*record.start) && record.end[-1] == '\r';
    const bool is_scattered = (layout->reordered[0] || layout->reordered[1]) &&
                              schema->syntax.single_digits && puzzle->cells > VECTOR_SIZE;
    if (runs_on || is_scattered || text_size(record) > MAX_RECORD || !cut_record(&cutter, record))
        return;
    weigh_pieces(stencil, puzzle);
    for (uint32_t byte = 0; byte < LENGTH(stencil->digits); byte++)
        stencil->digits[byte] = is_digit((char)byte) ? (uint8_t)(byte - '0') : UINT8_MAX;
    stencil->digits[(uint8_t)cutter.blank] = 0;
    stencil->has_mark = cutter.blank != '0';
    if (cutter.free_fields == 0 && schema->syntax.single_digits)
        stencil->size = (uint32_t)text_size(record);
    if (!reads_alike(stencil, schema, record, batch))
        return;
    for (const char *at = record.start; at < record.end;
         at = ends_line(*at) ? after_line_end(at) : at + 1)
        stencil->lines += ends_line(*at);
}
