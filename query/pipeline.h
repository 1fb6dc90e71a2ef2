/* Answers the input, chunk by chunk, on several threads and in order. */
#pragma once

#include "query/session.h"

/* Returns the exit status. */
int answer_input(Session *session);
