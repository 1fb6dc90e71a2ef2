/* What the two command lines have in common. */
#pragma once

#include <getopt.h>
#include <stdint.h>

#include "lib/base/error.h"

enum { OPTION_HELP = 'h', OPTION_VERSION = 256, FIRST_OWN_OPTION };

typedef struct {
    const char *program;
    const char *help;          /* what follows "Usage: NAME " */
    const char *short_options; /* starting with ':' */
    const struct option *long_options;
} Syntax;

/* getopt_long that deals with --help, --version and mistakes itself. Returns -1 at the end. */
int next_option(const Syntax *syntax, int argc, char **argv);

PRINTF_LIKE(1, 2) _Noreturn void usage_error(const char *format, ...);

/* Reads a whole number, or ends with a usage error that names the option. */
uint64_t number_argument(const char *option, const char *text, uint64_t low, uint64_t high);

uint32_t jobs_argument(const char *text);
const char *folder_argument(const char *text);
