/* States from the command line, as lines of input. */
#pragma once

#include "query/input/schema.h"
#include "query/input/source.h"

void operands_to_chunk(const Schema *schema, char *const *operands, Chunk *chunk);
