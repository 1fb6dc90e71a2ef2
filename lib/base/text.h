/* Users' text on its way into messages and commands. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "lib/base/error.h"

#define UTF8_BOM "\xEF\xBB\xBF"

/* The length of the UTF-8 character that starts at `text`, or 0 if none does. */
uint32_t utf8_length(const char *text, const char *end);

/* Appends `word` so that a shell reads it back as one word. */
void error_append_word(Error *error, const char *word);

/* Finds the known name closest to a mistyped one. */
typedef struct {
    const char *typed;
    char best[256]; /* empty while nothing is close */
    uint32_t edits;
} Suggestion;

void suggestion_consider(Suggestion *suggestion, const char *known);
