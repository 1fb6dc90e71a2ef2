/* Chooses a new table's name and path, so that query finds it and no name misleads. */
#pragma once

#include "gen/options.h"
#include "lib/table/folders.h"

typedef struct {
    Path name, folder, path;
} Destination;

/* `source` is the definition's file. Creates the folder if need be, and clears it of litter. */
bool choose_destination(const Options *options, const char *source, Destination *destination,
                        Error *error);
