/* --every and --random: records that come from the table, and not from any input. */
#pragma once

#include "query/feed.h"
#include "query/session.h"

/* Ends the process if the table can't give those states. */
Feed states_feed(Session *session);
