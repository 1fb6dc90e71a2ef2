#include "lib/base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void error_raise(Error *error, ErrorCode code, const char *format, ...)
{
    error->code = code;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
}

void error_append(Error *error, const char *format, ...)
{
    const size_t used = strlen(error->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->text + used, sizeof error->text - used, format, arguments);
    va_end(arguments);
}
