/* Tells a title or a row of column names from a mistyped state. */
#include "query/input/line.h"

typedef struct {
    uint32_t numbers; /* fields of digits alone */
    uint32_t words;   /* fields with letters, such as "board" or "c1", and dates */
    uint32_t letters; /* fields of one letter, which may stand for a cell */
    uint32_t lettered_words;
    uint32_t values; /* different cells among the digits that belong to no word */
    bool seen[256];
} Census;

static void see(Census *census, uint64_t value)
{
    if (value < LENGTH(census->seen) && !census->seen[value]) {
        census->seen[value] = true;
        census->values++;
    }
}

static void count_field(const Grammar *grammar, Text field, Census *census)
{
    uint32_t digits = 0;
    uint32_t letters = 0;
    for (const char *at = field.start; at < field.end; at++) {
        digits += is_digit(*at);
        letters += (uint8_t)((*at | 0x20) - 'a') < 26 || (uint8_t)*at >= 0x80;
    }
    const bool lettered =
        letters > 0 && (2 * letters >= digits || letters > 2) && text_size(field) > 1;
    const bool number = digits == text_size(field);
    census->numbers += number;
    census->letters += letters == 1 && text_size(field) == 1;
    census->words += !number && text_size(field) > 1;
    census->lettered_words += lettered && (digits == 0 || !is_digit(*field.start) || letters > 2);
    if (number && !grammar->single_digits)
        see(census, text_number(field));
    for (const char *at = field.start;
         grammar->single_digits && digits > 2 * letters && at < field.end; at++)
        if (is_digit(*at))
            see(census, (uint64_t)(*at - '0'));
}

bool line_is_header(const Grammar *grammar, Text text)
{
    const Puzzle *puzzle = grammar->puzzle;
    Census census = {0};
    Census solved = {0};
    for (Text field; field = next_field(&text), field.start < field.end;)
        count_field(grammar, field, &census);
    for (uint32_t cell = 0; cell < puzzle->cells; cell++)
        see(&solved, puzzle->solved[cell]);
    if (census.values == 0 && census.numbers == 0)
        return census.lettered_words > 0 || census.letters > 1 || census.words > 0;
    const bool could_be_state =
        census.values + 2 >= solved.values && census.values + census.numbers > 2;
    return !could_be_state && census.lettered_words > 0 && census.words >= census.numbers;
}
