#include "lib/notation/cells.h"

#include "lib/base/text.h"
#include "lib/notation/facelets.h"

static void learn_set(StateSyntax *syntax, const Set *set)
{
    const uint8_t *pieces = syntax->puzzle->solved + set->first;
    syntax->single_digits &= set->orientations <= 10;
    syntax->has_letters |= set->letters != NULL;
    syntax->short_count -= has_short_form(set) ? set->pieces : 0;
    for (uint32_t i = 0; i < set->pieces; i++) {
        if (set->letters && pieces[i] > 0) {
            const uint8_t letter = (uint8_t)set->letters[pieces[i] - 1];
            syntax->symbols[letter] = LETTER | letter;
        } else if (!has_short_form(set)) {
            syntax->single_digits &= pieces[i] < 10;
        }
    }
}

void state_syntax_start(StateSyntax *syntax, const Puzzle *puzzle)
{
    *syntax = (StateSyntax){.puzzle = puzzle, .short_count = puzzle->cells, .single_digits = true};
    for (uint32_t byte = 0; byte < LENGTH(syntax->symbols); byte++)
        syntax->symbols[byte] = is_digit((char)byte) ? (uint16_t)(byte - '0') : NO_CELL;
    for (const char *mark = "xX_*b"; puzzle->has_blank && *mark; mark++)
        syntax->symbols[(uint8_t)*mark] = 0;
    for (uint32_t set = 0; set < puzzle->set_count; set++)
        learn_set(syntax, &puzzle->sets[set]);
    /* Where pieces have letters, a letter could be a piece or a sticker. */
    syntax->sticker_count = syntax->has_letters ? 0 : sticker_count(puzzle);
    const uint32_t places = puzzle->rows * puzzle->columns;
    if (puzzle->rows < 2 || puzzle->columns < 2 || !is_state_size(syntax, places))
        return;
    syntax->rows = puzzle->rows;
    syntax->columns = puzzle->columns;
    syntax->in_rows = true;
    for (uint32_t place = 1; !puzzle->in_rows && place < places; place++)
        syntax->in_rows &=
            places < puzzle->cells && puzzle->drawn[place - 1] < puzzle->drawn[place];
}

const char *piece_noun(const Puzzle *puzzle)
{
    return puzzle->rows > 0 || puzzle->has_blank ? "tile" : "piece";
}

/* One pass over a text. */
typedef struct {
    const StateSyntax *syntax;
    Cells *cells;
    Error *error;
    bool together; /* every digit is a cell */
    bool mistyped;
    bool has_cycles;
    uint32_t longest_word;
    uint32_t row_ends, misplaced_row_ends;
} Scan;

INLINE uint16_t symbol(const Scan *scan, char byte)
{
    return scan->syntax->symbols[(uint8_t)byte];
}

INLINE void add_cell(Cells *cells, uint32_t value)
{
    cells->values[cells->count++ % LENGTH(cells->values)] = (uint16_t)value;
}

/* Notes that a word is no cell. The first such word is the one to explain. */
static void reject_word(Scan *scan, Text word)
{
    Error *error = scan->mistyped ? NULL : scan->error;
    scan->mistyped = true;
    if (!error)
        return;
    Text culprit = word;
    while (culprit.start < word.end && symbol(scan, *culprit.start) != NO_CELL)
        culprit.start++;
    if (text_is_empty(culprit)) {
        error_set(error, "there is no %s %s", piece_noun(scan->syntax->puzzle),
                  text_excerpt(word).text);
        return;
    }
    if (*culprit.start == '\0') {
        error_set(error, "a zero byte is no digit; save the file as UTF-8 text");
        return;
    }
    const uint32_t length = utf8_length(culprit.start, word.end);
    culprit.end = *word.start == '#' ? word.end : culprit.start + MAX(length, 1);
    error_set(error, "'%s' is no %s", text_excerpt(culprit).text,
              scan->syntax->has_letters ? piece_noun(scan->syntax->puzzle) : "digit");
    if (text_size(culprit) < text_size(word))
        error_append(error, ", in '%s'", text_excerpt(word).text);
}

/* Numerical tools write 3 as 3.0 or 3E+00. The digits are shifted by hand, as strtod would follow
 * the caller's locale. Returns NO_CELL for anything but a whole number below 256. */
static uint32_t whole_decimal(Text word)
{
    Text digits = {word.start, word.start};
    while (digits.end < word.end && (is_digit(*digits.end) || *digits.end == '.'))
        digits.end++;
    uint64_t shift = 0;
    if (digits.end < word.end) {
        if (word.end - digits.end < 3 || !text_is((Text){digits.end, digits.end + 2}, "e+") ||
            !text_is_number((Text){digits.end + 2, word.end}))
            return NO_CELL;
        shift = text_number((Text){digits.end + 2, word.end});
    }
    if (!is_digit(*word.start) || shift > 2)
        return NO_CELL;
    uint32_t value = 0;
    const char *at = digits.start;
    for (; at < digits.end && *at != '.' && value <= UINT8_MAX; at++)
        value = value * 10 + (uint32_t)(*at - '0');
    at += at < digits.end;
    for (; shift > 0; shift--)
        value = value * 10 + (at < digits.end && *at != '.' ? (uint32_t)(*at++ - '0') : 0);
    while (at < digits.end && *at == '0')
        at++;
    return at == digits.end && value <= UINT8_MAX ? value : NO_CELL;
}

/* The value of a word that is one cell, or NO_CELL. */
INLINE uint32_t lone_cell(const Scan *scan, Text word)
{
    static const char *const blanks[] = {".", "__", "-1", "-1.0", NULL};
    if (text_size(word) == 1 && symbol(scan, *word.start) != NO_CELL)
        return symbol(scan, *word.start);
    if (is_digit(*word.start))
        return whole_decimal(word);
    return scan->syntax->puzzle->has_blank && text_is_any(word, blanks) ? 0 : NO_CELL;
}

