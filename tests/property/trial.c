#include "tests/property/trial.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_ARGUMENTS = 16, LONGEST_LINE = 1 << 14 };

extern char **environ;

static char subject_name[64];
static char *command[MOST_ARGUMENTS];
static int checks, failures;

void trial_subject(const char *subject, int seed)
{
    snprintf(subject_name, sizeof subject_name, "%s, seed %d", subject, seed);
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

static const char *start_of(const char *name)
{
    static char text[LONGEST_LINE];
    FILE *file = open_file(name, "r");
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return text;
}

bool file_holds(const char *name, const char *text)
{
    return strstr(start_of(name), text) != NULL;
}

Trial trial_begin(void)
{
    return (Trial){open_file("given", "w"), open_file("expected", "w")};
}

int run(const char *program, const char *const *arguments)
{
    const char *path = getenv(program);
    for (int i = 0; i < MOST_ARGUMENTS; i++) {
        free(command[i]);
        command[i] = NULL;
    }
    command[0] = strdup(path ? path : program);
    for (int count = 1; *arguments; arguments++)
        if (**arguments)
            command[count++] = strdup(*arguments);
    const int writing = O_WRONLY | O_CREAT | O_TRUNC;
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "given", O_RDONLY | O_CREAT, 0666);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "got", writing, 0666);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "said", writing, 0666);
    pid_t child;
    int status = -1;
    const bool ran = command[0] &&
                     posix_spawn(&child, command[0], &files, NULL, command, environ) == 0 &&
                     waitpid(child, &status, 0) == child;
    posix_spawn_file_actions_destroy(&files);
    return ran && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

/* With $STOP set, the first failure ends the run, which leaves its files to be looked at. */
bool verdict(bool passed, const char *what)
{
    checks++;
    if (passed)
        return true;
    failures++;
    printf("%s: %s\n   ", subject_name, what);
    for (char **word = command; *word; word++)
        printf(" '%s'", *word);
    printf("\n%.400s\n", start_of("said"));
    fflush(stdout);
    if (getenv("STOP"))
        exit(EXIT_FAILURE);
    return false;
}

static bool read_line(FILE *file, char *line)
{
    const bool read = fgets(line, LONGEST_LINE, file) != NULL;
    line[read ? strcspn(line, "\n") : 0] = '\0';
    return read;
}

static bool is_among(const char *line, const char *choices)
{
    for (size_t size = strlen(line);; choices++) {
        const size_t length = strcspn(choices, "|");
        if (length == size && memcmp(line, choices, size) == 0)
            return true;
        choices += length;
        if (!*choices)
            return false;
    }
}

static bool lets_longer_pass(const char *const *arguments)
{
    while (*arguments && strcmp(*arguments, "--check=valid") != 0)
        arguments++;
    return *arguments != NULL;
}

void trial_end(Trial trial, const char *const *arguments)
{
    static char wanted[LONGEST_LINE];
    static char line[LONGEST_LINE];
    fclose(trial.given);
    fclose(trial.expected);
    const int status = run("QUERY", arguments);
    FILE *expected = open_file("expected", "r");
    FILE *got = open_file("got", "r");
    bool same = true;
    bool stopped = false;
    int number = 0;
    for (bool more = true; more && same; number++) {
        more = read_line(expected, wanted);
        same = read_line(got, line) == more && is_among(line, wanted);
        stopped |= *line == '>' || (strcmp(line, "longer") == 0 && !lets_longer_pass(arguments));
    }
    fclose(expected);
    fclose(got);
    char what[512];
    snprintf(what, sizeof what, "status %d, line %d: expected '%.200s', got '%.200s'", status,
             number, wanted, line);
    verdict(same && status == stopped, what);
}

int trial_summary(void)
{
    printf("%d comparisons, %d wrong\n", checks, failures);
    return failures > 0 || checks == 0;
}
