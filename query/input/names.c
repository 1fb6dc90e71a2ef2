#include "query/input/names.h"

#include <stdio.h>
#include <strings.h>

/* The usual words, by what they name. Each may also end in s. */
enum { GOAL = 1, START = 2, ANSWER = 4, SCRAMBLE = 8, OTHER = 16, UNUSUAL = 32 };

static const char *const usual_words[] = {
    "goal target end final to destination",
    "start initial from source",
    "answer solution move distance depth",
    "scramble alg algorithm",
    ("id name student label case index board state puzzle position config configuration tile cell "
     "grid input sticker facelet"),
};

static bool is_in_word(char byte)
{
    return is_letter(byte) || is_digit(byte) || (uint8_t)byte >= 0x80;
}

/* Cuts the next word off a name. A word also ends before a capital that follows a small letter. */
static Text cut_name_word(Text *name)
{
    while (name->start < name->end && !is_in_word(*name->start))
        name->start++;
    const char *start = name->start;
    while (name->start < name->end && is_in_word(*name->start) &&
           !(name->start > start && isupper((uint8_t)*name->start) &&
             islower((uint8_t)name->start[-1])))
        name->start++;
    return (Text){start, name->start};
}

static uint32_t meaning_of_word(Text word)
{
    for (uint32_t kind = 0; kind < LENGTH(usual_words); kind++)
        for (Text list = text_of(usual_words[kind]), usual;
             usual = text_cut_word(&list), !text_is_empty(usual);) {
            const size_t size = text_size(usual);
            if ((text_size(word) == size ||
                 (text_size(word) == size + 1 && (word.end[-1] | 0x20) == 's')) &&
                strncasecmp(word.start, usual.start, size) == 0)
                return 1U << kind;
        }
    return UNUSUAL;
}

/* The meanings of all a name's words. A number after a word is unusual, but goal1 and g1 still name
 * a goal. */
static uint32_t meaning_of(Text name)
{
    uint32_t meaning = 0;
    for (Text word; word = cut_name_word(&name), !text_is_empty(word);) {
        Text stem = word;
        while (stem.end > stem.start && is_digit(stem.end[-1]))
            stem.end--;
        meaning |= meaning_of_word(stem);
        if (stem.end < word.end)
            meaning |= UNUSUAL | (text_is(stem, "g") ? GOAL : 0) | (text_is(stem, "s") ? START : 0);
    }
    return meaning;
}

CsvCursor open_header(const Layout *layout, Text line)
{
    const Text trimmed = text_trim(line);
    if (text_starts_comment(trimmed))
        line.start = trimmed.start + 1;
    const bool is_alike =
        layout->delimiter && layout->delimiter != ' ' && text_has(line, layout->delimiter);
    return csv_open(line, (char)(is_alike ? layout->delimiter : csv_likely_delimiter(line)));
}

bool is_usual_name(Text name)
{
    return meaning_of(name) != 0 && !(meaning_of(name) & UNUSUAL);
}

uint32_t count_usual_names(const Layout *layout, Text line)
{
    CsvCursor cursor = open_header(layout, line);
    /* Spaces make fields only where they are the file's delimiter. Elsewhere "no board" is one. */
    if (cursor.delimiter == ' ' && layout->delimiter != ' ')
        cursor.delimiter = '\t';
    uint32_t count = 0;
    for (CsvField field; csv_next(&cursor, &field);)
        count += is_usual_name(field.value);
    return count;
}

/* A name such as r2c1 is a stem, which is all but its digits, and the numbers in it. */
typedef struct {
    uint32_t stem;    /* a hash */
    uint32_t numbers; /* ten bits for each */
    uint16_t number_count;
} Name;

static Name split_name(Text text)
{
    Name name = {0};
    uint32_t number = 0;
    for (const char *at = text.start; at < text.end; at++) {
        if (!is_digit(*at)) {
            name.stem = name.stem * 16777619U + (uint8_t)*at;
            continue;
        }
        number = 10 * number + (uint32_t)(*at - '0');
        if (at + 1 == text.end || !is_digit(at[1])) {
            name.numbers = (name.numbers << 10) + number;
            name.number_count++;
            number = 0;
        }
    }
    return name;
}

