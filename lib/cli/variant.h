/* A variant of a puzzle is what --moves, --quarter and --multi-tile make of its definition. */
#pragma once

#include "lib/definition/definition.h"

bool is_variant(const Definition *definition);
bool same_variant(const Definition *one, const Definition *other);

/* Appends gen's options for the variant, each after a space, as a shell would read them. */
void error_append_variant(Error *error, const Definition *definition);
