/* Puts a new table where query finds it, under a name that misleads nobody. */
#pragma once

#include "gen/store/writer.h"
#include "lib/cli/claim.h"

typedef struct {
    Claim claim;
    bool named;                /* with -o, which may take any name */
    Path folder, path, record; /* choose_destination fills these in */
} Destination;

/* Creates the folder if need be, and clears it of litter. */
bool choose_destination(Destination *destination, Error *error);

/* Gives a written table its name and its record, or else discards it. */
bool commit_to_destination(const Destination *destination, Writer *writer, Error *error);
