#include "lib/definition/scanner.h"

#include <stdarg.h>
#include <stdio.h>

static bool ends_line(char byte)
{
    return byte == '\n' || byte == '\r';
}

static void split_line(Scanner *scanner)
{
    char *at = scanner->next;
    bool in_word = false;
    bool in_comment = false;
    for (; at < scanner->end && !ends_line(*at); at++) {
        const bool space = (uint8_t)*at <= ' ';
        in_comment |= *at == '#' && !in_word;
        if (!space && !in_word && !in_comment && scanner->count++ < MAX_WORDS)
            scanner->words[scanner->count - 1] = at;
        if (!space && !in_comment)
            scanner->last = at + 1;
        in_word = !space;
        if (space)
            *at = '\0';
    }
    scanner->next = at + (at < scanner->end);
    if (at + 1 < scanner->end && at[0] == '\r' && at[1] == '\n')
        scanner->next++;
    *at = '\0';
}

bool scanner_next(Scanner *scanner)
{
    for (scanner->count = 0; scanner->count == 0; scanner->line++) {
        if (scanner->next == scanner->end)
            return false;
        split_line(scanner);
    }
    return true;
}

bool scanner_at(const Scanner *scanner, const char *keyword)
{
    return strcmp(scanner->words[0], keyword) == 0;
}

bool scanner_expect(Scanner *scanner, const char *form)
{
    uint32_t words = 1;
    for (const char *at = form; *at; at++)
        words += *at == ' ';
    return scanner->count == words || REJECT(scanner, "expected '%s'", form);
}

bool scanner_number(Scanner *scanner, uint32_t word, uint32_t low, uint32_t high, uint16_t *value)
{
    if (word >= MAX_WORDS)
        return REJECT(scanner, "a line may have %d numbers", MAX_WORDS);
    const char *text = scanner->words[word];
    const Text digits = text_of(text);
    if (!text_is_number(digits))
        return REJECT(scanner, "'%.40s' is not a number", text);
    const uint64_t number = text_number(digits);
    if (number < low || number > high)
        return REJECT(scanner, "%.40s is out of range: expected %u to %u", text, low, high);
    *value = (uint16_t)number;
    return true;
}

bool scanner_byte(Scanner *scanner, uint32_t word, uint32_t low, uint32_t high, uint8_t *value)
{
    uint16_t number;
    if (!scanner_number(scanner, word, low, high, &number))
        return false;
    *value = (uint8_t)number;
    return true;
}

bool scanner_bytes(Scanner *scanner, uint32_t first, uint32_t low, uint32_t high, uint8_t *values)
{
    for (uint32_t word = first; word < scanner->count; word++)
        if (!scanner_byte(scanner, word, low, high, &values[word - first]))
            return false;
    return true;
}

Text scanner_rest(Scanner *scanner, uint32_t first)
{
    for (char *at = scanner->words[first]; at < scanner->last; at++)
        if (*at == '\0')
            *at = ' ';
    return (Text){scanner->words[first], scanner->last};
}

void scanner_error(Scanner *scanner, const char *format, ...)
{
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    error_set(scanner->error, "%s:%u: %s", scanner->file, MAX(scanner->line, 1U), cause);
}
