/* query's input, as a feed for the pipeline. */
#pragma once

#include "query/feed.h"
#include "query/input/schema.h"

/* Reads the operands if there are any, and else the files. Both lists end with NULL. There is only
 * one such feed in a process. */
Feed input_feed(const Schema *schema, char *const *operands, const char *const *paths);
