/* Answers batches of records on several threads, and writes the answers in order. */
#pragma once

#include "query/feed.h"
#include "query/session.h"

/* Returns the exit status. */
int answer_feed(Session *session, const Feed *feed);
