#include "lib/cli/source.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/cli/report.h"

char *read_definition_file(const char *path, size_t *size, Error *error)
{
    char *text = allocated(malloc(MAX_DEFINITION_SIZE + 1));
    FILE *file = fopen(path, "rb");
    *size = file ? fread(text, 1, MAX_DEFINITION_SIZE + 1, file) : 0;
    bool read = file && !ferror(file);
    if (!read)
        error_raise(error, ERROR_SYSTEM, "%s: %s", path, strerror(errno));
    else if (*size > MAX_DEFINITION_SIZE)
        read = FAIL(error, "%s: a definition may have %d bytes", path, MAX_DEFINITION_SIZE);
    if (file)
        fclose(file);
    if (read)
        return text;
    free(text);
    return NULL;
}

Puzzle *read_puzzle(const char *path, Definition variant, Error *error)
{
    char *text = read_definition_file(path, &variant.size, error);
    variant.text = text;
    variant.version_1 = false;
    Puzzle *puzzle = text ? definition_parse(&variant, path, error) : NULL;
    free(text);
    return puzzle;
}
