/* A pattern's entries hold too little to prove themselves. So it is searched again, and those
 * distances are the witness: they are proved in their turn, and the entries compared with them. */
#pragma once

#include "gen/verify/verify.h"

/* The search's distances as a plane in memory, to plane_close(). */
void plane_of_search(Plane *plane, const Search *search, uint32_t width, uint32_t jobs);
