/* Errors travel up as text; only the programs decide what to do with them. */
#pragma once

#include <stdbool.h>

#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))

typedef struct {
    char text[2048];
} Error;

PRINTF_LIKE(2, 3) void error_set(Error *error, const char *format, ...);
PRINTF_LIKE(2, 3) void error_append(Error *error, const char *format, ...);

/* For `return FAIL(error, ...)`. */
#define FAIL(error, ...) (error_set(error, __VA_ARGS__), false)
