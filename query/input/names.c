#include "query/input/names.h"

#include <stdio.h>

#include "lib/notation/facelets.h"
#include "query/input/csv.h"

static const char *const goal_names[] = {"goal", "target", "to", NULL};
static const char *const start_names[] = {"start", "from", NULL};

typedef struct {
    uint32_t numbers;  /* words of cells alone */
    uint32_t others;   /* words of several characters, such as "board", "c1" and dates */
    uint32_t names;    /* those of them that are mostly letters */
    uint32_t dates;    /* those of them that are mostly digits, with dashes or colons */
    uint32_t letters;  /* words of one letter */
    uint32_t kinds;    /* different cells, among the words that are mostly cells */
    uint32_t facelets; /* letters, in the words that are stickers */
    bool seen[NO_CELL];
} Census;

static void see(Census *census, uint64_t cell)
{
    if (cell < NO_CELL && !census->seen[cell]) {
        census->seen[cell] = true;
        census->kinds++;
    }
}

static void count_word(const StateSyntax *syntax, Text word, Census *census)
{
    const size_t size = text_size(word);
    uint32_t cells = 0;
    uint32_t letters = 0;
    for (const char *at = word.start; at < word.end; at++) {
        const bool is_cell = is_digit(*at) || syntax->symbols[(uint8_t)*at] & LETTER;
        cells += is_cell;
        letters += !is_cell && (is_letter(*at) || (uint8_t)*at >= 0x80);
    }
    census->facelets += is_meant_as_facelets(syntax, word) ? (uint32_t)size : 0;
    census->numbers += cells == size;
    census->letters += letters == 1 && size == 1;
    census->others += cells < size && size > 1;
    census->names += size > 1 && (letters > 2 ||
                                  (letters > 0 && 2 * letters >= cells && !is_digit(*word.start)));
    const bool is_date = text_has(word, ':') || text_has(word, '-');
    census->dates += is_date && cells > 2 * letters;
    if (cells <= 2 * letters || is_date)
        return;
    if (is_digit(*word.start) && !syntax->single_digits) {
        Text digits = {word.start, word.start};
        while (digits.end < word.end && is_digit(*digits.end))
            digits.end++;
        see(census, text_number(digits));
        return;
    }
    for (const char *at = word.start; at < word.end; at++)
        see(census, syntax->symbols[(uint8_t)*at]);
}

Content content_of(const StateSyntax *syntax, Text text)
{
    const Puzzle *puzzle = syntax->puzzle;
    Census census = {0};
    Census solved = {0};
    for (Text word; word = text_cut_word(&text), !text_is_empty(word);)
        count_word(syntax, word, &census);
    for (const Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++)
        for (uint32_t i = 0; !has_short_form(set) && i < set->pieces; i++)
            see(&solved, puzzle->solved[set->first + i]);
    if (2 * census.facelets > syntax->sticker_count)
        return CONTENT_STATE;
    if (census.kinds == 0 && census.numbers == 0)
        return census.others > census.dates || census.letters > 1 ? CONTENT_WORDS : CONTENT_OTHER;
    if (census.kinds + 2 >= solved.kinds && census.kinds + census.numbers > 2)
        return CONTENT_STATE;
    return census.names > 0 && census.others >= census.numbers ? CONTENT_WORDS : CONTENT_OTHER;
}

static Text first_letters(Text name)
{
    Text letters = {name.start, name.start};
    while (letters.end < name.end && is_letter(*letters.end))
        letters.end++;
    return letters;
}

/* The number that ends a name; empty if none does. */
static Text last_digits(Text name)
{
    Text digits = {name.end, name.end};
    while (digits.start > name.start && is_digit(digits.start[-1]))
        digits.start--;
    return digits;
}

bool is_usual_name(const Schema *schema, Text name)
{
    static const char *const scrambles[] = {"scramble", "scrambles", "alg", "moves", NULL};
    static const char *const states[] = {"state", "board", "puzzle", "position", "tiles",    "tile",
                                         "cells", "cell",  "c",      "t",        "scramble", NULL};
    static const char *const answers[] = {"answer", "answers",  "solution",
                                          "moves",  "distance", NULL};
    if (is_moves_alone(schema))
        return text_is_any(name, schema->scramble ? scrambles : answers);
    const Text letters = first_letters(name);
    const Text digits = last_digits(name);
    const bool is_whole = text_is_empty(digits) ? letters.end == name.end && text_size(name) > 1
                                                : digits.start <= letters.end + 1;
    return is_whole && (text_is_any(letters, states) || text_is_any(letters, goal_names) ||
                        text_is_any(letters, start_names));
}

