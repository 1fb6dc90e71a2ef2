#include "lib/base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <strings.h>

#include "lib/base/bits.h"

uint32_t utf8_length(const char *text, const char *end)
{
    const uint8_t lead = (uint8_t)*text;
    if (lead < 0x80)
        return 1;
    const uint32_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC2 || lead > 0xF4 || end - text < length)
        return 0;
    uint32_t code = lead & (0x7FU >> length);
    for (uint32_t i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3F);
    }
    const bool overlong = code < (length == 4 ? 0x10000 : length == 3 ? 0x800 : 0x80);
    return overlong || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF) ? 0 : length;
}

void error_append_word(Error *error, const char *word)
{
    bool plain = *word != '\0';
    for (const char *at = word; *at; at++)
        plain &= isalnum((uint8_t)*at) || strchr("+,-./:@_", *at);
    if (plain) {
        error_append(error, "%s", word);
        return;
    }
    error_append(error, "'");
    for (const char *at = word; *at; at++) {
        if (*at == '\'')
            error_append(error, "'\\''");
        else
            error_append(error, "%c", *at);
    }
    error_append(error, "'");
}

/* Levenshtein's distance, ignoring case; `known` is shorter than 256 bytes. */
static uint32_t edit_distance(const char *typed, const char *known)
{
    const uint32_t length = (uint32_t)strlen(known);
    uint32_t row[256];
    for (uint32_t j = 0; j <= length; j++)
        row[j] = j;
    for (; *typed; typed++) {
        uint32_t diagonal = row[0]++;
        for (uint32_t j = 1; j <= length; j++) {
            const uint32_t changed =
                diagonal + (tolower((uint8_t)*typed) != tolower((uint8_t)known[j - 1]));
            diagonal = row[j];
            row[j] = MIN(changed, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

/* Ignores case. */
static bool contains(const char *text, const char *part)
{
    for (; *text; text++)
        if (strncasecmp(text, part, strlen(part)) == 0)
            return true;
    return false;
}

void suggestion_consider(Suggestion *suggestion, const char *known)
{
    if (strlen(known) >= sizeof suggestion->best)
        return;
    const char *typed = suggestion->typed;
    const uint32_t edits = edit_distance(typed, known);
    const bool close = edits <= 1 + strlen(known) / 4 || contains(typed, known) ||
                       (strlen(typed) > 3 && contains(known, typed));
    if (close && (!suggestion->best[0] || edits < suggestion->edits)) {
        snprintf(suggestion->best, sizeof suggestion->best, "%s", known);
        suggestion->edits = edits;
    }
}
