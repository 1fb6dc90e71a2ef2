#include "lib/cli/variant.h"

#include <string.h>

#include "lib/base/text.h"

/* A table that failed to open may have no list at all. */
static const char *kept_moves(const Definition *definition)
{
    return definition->kept_moves ? definition->kept_moves : "";
}

bool is_variant(const Definition *definition)
{
    return !same_variant(definition, &(Definition){0});
}

bool same_variant(const Definition *one, const Definition *other)
{
    return one->quarter == other->quarter && one->multi_tile == other->multi_tile &&
           strcmp(kept_moves(one), kept_moves(other)) == 0;
}

void error_append_variant(Error *error, const Definition *definition)
{
    if (*kept_moves(definition)) {
        error_append(error, " --moves ");
        error_append_word(error, definition->kept_moves);
    }
    error_append(error, "%s%s", definition->quarter ? " --quarter" : "",
                 definition->multi_tile ? " --multi-tile" : "");
}
