/* Times whole processes, with their output going to /dev/null.
 * Usage: measure RUNS COMMAND [';' COMMAND]...
 * A command may end in '<' FILE. The commands take turns, so that they share any disturbance.
 * Prints each one's median seconds and peak KiB on a line. */

/* POSIX has no wait4, and no other call gives one child's peak memory. */
#undef _XOPEN_SOURCE
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ;

enum { MAX_COMMANDS = 16, MAX_RUNS = 2000 };

typedef struct {
    char **arguments;
    const char *input;
    double seconds[MAX_RUNS];
    long peak;
} Command;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static double run(Command *command)
{
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, command->input, O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child;
    int status;
    struct rusage usage;
    const double start = now();
    if (!*command->arguments ||
        posix_spawnp(&child, *command->arguments, &files, NULL, command->arguments, environ) != 0 ||
        wait4(child, &status, 0, &usage) < 0 || status != 0) {
        fputs("measure: a command failed\n", stderr);
        exit(EXIT_FAILURE);
    }
    const double seconds = now() - start;
    posix_spawn_file_actions_destroy(&files);
    command->peak = usage.ru_maxrss > command->peak ? usage.ru_maxrss : command->peak;
    return seconds;
}

static int compare(const void *one, const void *other)
{
    return (*(const double *)one > *(const double *)other) -
           (*(const double *)one < *(const double *)other);
}

int main(int argc, char **argv)
{
    static Command commands[MAX_COMMANDS];
    const long runs = argc > 2 ? strtol(argv[1], NULL, 10) : 0;
    if (runs < 1 || runs > MAX_RUNS)
        return EXIT_FAILURE;
    Command *last = commands;
    *last = (Command){.arguments = argv + 2, .input = "/dev/null"};
    for (int i = 2; i + 1 < argc; i++) {
        if (strcmp(argv[i], "<") == 0)
            last->input = argv[i + 1];
        else if (strcmp(argv[i], ";") == 0 && last + 1 < commands + MAX_COMMANDS)
            *++last = (Command){.arguments = argv + i + 1, .input = "/dev/null"};
        else
            continue;
        argv[i] = NULL;
    }
    for (long number = 0; number < runs; number++)
        for (Command *command = commands; command <= last; command++)
            command->seconds[number] = run(command);
    for (Command *command = commands; command <= last; command++) {
        qsort(command->seconds, (size_t)runs, sizeof(double), compare);
        printf("%.6f %ld\n", command->seconds[runs / 2], command->peak);
    }
    return EXIT_SUCCESS;
}
