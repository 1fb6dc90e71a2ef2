/* States from the command line, as lines of input. */
#pragma once

#include "query/input/grammar.h"
#include "query/input/source.h"

void operands_to_chunk(const Grammar *grammar, char *const *operands, Chunk *chunk);

/* Reads the value of --to or --from, or ends the process with the cause. */
void option_to_state(const Puzzle *puzzle, const char *option, const char *text, uint8_t *state);
