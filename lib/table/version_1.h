/* Reads the header of format version 1 as though it were today's. */
#pragma once

#include "lib/table/table.h"

/* How long the header says that it is; more than the file's size if it is cut short. */
uint64_t version_1_header_size(const uint8_t *file, size_t size);

/* Fills in all of the table but its planes, and says where their entries are. */
bool version_1_read(Table *table, const PlaneEntry **planes, Error *error);
