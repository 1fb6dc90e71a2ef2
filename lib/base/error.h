/* Errors travel up as a code and a text; only the programs decide what to do with them. */
#pragma once

#include <stdbool.h>

#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))

typedef enum {
    ERROR_NONE,
    ERROR_INVALID,     /* a definition, a state or an argument is wrong */
    ERROR_MEMORY,      /* there is too little memory */
    ERROR_SYSTEM,      /* a file could not be found, read or written */
    ERROR_DAMAGED,     /* the file is no table, or not as gen wrote it */
    ERROR_UNSUPPORTED, /* this table can't answer this question */
} ErrorCode;

typedef struct {
    char text[2048];
    ErrorCode code;
} Error;

PRINTF_LIKE(3, 4) void error_raise(Error *error, ErrorCode code, const char *format, ...);
PRINTF_LIKE(2, 3) void error_append(Error *error, const char *format, ...);

#define error_set(error, ...) error_raise(error, ERROR_INVALID, __VA_ARGS__)

/* These are false, for `return FAIL(error, ...)`. */
#define FAIL_WITH(error, code, ...) (error_raise(error, code, __VA_ARGS__), false)
#define FAIL(error, ...) FAIL_WITH(error, ERROR_INVALID, __VA_ARGS__)
#define OUT_OF_MEMORY(error) FAIL_WITH(error, ERROR_MEMORY, "out of memory")
