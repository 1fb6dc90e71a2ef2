/* Messages and progress on standard error. lib/cli is the part of lib that prints and exits. */
#pragma once

#include <stddef.h>

#include "lib/base/error.h"
#include "lib/cli/amount.h"

enum { EXIT_NO = 1, EXIT_ERROR = 2 };

/* Takes argv[0]; next_option calls it. */
void set_program_path(const char *path);

/* The name that the program was run by, or that `program`, gen or query, has beside it. */
const char *program_name(void);
const char *sibling_name(const char *program);

/* Prints "PROGRAM: message", with control characters made harmless. */
PRINTF_LIKE(1, 2) void report(const char *format, ...);

/* Reports and ends the process with EXIT_ERROR, from any thread. */
PRINTF_LIKE(1, 2) _Noreturn void die(const char *format, ...);

/* Has `die` call `clean_up` first. */
void before_dying(void clean_up(void));

/* Returns `memory`, or dies if it is NULL. */
void *allocated(void *memory);

/* Ends the process after standard output has failed: quietly if its reader has gone. */
_Noreturn void output_failed(void);

/* Flushes stdio's standard output, and returns `status` if that worked. */
int finish_output(int status);

/* Whether this is a terminal that understands colours and the erasing of a line. */
bool takes_escapes(int descriptor);

/* Allows progress from now on, if standard error takes escapes. */
void progress_enable(void);

/* Shows one line that the next overwrites. Short work shows nothing. */
PRINTF_LIKE(1, 2) void progress_show(const char *format, ...);
void progress_clear(void);