/* A name starts with a letter, and is no cell, no missing value and no state such as x12345678. */
static bool could_be_name(const StateSyntax *syntax, Text text)
{
    uint32_t digits = 0;
    for (const char *at = text.start; at < text.end; at++)
        digits += is_digit(*at);
    const uint8_t first = (uint8_t)*text.start;
    return (is_letter(*text.start) || first >= 0x80) && digits <= 4 && !text_is_missing(text) &&
           !(text_size(text) == 1 && syntax->symbols[first] & LETTER);
}

/* Lists the names in a range of columns, or only those that have numbers. Returns how many. */
static uint32_t list_names(const StateSyntax *syntax, CsvCursor cursor, ColumnRange range,
                           bool numbered, Name *names)
{
    uint32_t count = 0;
    CsvField field;
    for (uint32_t column = 1;
         column <= range.last && count < 2 * MAX_CELLS && csv_next(&cursor, &field); column++) {
        if (column < range.first || text_is_empty(field.value))
            continue;
        names[count] = split_name(field.value);
        if (!numbered && !could_be_name(syntax, field.value))
            break;
        count += !numbered || names[count].number_count > 0;
    }
    return count;
}

/* Without --columns, the states are all that follows the label, to which R gives no name. */
static ColumnRange columns_of(const Schema *schema, const Layout *layout, CsvCursor header,
                              Part role)
{
    const bool names_label =
        schema->labelled && csv_width(header.rest, header.delimiter) + 1 != layout->record_width;
    return schema->columns.given ? layout->ranges[role]
                                 : (ColumnRange){1U + names_label, UINT32_MAX};
}

bool names_each_cell(const Schema *schema, const Layout *layout, Text line, bool over_rows)
{
    Name names[2 * MAX_CELLS];
    const uint32_t count =
        list_names(&schema->syntax, open_header(layout, line),
                   columns_of(schema, layout, open_header(layout, line), PART_STATE), false, names);
    const uint32_t cells = MIN(count, schema->syntax.short_count);
    bool is_numbered = count > 1;
    for (uint32_t i = 0; i < cells; i++) {
        is_numbered &= names[i].number_count > 0;
        for (uint32_t j = 0; j < i; j++)
            if (names[i].stem == names[j].stem && names[i].numbers == names[j].numbers)
                return false;
    }
    return !is_moves_alone(schema) && (cells == schema->syntax.short_count || is_numbered ||
                                       (over_rows && count == schema->syntax.columns));
}

bool bind_columns(const Schema *schema, Text header, Layout *layout, Error *error)
{
    ColumnRange ranges[PARTS];
    memcpy(ranges, schema->columns.ranges, sizeof ranges);
    for (Part role = 0; role < PARTS; role++) {
        const char *name = schema->columns.names[role];
        /* A leading # is dropped, unless it is a name that is asked for. */
        CsvCursor cursor = csv_open(
            name && *name == '#' ? header : open_header(layout, header).rest, layout->delimiter);
        uint32_t found = 0;
        CsvField field;
        for (uint32_t column = 1; name && csv_next(&cursor, &field); column++)
            if (text_is(text_trim(field.value), name)) {
                ranges[role] = (ColumnRange){column, column};
                found++;
            }
        if (name && found != 1)
            return FAIL(error, "%s column is named '%s'", found ? "more than one" : "no", name);
    }
    if (!columns_are_apart(ranges, error))
        return false;
    memcpy(layout->ranges, ranges, sizeof ranges);
    return true;
}

/* Names with one stem and one number each go by that number. Any others must be in order already.
 */
static bool order_cells(const Name *names, uint32_t count, uint32_t which, Layout *layout)
{
    bool in_order = true;
    bool can_sort = count <= MAX_CELLS;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place = 0;
        for (uint32_t j = 0; j < count; j++) {
            in_order &=
                j >= i || names[j].stem != names[i].stem || names[j].numbers < names[i].numbers;
            can_sort &=
                j == i || (names[j].stem == names[i].stem && names[j].numbers != names[i].numbers &&
                           names[j].number_count == 1);
            place += names[j].numbers < names[i].numbers;
        }
        layout->cell_in[which][i % MAX_CELLS] = (uint16_t)place;
    }
    layout->reordered[which] = !in_order && can_sort ? count : 0;
    return in_order || can_sort;
}

