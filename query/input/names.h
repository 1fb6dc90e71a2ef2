/* What the names in a header say. */
#pragma once

#include "query/input/csv.h"
#include "query/input/layout.h"

/* A cursor before a header's first name, and so after any # that leads it. A header may have
 * another delimiter than its records. */
CsvCursor open_header(const Layout *layout, Text line);

/* Whether a name is made only of the words that headers usually have, as startState is. */
bool is_usual_name(Text name);
uint32_t count_usual_names(const Layout *layout, Text line);

/* Whether the line has a different name for each cell of a state, or of a row if `over_rows`. */
bool names_each_cell(const Schema *schema, const Layout *layout, Text line, bool over_rows);

/* Finds the columns that --columns names. It changes nothing unless it finds all. */
bool bind_columns(const Schema *schema, Text header, Layout *layout, Error *error);

/* These note the order that the names give to cells, and the second also to a pair. They fail if it
 * can't be worked out. */
bool follow_cell_names(const Schema *schema, Text header, Layout *layout);
bool follow_names(const Schema *schema, Text header, Layout *layout, Error *error);
