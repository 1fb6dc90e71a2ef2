#include "tests/property/trial.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static char subject_name[64];
static int checks, failures;

void trial_subject(const char *subject, int seed)
{
    snprintf(subject_name, sizeof subject_name, "%s, seed %d", subject, seed);
    seed_random((uint64_t)seed);
}

FILE *open_file(const char *name, const char *mode)
{
    FILE *file = fopen(name, mode);
    if (!file) {
        perror(name);
        exit(EXIT_FAILURE);
    }
    return file;
}

Trial trial_begin(void)
{
    return (Trial){open_file("given", "w"), open_file("expected", "w")};
}

int run(const char *program, ...)
{
    char *arguments[16] = {getenv(program)};
    va_list list;
    va_start(list, program);
    for (int count = 1; (arguments[count] = va_arg(list, char *));)
        count++;
    va_end(list);
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "given", O_RDONLY | O_CREAT, 0666);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "got", O_WRONLY | O_CREAT | O_TRUNC,
                                     0666);
    pid_t child;
    int status = -1;
    if (arguments[0] && posix_spawn(&child, arguments[0], &files, NULL, arguments, environ) == 0)
        waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&files);
    return status;
}

void verdict(bool passed, const char *what, const char *detail)
{
    checks++;
    failures += !passed;
    if (!passed)
        printf("%s: %s %s\n", subject_name, what ? what : "solutions", detail ? detail : "");
}

static bool got_expected(void)
{
    FILE *expected = open_file("expected", "r");
    FILE *got = open_file("got", "r");
    int byte = 0;
    while (byte != EOF && (byte = getc_unlocked(expected)) == getc_unlocked(got))
        continue;
    const bool same = feof(expected) && feof(got);
    fclose(expected);
    fclose(got);
    return same;
}

void trial_end(Trial trial, const char *option, const char *value, const char *another)
{
    fclose(trial.given);
    fclose(trial.expected);
    verdict(run("QUERY", "./p.table", option, value, another, NULL) == 0 && got_expected(), option,
            value);
}

int trial_summary(void)
{
    printf("%d comparisons, %d wrong\n", checks, failures);
    return failures > 0 || checks == 0;
}