bool follow_cell_names(const Schema *schema, Text header, Layout *layout)
{
    const CsvCursor cursor = open_header(layout, header);
    Name names[2 * MAX_CELLS];
    const bool are_together = schema->pairs && !schema->columns.given;
    for (uint32_t which = 0; which <= schema->pairs; which++) {
        const ColumnRange range = columns_of(schema, layout, cursor, PART_STATE + which);
        const uint32_t count = list_names(&schema->syntax, cursor, range, true, names);
        const uint32_t own =
            are_together && count % 2 == 0 && !is_state_size(&schema->syntax, count) ? count / 2
                                                                                     : count;
        if (own > 1 && (own > 2 || names->stem) &&
            !order_cells(names + (which && own < count ? own : 0), own, which, layout))
            return false;
    }
    return true;
}

/* The goal is first if its names all come before the start's, or if it alone is named and is first.
 */
static bool follow_pair_names(const Schema *schema, Text header, Layout *layout)
{
    CsvCursor cursor = open_header(layout, header);
    const uint32_t first_column = columns_of(schema, layout, cursor, PART_STATE).first;
    uint32_t named = 0; /* GOAL, START or both */
    uint32_t first = 0; /* what the first column of the states is named */
    uint32_t last = 0;
    uint32_t changes = 0;
    uint32_t unnamed = 0;
    CsvField field;
    for (uint32_t column = 1; csv_next(&cursor, &field); column++) {
        const uint32_t meaning = meaning_of(field.value);
        const uint32_t role =
            meaning & ANSWER || (meaning & GOAL && meaning & START) ? 0 : meaning & (GOAL | START);
        first = column == first_column ? role : first;
        unnamed += !role && column >= first_column && !text_is_empty(field.value);
        changes += role && last && role != last;
        last = role ? role : last;
        named |= role;
    }
    /* One such word among others may be prose, as in "# final exam". */
    if (changes == 0 && cursor.delimiter == ' ' &&
        count_usual_names(layout, header) <
            MAX(csv_width(header, ' ') - text_starts_comment(header), 2))
        return layout->delimiter != ' ' || text_starts_comment(header) || named == 0 ||
               (named == GOAL ? first != GOAL : first == START);
    layout->goal_first = changes ? last == START : first == GOAL;
    layout->pairs_in_line |= changes || (named == GOAL && unnamed);
    return changes == 1 || named == 0 ||
           (changes == 0 && (named == GOAL ? unnamed > 0 : first == START));
}

bool follow_names(const Schema *schema, Text header, Layout *layout, Error *error)
{
    const CsvCursor cursor = open_header(layout, header);
    CsvCursor counter = cursor;
    CsvField field;
    uint32_t first_meaning = 0;
    uint32_t width = 0;
    for (; csv_next(&counter, &field); width++)
        first_meaning = width == 0 ? meaning_of(field.value) : first_meaning;
    /* A line with fewer names than --columns needs was a title after all. */
    for (Part role = 0; role < PARTS; role++)
        width = layout->ranges[role].last > width ? 0 : width;
    layout->header_width = width;
    layout->has_inner_bars = *text_trim(header).start != '|';
    layout->record_width =
        layout->record_width ? layout->record_width : csv_width(cursor.rest, cursor.delimiter);
    snprintf(layout->header, sizeof layout->header, "%.*s", (int)text_size(header), header.start);
    if (schema->labelled && !schema->columns.given && width > 1 &&
        first_meaning == (schema->check      ? ANSWER
                          : schema->scramble ? SCRAMBLE
                                             : UINT32_MAX))
        return FAIL(error, "--id takes the first column as the label, but its name says that it "
                           "has moves, so use --columns");
    if (schema->pairs && !schema->columns.given && !follow_pair_names(schema, header, layout))
        return FAIL(error, "the names do not show which columns are the start and which the goal, "
                           "so use --columns");
    return is_moves_alone(schema) || follow_cell_names(schema, header, layout) ||
           FAIL(error, "the names put the cells in an order that query can't work out; name them "
                       "c1, c2 and so on");
}
