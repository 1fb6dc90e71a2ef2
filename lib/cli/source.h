/* A definition's file. */
#pragma once

#include "lib/definition/definition.h"

/* Reads it into memory to free(). */
char *read_definition_file(const char *path, size_t *size, Error *error);

/* Parses it as the variant that `variant` is. */
Puzzle *read_puzzle(const char *path, Definition variant, Error *error);