/* Whether a word is several cells run together. One with a mistyped cell or two still is. */
static bool is_run(const Scan *scan, Text word)
{
    uint32_t cells = 0;
    uint32_t letters = 0;
    for (const char *at = word.start; at < word.end; at++) {
        cells += symbol(scan, *at) != NO_CELL;
        letters += (symbol(scan, *at) & LETTER) != 0;
    }
    return cells > 1 && (scan->syntax->single_digits || letters > 0) &&
           (text_is_number(word) || lone_cell(scan, word) == NO_CELL);
}

static void read_word(Scan *scan, Text word)
{
    const bool lettered = symbol(scan, *word.start) & LETTER;
    if (!lettered && (!scan->together || (!scan->syntax->single_digits && !is_run(scan, word)))) {
        const uint32_t value = lone_cell(scan, word);
        if (value == NO_CELL)
            reject_word(scan, word);
        add_cell(scan->cells, value);
        return;
    }
    /* A tool that took the run for a number may have added a point. */
    if (text_size(word) > 5 && text_is((Text){word.end - 2, word.end}, ".0"))
        word.end -= 2;
    for (const char *at = word.start; at < word.end; at++) {
        if (symbol(scan, *at) == NO_CELL)
            reject_word(scan, word);
        if ((*at & 0xC0) != 0x80)
            add_cell(scan->cells, symbol(scan, *at));
    }
}

/* Looks at the separators between two words. */
INLINE void read_gap(Scan *scan, Text gap)
{
    bool ends_row = scan->together;
    bool after_group = false;
    char delimiter = 0;
    for (const char *at = gap.start; at < gap.end; at++) {
        ends_row |= byte_does(*at, ENDS_ROW);
        scan->has_cycles |= after_group && *at == '(';
        after_group = *at == ')' || (after_group && *at == ' ');
        scan->cells->has_gap |= delimiter && *at == delimiter;
        if (byte_does(*at, DELIMITS))
            delimiter = *at;
    }
    scan->row_ends += ends_row;
    if (ends_row && scan->syntax->columns)
        scan->misplaced_row_ends += scan->cells->count % scan->syntax->columns != 0;
}

static void read_words(Scan *scan, Text text)
{
    Cells *cells = scan->cells;
    cells->count = cells->words = 0;
    cells->has_gap = false;
    for (;; cells->words++) {
        const char *before = text.start;
        const Text word = text_cut_word(&text);
        if (text_is_empty(word))
            return;
        if (cells->words > 0)
            read_gap(scan, (Text){before, word.start});
        read_word(scan, word);
        scan->longest_word = MAX(scan->longest_word, (uint32_t)text_size(word));
    }
}

typedef enum { UNGROUPED, IN_ROWS, UNEVEN } Grouping;

static Grouping grouping_of(const Scan *scan)
{
    const StateSyntax *syntax = scan->syntax;
    const uint32_t count = scan->cells->count;
    if (scan->row_ends == 0 || scan->row_ends + 1 == count)
        return UNGROUPED;
    if (count == syntax->rows * syntax->columns)
        return scan->misplaced_row_ends == 0 && scan->row_ends + 1 == syntax->rows ? IN_ROWS
                                                                                   : UNEVEN;
    return count == syntax->columns && scan->together ? UNEVEN : UNGROUPED;
}

/* The first word says whether digits run together. But where no word is longer than a number, and
 * that reading gives no state or row, they are numbers after all, as in "01 00 03". */
static bool are_numbers(const Scan *scan, Text first)
{
    const StateSyntax *syntax = scan->syntax;
    const uint32_t count = scan->cells->count;
    if (scan->longest_word > 2 || !is_digit(*first.start) || is_row_size(syntax, count) ||
        (is_state_size(syntax, count) && grouping_of(scan) != UNEVEN))
        return is_row_size(syntax, count) && scan->cells->words > 1 && scan->longest_word <= 2;
    return scan->cells->words > 1 || *first.start == '0';
}

static bool check_grouping(const Scan *scan, Error *error)
{
    const StateSyntax *syntax = scan->syntax;
    const Grouping grouping = grouping_of(scan);
    if (scan->has_cycles && !syntax->puzzle->has_blank)
        return error && FAIL(error, "cycles are no state; write the %s in each place, in order",
                             piece_noun(syntax->puzzle));
    if (grouping == UNEVEN && (syntax->in_rows || scan->cells->count == syntax->columns))
        return error && FAIL(error, "the cells are not grouped as %u rows of %u", syntax->rows,
                             syntax->columns);
    return grouping != IN_ROWS || syntax->in_rows || (error && refuse_rows(syntax, error));
}

bool refuse_rows(const StateSyntax *syntax, Error *error)
{
    return FAIL(error,
                "%u rows of %u could be as drawn or in the order of the cells (clockwise, for "
                "magic); write all %u cells in their order on one line",
                syntax->rows, syntax->columns, syntax->rows * syntax->columns);
}

bool cells_read(const StateSyntax *syntax, Text text, Cells *cells, Error *error)
{
    if (facelets_read(syntax, text, cells))
        return true;
    const Scan fresh = {.syntax = syntax, .cells = cells, .error = error};
    const Text first = text_cut_word(&(Text){text.start, text.end});
    Scan scan = fresh;
    scan.together = text_size(first) > 1 && is_run(&scan, first);
    read_words(&scan, text);
    if (scan.together && are_numbers(&scan, first)) {
        scan = fresh;
        read_words(&scan, text);
    }
    return !scan.mistyped && check_grouping(&scan, error);
}