bool find_named_columns(const Schema *schema, Text line, Layout *layout, Error *error)
{
    for (Part role = 0; role < PARTS; role++) {
        const char *name = schema->columns.names[role];
        CsvCursor cursor = {line, layout->delimiter, false};
        uint32_t found = 0;
        CsvField field;
        for (uint32_t column = 1; name && csv_next(&cursor, &field); column++)
            if (text_is(text_trim(field.value), name)) {
                layout->ranges[role] = (ColumnRange){column, column};
                found++;
            }
        if (name && found != 1)
            return FAIL(error, "%s column is named '%s'", found ? "more than one" : "no", name);
    }
    return columns_are_apart(layout->ranges, error);
}

bool check_names(const Schema *schema, Text header, char delimiter, Error *error)
{
    static const char *const answer_names[] = {"answer", "moves", "solution", NULL};
    CsvField first;
    if (!schema->labelled || !schema->check || schema->columns.given ||
        !csv_next(&(CsvCursor){header, delimiter, false}, &first) ||
        !text_is_any(first.value, answer_names))
        return true;
    return FAIL(error,
                "--id takes the first column as the label, but it is named '%s', so use --columns",
                text_excerpt(first.value).text);
}

/* A cursor before this column. */
static CsvCursor columns_from(Text header, char delimiter, uint32_t first)
{
    CsvCursor cursor = {header, delimiter, false};
    CsvField field;
    while (first-- > 1 && csv_next(&cursor, &field))
        continue;
    return cursor;
}

/* If the next `count` names are one prefix with different numbers, says where each belongs. */
static bool read_order(CsvCursor cursor, uint32_t count, uint16_t *cell_in)
{
    uint64_t numbers[MAX_CELLS];
    Text prefix = {NULL, NULL};
    for (uint32_t column = 0; column < count; column++) {
        CsvField field;
        if (!csv_next(&cursor, &field))
            return false;
        const Text digits = last_digits(field.value);
        const Text own = {field.value.start, digits.start};
        prefix = column == 0 ? own : prefix;
        if (text_is_empty(digits) || text_size(own) != text_size(prefix) ||
            memcmp(own.start, prefix.start, text_size(own)) != 0)
            return false;
        numbers[column] = text_number(digits);
    }
    bool in_order = true;
    for (uint32_t column = 0; column < count; column++) {
        cell_in[column] = 0;
        for (uint32_t other = 0; other < count; other++) {
            if (other != column && numbers[other] == numbers[column])
                return false;
            cell_in[column] = (uint16_t)(cell_in[column] + (numbers[other] < numbers[column]));
        }
        in_order &= cell_in[column] == column;
    }
    return !in_order;
}

static void learn_order(const StateSyntax *syntax, CsvCursor cursor, uint32_t which, Layout *layout)
{
    const uint32_t counts[] = {syntax->puzzle->cells, syntax->short_count, syntax->columns};
    layout->reordered[which] = 0;
    for (size_t i = 0; i < LENGTH(counts) && layout->reordered[which] == 0; i++)
        if (read_order(cursor, counts[i], layout->cell_in[which]))
            layout->reordered[which] = counts[i];
}

/* A pair's header names the goal first if it starts with a goal's name, and has a start's later. */
static void learn_pair(CsvCursor cursor, Layout *layout)
{
    CsvField field;
    if (!csv_next(&cursor, &field))
        return;
    const bool starts_with_goal = text_is_any(first_letters(field.value), goal_names);
    for (bool is_second = true; csv_next(&cursor, &field); is_second = false) {
        const Text letters = first_letters(field.value);
        const bool is_goal = text_is_any(letters, goal_names);
        layout->pairs_in_line |= is_goal;
        layout->goal_first |= starts_with_goal && !text_is_empty(letters) &&
                              (text_is_any(letters, start_names) || (is_second && !is_goal));
    }
    layout->pairs_in_line |= layout->goal_first;
}

void learn_names(const Schema *schema, Text header, Layout *layout)
{
    const StateSyntax *syntax = &schema->syntax;
    const bool is_known = has_fields(schema) && (layout->delimiter != ' ' || schema->columns.given);
    const char delimiter = (char)(is_known ? layout->delimiter : csv_likely_delimiter(header));
    snprintf(layout->header, sizeof layout->header, "%.*s", (int)text_size(header), header.start);
    CsvCursor cursor = {header, delimiter, false};
    uint32_t first = schema->labelled ? 2 : 1;
    layout->width = 0;
    for (CsvField field; csv_next(&cursor, &field);) {
        layout->width++;
        /* Where there are no fields, empty columns in front are mere separators. */
        first += !has_fields(schema) && layout->width == first && text_is_empty(field.value);
    }
    uint32_t goal = first + syntax->short_count;
    if (schema->columns.given) {
        first = layout->ranges[PART_STATE].first;
        goal = layout->ranges[PART_GOAL].first;
    } else if (schema->pairs) {
        learn_pair(columns_from(header, delimiter, first), layout);
    }
    learn_order(syntax, columns_from(header, delimiter, first), 0, layout);
    if (schema->pairs)
        learn_order(syntax, columns_from(header, delimiter, goal), 1, layout);
}
