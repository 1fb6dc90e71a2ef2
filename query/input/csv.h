/* Splits a line into fields, as RFC 4180 says. Beyond that, spaces may pad a field, and a bracket
 * at a field's start holds it together up to its partner. */
#pragma once

#include "lib/notation/text.h"

/* In order of preference. A run of spaces is one delimiter, so there no field is empty. */
#define DELIMITERS "\t,;| "

enum { DELIMITER_COUNT = sizeof DELIMITERS - 1 };

typedef struct {
    Text raw;      /* without padding, but with its quotes */
    Text value;    /* without the quotes; a doubled quote inside them stands for one */
    char unclosed; /* the quote or bracket that ran to the end of the line, or 0 */
    bool is_stray; /* its quote hid a delimiter, and then closed in the middle of a field */
} CsvField;

typedef struct {
    Text rest;
    char delimiter;
    bool ended;
} CsvCursor;

/* The first delimiter in order of preference that the text has, or else a space. */
char csv_likely_delimiter(Text text);

/* A cursor before a line's first field. A | at either end of a line makes no field. */
CsvCursor csv_open(Text line, char delimiter);

/* False when no field is left. */
bool csv_next(CsvCursor *cursor, CsvField *field);

/* Writes the values of the fields in `text`, with `joint` between them and LF for each line break,
 * and returns their size, which is at most the text's. */
size_t csv_unquote(Text text, char delimiter, char joint, char *out);

/* Empty fields at the end are not counted. */
uint32_t csv_width(Text line, char delimiter);
