#include "lib/cli/arguments.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "lib/base/bits.h"
#include "lib/base/text.h"
#include "lib/base/threads.h"
#include "lib/cli/report.h"

void usage_error(const char *format, ...)
{
    Error message;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message.text, sizeof message.text, format, arguments);
    va_end(arguments);
    die("%s (see '%s --help')", message.text, program_name());
}

static _Noreturn void reject_option(const Syntax *syntax, const char *typed)
{
    if (strncmp(typed, "--", 2) != 0 || (optopt > 0 && !strchr(typed, '=')))
        usage_error("unknown option '-%c'", optopt);
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(typed + 2, "="), typed + 2);
    if (optopt != 0)
        usage_error("--%s takes no value", name);
    Suggestion suggestion = {.typed = name};
    for (const struct option *known = syntax->long_options; known->name; known++)
        suggestion_consider(&suggestion, known->name);
    if (suggestion.best[0])
        usage_error("unknown option '--%s'; did you mean --%s?", name, suggestion.best);
    usage_error("unknown option '--%s'", name);
}

int next_option(const Syntax *syntax, int argc, char **argv)
{
    set_program_path(argv[0]);
    const int option = getopt_long(argc, argv, syntax->short_options, syntax->long_options, NULL);
    switch (option) {
    case OPTION_HELP:
        printf("Usage: %s %s", program_name(), syntax->help);
        exit(finish_output(EXIT_SUCCESS));
    case OPTION_VERSION:
        printf("%s (solvetab) %s\n", syntax->program, SOLVETAB_VERSION);
        exit(finish_output(EXIT_SUCCESS));
    case ':':
        usage_error("%s needs a value", argv[optind - 1]);
    case '?':
        reject_option(syntax, argv[optind - 1]);
    default:
        return option;
    }
}

uint64_t number_argument(const char *option, const char *text, uint64_t low, uint64_t high)
{
    char *end;
    errno = 0;
    const uint64_t value = strtoull(text, &end, 10);
    if (*text < '0' || *text > '9' || *end || errno || value < low || value > high)
        usage_error("%s needs a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", option,
                    low, high, text);
    return value;
}

uint32_t jobs_argument(const char *text)
{
    const uint64_t jobs = number_argument("--jobs", text, 1, UINT32_MAX);
    return (uint32_t)MIN(jobs, MAX_JOBS);
}

const char *folder_argument(const char *text)
{
    if (!*text)
        usage_error("--tables needs a folder");
    return text;
}
