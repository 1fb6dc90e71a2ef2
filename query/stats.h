/* --stats: how many states lie at each depth. */
#pragma once

#include "query/session.h"

void print_statistics(Session *session);
