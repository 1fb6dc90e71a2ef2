/* Tells words from mistyped states, and reads what the names in a header say. */
#pragma once

#include "query/input/layout.h"

typedef enum {
    CONTENT_STATE, /* it has most of a state's cells, whatever else it has */
    CONTENT_WORDS, /* a title, or the names of columns */
    CONTENT_OTHER,
} Content;

Content content_of(const StateSyntax *syntax, Text text);

/* Whether this is a usual name for the column of a state, or of its first cell. */
bool is_usual_name(const Schema *schema, Text name);

/* Finds the columns that --columns names in this line. */
bool find_named_columns(const Schema *schema, Text line, Layout *layout, Error *error);

/* False if the header shows that, without --columns, answers would be taken for labels. */
bool check_names(const Schema *schema, Text header, char delimiter, Error *error);

/* Notes a header's width, and the order that its names give to cells and to a pair. */
void learn_names(const Schema *schema, Text header, Layout *layout);
